//! One decision of the live fuzzy policy, and its reasons.

use std::sync::Arc;
use std::time::Duration;

use super::{LiveModel, Reasoning};
use crate::fuzzy::{Explanation, System};

/// In pieces: from here on a side is called ahead, and clearly ahead.
const LEADS: [f64; 2] = [0.5, 1.2];

/// What the fuzzy policy has decided after an iteration.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// The depth that has been finished.
    pub depth: u32,
    /// The depth that the rules now want.
    pub target: f64,
    /// Whether that, rounded, is further on.
    pub continues: bool,
    pub(crate) strength: f64,
    /// The iterations in a row that have had this best move.
    pub(crate) steady: usize,
    /// What a ply adds to the logarithm of this search's nodes.
    pub(crate) growth: f64,
    pub(crate) elapsed: Duration,
    /// Of the model's inputs. The rest of the working is done again when somebody asks for it.
    pub(super) values: Vec<f64>,
    pub(super) model: Arc<LiveModel>,
}

impl Pass {
    /// Each input of the model, by name.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, f64)> {
        self.system().inputs().iter().map(|input| input.name.as_str()).zip(self.values.iter().copied())
    }

    /// The rules that fired, and the doublings of effort that they come to.
    pub fn explanation(&self) -> Explanation {
        self.system().explain(&self.system().infer(&self.values), self.model.output)
    }

    pub(crate) fn system(&self) -> &System {
        &self.model.system
    }

    /// Of a search's passes, the one that counts: the first to stop, or else the latest.
    pub(crate) fn deciding(passes: &[Pass]) -> Option<&Pass> {
        passes.iter().find(|pass| !pass.continues).or(passes.last())
    }

    /// The depth at which the search stops, as far as is known.
    pub(crate) fn last_depth(&self) -> u32 {
        self.depth.max(self.target.round() as u32)
    }

    /// How long the whole search takes to a depth, if it grows as it has.
    pub(crate) fn time_to(&self, depth: u32) -> Duration {
        let factor = (self.growth * f64::from(depth.saturating_sub(self.depth))).exp();
        Duration::try_from_secs_f64(self.elapsed.as_secs_f64() * factor).unwrap_or(Duration::MAX)
    }

    /// In the terms of a model that decides once, whose rules speak of plies.
    pub(super) fn reasoning(&self, base_depth: u32) -> Reasoning {
        let Explanation { graded, mut rules, .. } = self.explanation();
        rules.iter_mut().for_each(|rule| rule.value *= std::f64::consts::LN_2 / self.growth);
        Reasoning {
            model: self.system().name().to_owned(),
            strength: self.strength,
            strength_terms: vec![("score".to_owned(), self.strength)],
            graded,
            rules,
            extra: self.target - f64::from(base_depth),
        }
    }

    /// `sides` has the mover's name first, and `best` is this iteration's best move.
    pub(crate) fn sentence(&self, sides: [&str; 2], best: &str) -> String {
        let leader = sides[usize::from(self.strength < 0.0)];
        let standing = match LEADS.iter().filter(|&&lead| self.strength.abs() >= lead).count() {
            0 => "the game is level".to_owned(),
            1 => format!("{leader} is ahead"),
            _ => format!("{leader} is clearly ahead"),
        };
        let steadiness = match self.steady {
            1 => format!("{best} is a new best move"),
            count => format!("{best} has stood for {count} iterations"),
        };
        // In NoGo an input of the game's own decides more than these two.
        let own = self.inputs().filter(|(name, _)| *name != "phase" && !LiveModel::INPUTS.contains(name));
        let own: String = own.map(|(name, value)| format!("; {name} is {value:.1}")).collect();
        let decision = match self.continues {
            true => format!("Going on from {} to {}", self.depth, self.last_depth()),
            false => format!("Stopped at {}", self.depth),
        };
        format!("{decision}: {standing}, and {steadiness}{own}.")
    }
}
