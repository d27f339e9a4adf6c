//! The sentences of a Monte-Carlo search.

use super::Narrator;
use crate::search::{Algorithm, Samples, Switch};
use crate::text::{counted, figures};

impl Narrator<'_> {
    pub(super) fn selection(&self) -> String {
        let (Some(parent), Some(mv)) = (self.tracker.parent(), self.tracker.move_text()) else {
            return format!(
                "Simulation {} starts at the root, with {} to move.",
                self.tracker.totals.leaves + 1,
                self.me()
            );
        };
        let mover = self.voice.side(parent.side);
        let weighed = self
            .tracker
            .children(self.tracker.ply() - 1)
            .iter()
            .find(|child| Some(child.mv) == self.frame.mv);
        let options = self.voice.options;
        let hints = [
            (Switch::Rave, "the playouts that made it later (RAVE)"),
            (Switch::Priors, "the model's rating"),
        ];
        let hints: Vec<_> =
            hints.into_iter().filter(|&(switch, _)| options.has(switch)).map(|(_, words)| words).collect();
        match weighed.and_then(|child| child.samples.zip(child.bonus)) {
            _ if options.algorithm == Algorithm::Flat => {
                format!("{mover} takes {mv}, whose turn it is for a playout.")
            }
            None if self.tracker.root.as_ref().is_some_and(|root| root.game().long_turns) => {
                format!("{mover} takes {mv}, which is settled as part of the turn.")
            }
            Some((Samples { visits, win_rate }, bonus)) if !hints.is_empty() => format!(
                "Select: {mover} takes {mv}, whose value is highest: {win_rate:.2} after {}, and {bonus:+.2} for {}, is {:.2}.",
                counted(visits as usize, "visit"),
                hints.join(" and "),
                win_rate + bonus
            ),
            Some((Samples { visits: visits @ 1.., win_rate }, bonus)) => format!(
                "Select: {mover} takes {mv}, whose bound is highest: a win rate of {win_rate:.2} plus {bonus:.2} for having only {}, is {:.2}.",
                counted(visits as usize, "visit"),
                win_rate + bonus
            ),
            _ => format!("Select: {mover} takes {mv}, which has never been tried."),
        }
    }

    pub(super) fn backup(&self, samples: Samples) -> String {
        let node = self.tracker.move_text().unwrap_or_else(|| "the root".to_owned());
        let mover = self.voice.side(self.tracker.parent().unwrap_or(self.frame).side);
        let (visits, rate) =
            (counted(samples.visits as usize, "visit"), figures::percent(Some(samples.win_rate)));
        format!("Back up: {node} now has {visits}, and a win rate of {rate} for {mover}.")
    }
}
