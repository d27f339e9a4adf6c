//! The limits that a referee puts on a move.

use std::time::Duration;

use crate::game::Side;

/// A built-in engine spends its clock as if this many moves were still to come.
const MOVES_TO_GO: u32 = 14;
/// If it paces itself, a hard move may take this many times the usual share.
const MOST_STRETCH: u32 = 3;
/// It keeps this much back, for the time that a move takes to reach the referee.
const RESERVE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub share: Option<Share>,
}

/// What one move may take of a game clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub usual: Duration,
    pub most: Duration,
}

/// A game clock, by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub left: [Duration; 2],
    /// What a side gains with each move.
    pub increment: [Duration; 2],
}

impl Clocks {
    pub fn share(&self, side: Side) -> Share {
        let usable = self.left[side.index()].saturating_sub(RESERVE);
        let usual = (usable / MOVES_TO_GO + self.increment[side.index()]).min(usable / 2);
        Share { usual, most: (usual * MOST_STRETCH).min(usable / 2) }
    }
}
