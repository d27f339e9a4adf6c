//! The live fuzzy policy on an outside engine, which is judged by its `info` lines and told to `stop`.

use crate::any::Move;
use crate::engine::Plan;
use crate::search::depth::{Finding, Pass, Steering};

/// An engine may turn out not to stop, so it is asked for no more than a third over the base depth, or so many plies.
const LEAST_ALLOWANCE: u32 = 3;

pub struct Helm<'a> {
    steering: &'a Steering,
    findings: Vec<Finding<Move>>,
    /// The depth at which the policy has had enough.
    enough: Option<u32>,
}

impl<'a> Helm<'a> {
    pub fn of(plan: &'a Plan) -> Option<Self> {
        plan.steering.as_ref().map(|steering| Helm { steering, findings: Vec::new(), enough: None })
    }

    /// The depth to ask for, if the policy is in charge.
    pub fn depth(&self, obeys: bool) -> Option<u32> {
        let base = self.steering.base_depth;
        self.steering.is_binding.then_some(if obeys { base + LEAST_ALLOWANCE.max(base / 3) } else { base })
    }

    /// The decision after a finding, unless that is no news.
    pub fn judge(&mut self, finding: Finding<Move>) -> Option<Pass> {
        let is_known = |last: &Finding<Move>| {
            last.depth > finding.depth
                || (last.depth, last.best, last.score) == (finding.depth, finding.best, finding.score)
        };
        if self.enough.is_some() || self.findings.last().is_some_and(is_known) {
            return None;
        }
        self.findings.pop_if(|last| last.depth == finding.depth);
        self.findings.push(finding);
        let pass = self.steering.judge(&self.findings);
        self.enough = Some(pass.depth).filter(|_| self.steering.is_binding && !pass.continues);
        Some(pass)
    }

    pub fn has_had_enough(&self) -> bool {
        self.enough.is_some()
    }

    /// Whether a search to this depth shows that the engine cannot be steered.
    pub fn was_ignored(&self, reached: u32) -> bool {
        self.steering.is_binding && self.enough.map_or(self.findings.is_empty(), |enough| reached > enough)
    }
}
