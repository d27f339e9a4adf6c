//! The JSON Lines format of a trace, for writing and for reading. docs/traces.md describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Step, Tracker};
use crate::game::Score;
use crate::search::{Bound, Entry, Leaf, Priority, Shortcut, Visit};
use crate::text::unknown;

pub const VERSION: u32 = 1;

/// A score. It is untagged so that the error for anything else is in our words.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a score is a whole number, and infinity is null")]
pub enum Points {
    Whole(i64),
}

/// One line. Readers ignore fields and events that they do not know.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Record {
    Start {
        version: Option<u32>,
        game: Option<String>,
        position: Option<String>,
        #[serde(default)]
        moves: Vec<String>,
        #[serde(default)]
        rules: BTreeMap<String, String>,
        engine: Option<String>,
    },
    Pass {
        depth: u32,
    },
    Enter {
        id: u64,
        parent: Option<u64>,
        #[serde(rename = "move")]
        mv: Option<String>,
        depth: i32,
        alpha: Option<Points>,
        beta: Option<Points>,
        #[serde(skip_serializing_if = "Option::is_none")]
        visit: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        order: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        history: Option<i32>,
    },
    Evaluate {
        id: u64,
        score: Points,
        leaf: Option<String>,
        /// Those of a simulation.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        moves: Vec<String>,
    },
    Probe {
        id: u64,
        entry: Option<Stored>,
        #[serde(default)]
        settles: bool,
    },
    Cutoff {
        id: u64,
        skipped: usize,
    },
    Prune {
        id: u64,
        reason: String,
        score: Points,
        #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
        mv: Option<String>,
        skipped: usize,
    },
    Store {
        id: u64,
        entry: Stored,
    },
    Exit {
        id: u64,
        score: Option<Points>,
    },
    Weigh {
        id: u64,
        #[serde(rename = "move")]
        mv: String,
        visits: u64,
        win_rate: f64,
        /// JSON has no infinity, so an untried move has none.
        bonus: Option<f64>,
    },
    Expand {
        id: u64,
        children: usize,
    },
    Playout {
        id: u64,
        #[serde(default)]
        moves: Vec<String>,
        reward: f64,
    },
    Backup {
        id: u64,
        visits: u64,
        win_rate: f64,
    },
    End {
        best_move: Option<String>,
        score: Option<Points>,
        stopped: Option<String>,
        nodes: Option<u64>,
    },
    #[serde(other)]
    Unknown,
}

/// An entry of the transposition table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Stored {
    pub score: Points,
    pub bound: String,
    pub depth: u8,
}

/// The words for the values of a type. The first is assumed where a file has none.
pub struct Words<T: 'static>(&'static [(&'static str, T)]);

pub const VISITS: Words<Visit> = Words(&[
    ("plain", Visit::Plain),
    ("scout", Visit::Scout),
    ("research", Visit::Research),
    ("reduced", Visit::Reduced),
    ("aspired", Visit::Aspired),
    ("passed", Visit::Passed),
    ("trial", Visit::Trial),
    ("sampled", Visit::Sampled),
    ("drawn", Visit::Drawn),
    ("compared", Visit::Compared),
]);
pub const ORDERS: Words<Priority> = Words(&[
    ("generated", Priority::Generated),
    ("history", Priority::History(0)),
    ("counter", Priority::Counter),
    ("killer", Priority::Killer),
    ("capture", Priority::Capture),
    ("winning", Priority::WinningCapture),
    ("table", Priority::TableMove),
    ("earlier", Priority::EarlierBest),
]);
pub const LEAVES: Words<Leaf> = Words(&[
    ("horizon", Leaf::Horizon),
    ("standpat", Leaf::StandPat),
    ("over", Leaf::GameOver),
    ("repetition", Leaf::Repetition),
    ("stalled", Leaf::NoProgress),
    ("ending", Leaf::Ending),
    ("threats", Leaf::Threats),
    ("simulated", Leaf::Simulated),
]);
pub const SHORTCUTS: Words<Shortcut> = Words(&[
    ("surplus", Shortcut::Surplus),
    ("nullmove", Shortcut::NullMove),
    ("probcut", Shortcut::ProbCut),
    ("unfamiliar", Shortcut::Unfamiliar),
    ("futility", Shortcut::Futility),
    ("late", Shortcut::LateMoves),
    ("exchange", Shortcut::Exchange),
    ("trade", Shortcut::EvenTrade),
]);
pub const BOUNDS: Words<Bound> =
    Words(&[("exact", Bound::Exact), ("lower", Bound::Lower), ("upper", Bound::Upper)]);

impl<T: Copy> Words<T> {
    pub fn word(&self, value: T) -> &'static str {
        let is_same = |known: &T| std::mem::discriminant(known) == std::mem::discriminant(&value);
        self.0.iter().find(|(_, known)| is_same(known)).unwrap_or(&self.0[0]).0
    }

    fn unless_usual(&self, value: T) -> Option<String> {
        Some(self.word(value)).filter(|word| *word != self.0[0].0).map(str::to_owned)
    }

    pub fn value(&self, word: Option<&str>) -> Result<T, String> {
        let word = word.unwrap_or(self.0[0].0);
        let found =
            self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, value)| *value);
        found.ok_or_else(|| {
            unknown("value", word, &self.0.iter().map(|(known, _)| *known).collect::<Vec<_>>())
        })
    }
}

