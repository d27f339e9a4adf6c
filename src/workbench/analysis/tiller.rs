//! Changing the policy of a search that is under way.
//!
//! The search itself is bound by none. It is parked whenever the present policy has had enough, so another can take it further.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::Findings;
use crate::any::Move;
use crate::search::depth::{Decision, Pass, Policy};
use crate::search::{Progress, Pulse, Report, Statistics, Stop};
use crate::sync::lock;
use crate::workbench::worker::Link;

#[derive(Clone)]
pub struct Tiller {
    policy: Arc<Mutex<Policy>>,
    decision: Decision,
}

impl Tiller {
    pub fn new(decision: Decision) -> Tiller {
        Tiller { policy: Arc::new(Mutex::new(decision.policy)), decision }
    }

    pub fn policy(&self) -> Policy {
        *lock(&self.policy)
    }

    pub fn set(&self, policy: Policy) {
        *lock(&self.policy) = policy;
    }

    fn has_had_enough(&self, policy: Policy, passes: &[Pass]) -> bool {
        match policy {
            Policy::Fuzzy => passes.iter().any(|pass| !pass.continues),
            _ => passes.last().is_some_and(|pass| pass.depth >= self.decision.depth_of(policy)),
        }
    }

    /// Holds the search for as long as it is deep enough, and then answers its pulse.
    pub(super) fn hold(
        &self,
        link: &mut Link<Findings>,
        progress: Progress,
        passes: &[Pass],
        statistics: &dyn Fn() -> Statistics<Move>,
    ) -> Pulse {
        let mut parked = None;
        while let policy = self.policy()
            && self.has_had_enough(policy, passes)
            && link.is_wanted()
        {
            parked = parked.or(Some(Instant::now()));
            let statistics = statistics();
            let mut report =
                Report::of_lines(statistics.lines().to_vec(), progress.nodes, progress.elapsed, Stop::Depth);
            report.depth = passes.last().map_or(0, |pass| pass.depth);
            let findings = Findings {
                statistics,
                reports: vec![report],
                parked_under: Some(policy),
                ..Findings::default()
            };
            link.park(findings, || self.policy() == policy);
        }
        match (link.check_in(|| Findings { statistics: statistics(), ..Findings::default() }), parked) {
            (Pulse::Stop, _) => Pulse::Stop,
            (_, Some(since)) => Pulse::Rested(since.elapsed()),
            (pulse, None) => pulse,
        }
    }
}
