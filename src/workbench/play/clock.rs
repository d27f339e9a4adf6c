//! The two clocks of a game.

use std::time::{Duration, Instant};

use crate::engine::Clocks;
use crate::game::Side;
use crate::lab::Clock;

#[derive(Clone, Copy, Debug)]
pub struct GameClock {
    pub control: Clock,
    /// By side, when the clock was last stopped.
    pub banked: [Duration; 2],
    running: Option<(Side, Instant)>,
}

impl GameClock {
    pub fn new(control: Clock) -> GameClock {
        GameClock { control, banked: [control.base(); 2], running: None }
    }

    pub fn left(&self, side: Side) -> Duration {
        let running = self.running.filter(|&(runner, _)| runner == side);
        self.banked[side.index()].saturating_sub(running.map_or(Duration::ZERO, |(_, since)| since.elapsed()))
    }

    pub fn runner(&self) -> Option<Side> {
        self.running.map(|(side, _)| side)
    }

    pub(super) fn run_for(&mut self, side: Option<Side>) {
        self.banked = Side::BOTH.map(|side| self.left(side));
        self.running = side.map(|side| (side, Instant::now()));
    }

    /// At the end of a side's turn.
    pub(super) fn press(&mut self, side: Side) {
        self.run_for(None);
        self.banked[side.index()] += self.control.increment();
    }

    pub(super) fn flagged(&self) -> Option<Side> {
        self.runner().filter(|&side| self.left(side).is_zero())
    }

    /// When the seconds on show next change.
    pub(super) fn next_tick(&self) -> Option<Instant> {
        let part = Duration::from_nanos(self.left(self.runner()?).subsec_nanos().into());
        Some(Instant::now() + part)
    }

    pub(super) fn for_engine(&self) -> Clocks {
        Clocks { left: Side::BOTH.map(|side| self.left(side)), increment: [self.control.increment(); 2] }
    }
}

/// `4:05`. It is rounded up, so that 0:00 means that the time is over.
pub fn clock_text(left: Duration) -> String {
    let seconds = left.as_secs() + u64::from(left.subsec_nanos() > 0);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