fn points(score: Score) -> Points {
    Points::Whole(score.points().into())
}

impl From<Entry> for Stored {
    fn from(entry: Entry) -> Stored {
        Stored { score: points(entry.score), bound: BOUNDS.word(entry.bound).to_owned(), depth: entry.depth }
    }
}

impl Record {
    /// The line for a tracker's latest step. Updates have none, since they follow from the exits.
    pub fn of(tracker: &Tracker) -> Option<Record> {
        let id = tracker.current().map_or(0, |frame| frame.id);
        let position = tracker.current().and_then(|frame| frame.position.as_ref());
        let rolled = || position.map(|position| position.line_text(&tracker.playout)).unwrap_or_default();
        Some(match tracker.step {
            Step::Iteration { depth } => Record::Pass { depth },
            Step::Enter { id, depth, window, visit, priority, .. } => Record::Enter {
                id,
                parent: tracker.parent().map(|parent| parent.id),
                mv: tracker.move_text(),
                depth,
                alpha: Some(points(window.alpha)),
                beta: Some(points(window.beta)),
                visit: VISITS.unless_usual(visit),
                order: ORDERS.unless_usual(priority),
                history: if let Priority::History(earned) = priority { Some(earned) } else { None },
            },
            Step::Evaluate { score, leaf } => Record::Evaluate {
                id,
                score: points(score),
                leaf: Some(LEAVES.word(leaf).to_owned()),
                moves: rolled(),
            },
            Step::Probe { entry, settles } => Record::Probe { id, entry: entry.map(Stored::from), settles },
            Step::Cutoff { skipped } => Record::Cutoff { id, skipped },
            Step::Prune { shortcut, score, mv, skipped } => Record::Prune {
                id,
                reason: SHORTCUTS.word(shortcut).to_owned(),
                score: points(score),
                mv: mv.map(|mv| mv.text(position)),
                skipped,
            },
            Step::Store { entry } => Record::Store { id, entry: entry.into() },
            Step::Exit { score } => Record::Exit { id, score: score.map(points) },
            Step::Weigh { mv, samples, bonus } => Record::Weigh {
                id,
                mv: mv.text(position),
                visits: samples.visits,
                win_rate: samples.win_rate,
                bonus: Some(bonus).filter(|bonus| bonus.is_finite()),
            },
            Step::Expand { children } => Record::Expand { id, children },
            Step::Playout { reward } => Record::Playout { id, moves: rolled(), reward },
            Step::Backup { samples } => {
                Record::Backup { id, visits: samples.visits, win_rate: samples.win_rate }
            }
            Step::End { stop, .. } => Record::End {
                best_move: tracker.choice.map(|(mv, _)| mv.text(Some(&tracker.root))),
                score: tracker.choice.map(|(_, score)| points(score)),
                stopped: Some(stop.map_or("capped", |stop| stop.name()).to_owned()),
                nodes: Some(tracker.totals.nodes),
            },
            Step::Start | Step::Update { .. } | Step::Roll { .. } => return None,
        })
    }
}
