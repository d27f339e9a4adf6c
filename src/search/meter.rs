//! Counts nodes and time against a search's limits.

use std::time::{Duration, Instant};

use super::{Limits, Pulse, Stop};

/// Reading the clock costs as much as a node, so it is read only this often.
const NODES_PER_PULSE: u64 = 1024;

pub(super) struct Meter {
    pub nodes: u64,
    pub leaves: u64,
    /// Slots of the transposition table that it was the first to write to.
    pub slots: u64,
    pub nodes_per_pulse: u64,
    next_pulse: u64,
    /// A pulse that comes before this is only for the clock.
    next_round: u64,
    limits: Limits,
    began: Instant,
}

impl Meter {
    pub fn start(limits: Limits) -> Meter {
        Meter {
            nodes: 0,
            leaves: 0,
            slots: 0,
            nodes_per_pulse: NODES_PER_PULSE,
            next_pulse: 0,
            next_round: 0,
            limits,
            began: Instant::now(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// How much of the nearer limit has been used, from 0 to 1.
    pub fn share_used(&self) -> f64 {
        let of_nodes = self.limits.nodes.map_or(0.0, |most| self.nodes as f64 / most as f64);
        self.limits.time.map_or(of_nodes, |most| self.elapsed().div_duration_f64(most).max(of_nodes))
    }

    /// On a game clock: how much of what the move is worth has been used, and of what.
    pub fn share_of_usual(&self) -> Option<(f64, Stop)> {
        let of_nodes = self.limits.usual_nodes.map(|usual| (self.nodes as f64 / usual as f64, Stop::Nodes));
        of_nodes.or(self.limits.usual_time.map(|usual| (self.elapsed().div_duration_f64(usual), Stop::Time)))
    }

    #[inline(always)]
    pub fn pulse_is_due(&self) -> bool {
        self.nodes >= self.next_pulse
    }

    /// Whether all the nodes of a pulse have gone by.
    pub fn round_is_due(&self) -> bool {
        self.nodes >= self.next_round
    }

    /// Takes the observer's answer, checks the limits, and sets when to do so again.
    pub fn check(&mut self, pulse: Pulse) -> Result<(), Stop> {
        match pulse {
            Pulse::Go => {}
            Pulse::Rested(rest) => self.began += rest,
            Pulse::Stop => return Err(Stop::Cancelled),
        }
        let most_nodes = self.limits.nodes.unwrap_or(u64::MAX);
        if self.round_is_due() {
            self.next_round = most_nodes.min(self.nodes + self.nodes_per_pulse);
        }
        // Where nodes are slow, a time limit is still looked at about every millisecond.
        let per_millisecond =
            self.limits.time.map_or(u64::MAX, |_| self.nodes / (1 + self.elapsed().as_millis() as u64));
        self.next_pulse = self.next_round.min(self.nodes.saturating_add(per_millisecond.max(1)));
        if self.nodes >= most_nodes {
            Err(Stop::Nodes)
        } else if self.limits.time.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}
