//! What a side may spend on a game: time, or nodes.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::settings::MOST_MILLISECONDS;

const MOST_NODES: u64 = 1_000_000_000_000_000;

/// Each side's time for a game, and its gain with each move, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    base: u32,
    increment: u32,
}

impl Clock {
    /// Reads `MINUTES+SECONDS`, as players write it.
    pub fn of_minutes(text: &str) -> Option<Clock> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        format!("{}+{increment}", minutes.parse::<f64>().ok()? * 60.0).parse().ok()
    }

    pub fn base(self) -> Duration {
        Duration::from_millis(self.base.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment.into())
    }
}

impl FromStr for Clock {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Clock, Self::Err> {
        let milliseconds = |seconds: &str| {
            let time = seconds.trim().parse::<f64>().ok().map(|seconds| (seconds * 1000.0).round());
            time.filter(|time| (0.0..=MOST_MILLISECONDS.into()).contains(time)).map(|time| time as u32)
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let clock = milliseconds(base).filter(|&base| base > 0).zip(milliseconds(increment));
        clock
            .map(|(base, increment)| Clock { base, increment })
            .ok_or("expected SECONDS or SECONDS+INCREMENT, as in 10+0.1, up to a week")
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", f64::from(self.base) / 1000.0, f64::from(self.increment) / 1000.0)
    }
}

/// Each side's nodes for a game, and its gain with each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeAllowance {
    pub base: u64,
    pub increment: u64,
}

impl FromStr for NodeAllowance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<NodeAllowance, Self::Err> {
        let nodes =
            |text: &str| text.trim().replace('_', "").parse().ok().filter(|&nodes| nodes <= MOST_NODES);
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let both = nodes(base).filter(|&base| base > 0).zip(nodes(increment));
        both.map(|(base, increment)| NodeAllowance { base, increment })
            .ok_or("expected NODES or NODES+INCREMENT, as in 100000+1000")
    }
}

impl fmt::Display for NodeAllowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base, self.increment)
    }
}
