//! The limits that a referee puts on a move.

use std::time::Duration;

use crate::game::Side;
use crate::search::Params;

/// A built-in engine keeps this much back, for the time that a move takes to reach the referee.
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
pub enum Share {
    Time { usual: Duration, most: Duration },
    Nodes { usual: u64, most: u64 },
}

impl Share {
    pub fn usual_time(self) -> Option<Duration> {
        if let Share::Time { usual, .. } = self { Some(usual) } else { None }
    }

    pub fn usual_nodes(self) -> Option<u64> {
        if let Share::Nodes { usual, .. } = self { Some(usual) } else { None }
    }

    /// What a hard move may take, if the engine paces itself.
    pub fn stretched(self) -> Share {
        match self {
            Share::Time { most, .. } => Share::Time { usual: most, most },
            Share::Nodes { most, .. } => Share::Nodes { usual: most, most },
        }
    }
}

/// The usual share of what is left, and the most.
fn shares(left: f64, increment: f64, params: &Params) -> [f64; 2] {
    let usual = left / f64::from(params.pacing_moves) + increment;
    [usual, usual * f64::from(params.pacing_stretch) / 100.0].map(|share| share.min(left / 2.0))
}

/// One side's game clock, counted in nodes. It cannot run out, since a move always gets one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeClock {
    pub left: u64,
    pub increment: u64,
}

impl NodeClock {
    pub fn share(&self, params: &Params) -> Share {
        let [usual, most] =
            shares(self.left as f64, self.increment as f64, params).map(|nodes| (nodes as u64).max(1));
        Share::Nodes { usual, most }
    }
}

/// A game clock, by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    pub left: [Duration; 2],
    /// What a side gains with each move.
    pub increment: [Duration; 2],
}

impl Clocks {
    pub fn share(&self, side: Side, params: &Params) -> Share {
        let usable = self.left[side.index()].saturating_sub(RESERVE).as_secs_f64();
        let [usual, most] =
            shares(usable, self.increment[side.index()].as_secs_f64(), params).map(Duration::from_secs_f64);
        Share::Time { usual, most }
    }
}
