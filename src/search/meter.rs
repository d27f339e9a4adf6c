//! Counts nodes and time against a search's limits.

use std::time::{Duration, Instant};

use super::{Limits, Stop};

/// Reading the clock costs as much as a node, so it is read only this often.
const NODES_PER_PULSE: u64 = 1024;

pub(super) struct Meter {
    pub nodes: u64,
    pub leaves: u64,
    next_pulse: u64,
    limits: Limits,
    began: Instant,
}

impl Meter {
    pub fn start(limits: Limits) -> Meter {
        Meter { nodes: 0, leaves: 0, next_pulse: 0, limits, began: Instant::now() }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Leaves out time for which the search stood still.
    pub fn discount(&mut self, rest: Duration) {
        self.began += rest;
    }

    #[inline(always)]
    pub fn pulse_is_due(&self) -> bool {
        self.nodes >= self.next_pulse
    }

    /// Checks the limits, and sets when to do so again.
    pub fn check(&mut self) -> Result<(), Stop> {
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        self.next_pulse = most_nodes.min(self.nodes + NODES_PER_PULSE);
        if self.nodes >= most_nodes {
            Err(Stop::Nodes)
        } else if self.limits.time.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}
