//! The limits that a referee puts on a move.

use std::time::Duration;

use crate::game::Side;

/// A built-in engine spends its clock as if this many moves were still to come.
const MOVES_TO_GO: u32 = 20;
/// It keeps this much back, for the time that a move takes to reach the referee.
const RESERVE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

/// A game clock, by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub left: [Duration; 2],
    /// What a side gains with each move.
    pub increment: [Duration; 2],
}

impl Clocks {
    /// The time to spend on one move.
    pub fn share(&self, side: Side) -> Duration {
        let usable = self.left[side.index()].saturating_sub(RESERVE);
        (usable / MOVES_TO_GO + self.increment[side.index()]).min(usable / 2)
    }
}
