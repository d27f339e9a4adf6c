//! The sentences of a search that judges whole turns.

use super::Narrator;
use crate::game::Game;
use crate::search::{Algorithm, Bound, Leaf, Visit};
use crate::text::{counted, figures};
use crate::trace::Step;

impl Narrator<'_> {
    pub(super) fn trial(&self) -> String {
        let (mover, done) = (self.voice.side(self.tracker.root_side()), self.frame.simulations);
        let (number, moves) = (self.tracker.children(0).len(), counted(self.tracker.playout.len(), "move"));
        let is_compared = self.frame.visit == Visit::Compared;
        match self.tracker.step {
            Step::Enter { .. } if self.tracker.ply() == 0 => self.method(),
            Step::Enter { .. } => {
                let mv = self.tracker.move_text().unwrap_or_default();
                let is_whole = self.frame.position.as_ref().is_some_and(|position| !position.is_mid_turn());
                let end = if is_whole { " That ends it, so it is judged." } else { "" };
                format!(
                    "{}, move {}: {mover} plays {mv}.{end}",
                    self.name_of_turn(number + 1),
                    self.tracker.ply()
                )
            }
            Step::Evaluate { score, leaf: Leaf::Simulated } => {
                format!(
                    "Simulation {done}: {moves} on, the position is worth {}.",
                    self.worth(score, Bound::Exact)
                )
            }
            Step::Evaluate { score, .. } => {
                format!("As it stands, the position is worth {}.", self.worth(score, Bound::Exact))
            }
            Step::Playout { reward } => {
                format!(
                    "Playout {done}: the game ends after {moves}, with a reward of {reward:.1} for {}.",
                    self.me()
                )
            }
            Step::Backup { samples } => {
                let rate = figures::percent(Some(samples.win_rate));
                format!("In {}, {mover} has scored {rate} after this turn.", counted(done, "playout"))
            }
            Step::Exit { score: Some(score) } if done > 0 => {
                format!("The mean of {} is {}.", counted(done, "simulation"), self.worth(score, Bound::Exact))
            }
            Step::Update { score, best, .. } if self.tracker.ply() == 0 => {
                let verdict = match (self.frame.improved, is_compared) {
                    (true, _) => format!("the best so far for {mover}"),
                    (false, true) => "no better than UCT's".to_owned(),
                    (false, false) => format!("no better for {mover} than {}", self.score(best)),
                };
                format!(
                    "{} is worth {}: {verdict}.",
                    self.name_of_turn(number),
                    self.worth(score, Bound::Exact)
                )
            }
            _ => "The turn's value is passed back to the root.".to_owned(),
        }
    }

    fn name_of_turn(&self, number: usize) -> String {
        match (self.frame.visit, number) {
            (Visit::Compared, 1) => "UCT's turn".to_owned(),
            (Visit::Compared, _) => "DLMC's turn".to_owned(),
            _ => format!("Turn {number}"),
        }
    }

    fn method(&self) -> String {
        let (me, trials) = (self.me(), self.voice.options.trials);
        match (self.frame.visit, self.voice.options.algorithm) {
            (Visit::Compared, _) => {
                format!(
                    "UCT and DLMC have each found a turn for {me}. Each gets {} playouts to the end of the game.",
                    trials.hybrid
                )
            }
            (_, Algorithm::Attack) => {
                format!(
                    "Attack search tries the orders and targets of {me}'s attacks, and moves the other units by rule."
                )
            }
            (_, Algorithm::Climb) => format!(
                "Climbing starts from a likely turn of {me}'s, changes a move at a time, and keeps each change that simulates better."
            ),
            _ => format!(
                "DLMC draws whole turns for {me} at random. Each gets {} short simulations, and the best mean wins.",
                trials.dlmc
            ),
        }
    }
}
