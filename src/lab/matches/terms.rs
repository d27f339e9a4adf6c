//! All that decides how the games of a match come out. A folder takes games of one set of terms only.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::lab::Sprt;
use crate::settings::MOST_MILLISECONDS;

pub const MOST_GAMES: u32 = 100_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub game: String,
    /// The specs of engines A and B.
    pub engines: [String; 2],
    /// What they are called; never the same.
    pub names: [String; 2],
    /// The digest of each engine's own model file.
    pub models: [Option<String>; 2],
    pub seed: u64,
    pub openings: String,
    #[serde(flatten)]
    pub conditions: Conditions,
    pub rules: BTreeMap<String, String>,
    /// Those that bear on play and are not at their defaults.
    pub settings: BTreeMap<String, String>,
}

/// What the organiser of a match chooses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub games: u32,
    pub clock: Option<Clock>,
    /// A game whose moves have taken this long goes to the side that is ahead.
    pub game_milliseconds: Option<u64>,
    pub sprt: Option<Sprt>,
    pub shard: Option<Shard>,
}

impl Conditions {
    /// The numbers of the games to play, from 1. Games 1 and 2 are pair 0.
    pub fn numbers(self) -> impl Iterator<Item = u32> {
        (1..=self.games).filter(move |&number| self.has_game(number))
    }

    pub fn has_game(self, number: u32) -> bool {
        (1..=self.games).contains(&number)
            && self.shard.is_none_or(|shard| pair_of(number) % shard.of + 1 == shard.number)
    }
}

pub fn pair_of(number: u32) -> u32 {
    (number - 1) / 2
}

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

/// One of several parts of a match: every `of`th pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    number: u32,
    of: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, of)| number.trim().parse().ok().zip(of.trim().parse().ok()));
        let shard = numbers.map(|(number, of)| Shard { number, of });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, as in 2/8")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Shard, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        format!("{}/{}", shard.number, shard.of)
    }
}
