//! All that decides how the games of a match come out. A folder takes games of one set of terms only.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Adjudication, Clock, NodeAllowance, Seat};
use crate::lab::Sprt;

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
    /// If it was merged from matches with several seeds: those, whose games follow each other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    pub games: u32,
}

impl Terms {
    /// Each run, with the number after which its games begin. A run begins with a pair of its own.
    pub fn runs(&self) -> Vec<(Run, u32)> {
        let own = Run { seed: self.seed, games: self.conditions.games };
        let runs = if self.runs.is_empty() { &[own][..] } else { &self.runs };
        let placed = |offset: &mut u32, &run: &Run| {
            Some((
                run,
                std::mem::replace(offset, offset.saturating_add(run.games).saturating_add(run.games % 2)),
            ))
        };
        runs.iter().scan(0, placed).collect()
    }

    /// The numbers of the games to play, from 1. Games 1 and 2 are pair 0.
    pub fn numbers(&self) -> Vec<u32> {
        let is_in_shard =
            |number: &u32| self.conditions.shard.is_none_or(|shard| shard.has(pair_of(*number)));
        let all = self
            .runs()
            .into_iter()
            .flat_map(|(run, offset)| (1..=run.games).map(move |number| offset.saturating_add(number)));
        all.take_while(|&number| number <= self.conditions.games).filter(is_in_shard).collect()
    }

    /// These terms with what may grow taken from `later`: more games, more runs, and a test where there was none.
    pub fn grown_to(&self, later: &Terms) -> Terms {
        let mut grown = self.clone();
        grown.conditions.sprt = self.conditions.sprt.or(later.conditions.sprt);
        let (runs, later_runs) = (self.runs(), later.runs());
        let is_kept = |((run, offset), (later, later_offset)): (&(Run, u32), &(Run, u32))| {
            (run.seed, offset) == (later.seed, later_offset) && run.games <= later.games
        };
        if runs.len() <= later_runs.len() && runs.iter().zip(&later_runs).all(is_kept) {
            (grown.conditions.games, grown.runs) = (later.conditions.games, later.runs.clone());
        }
        grown
    }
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
    // These came later. Left out when they are not set, they leave the names of folders as they were.
    /// B's, where it is not A's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_b: Option<Clock>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node_clocks: Option<[NodeAllowance; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resign: Option<Adjudication>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw: Option<Adjudication>,
}

impl Conditions {
    pub fn clock_of(self, seat: Seat) -> Option<Clock> {
        self.clock_b.filter(|_| seat == Seat::B).or(self.clock)
    }
}

pub fn pair_of(number: u32) -> u32 {
    (number - 1) / 2
}

/// One of several parts of a match or of training: every `of`th pair, or part of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    number: u32,
    of: u32,
}

impl Shard {
    /// Whether a unit of work, counted from 0, is its own.
    pub fn has(self, unit: u32) -> bool {
        unit % self.of + 1 == self.number
    }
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
