//! One thing that a search did, as a small value that can be kept.

use std::sync::Arc;

use super::terms::{Name, name};
use crate::any::{Move, Position};
use crate::game::{Game, Score, Side};
use crate::search::depth::Pass;
use crate::search::{Entry, Leaf, Priority, Samples, Shortcut, Stop, Visit, Window};

const PASS: &str = "pass";

/// A move. Another engine's trace may hold moves that our rules do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Legal(Move),
    /// The null move.
    Pass,
    Text(Name),
}

impl Label {
    pub fn read(text: &str, position: Option<&Position>) -> Self {
        if let Some(mv) = position.and_then(|position| position.parse_move(text).ok()) {
            return Label::Legal(mv);
        }
        if text == PASS { Label::Pass } else { Label::Text(name(text)) }
    }

    /// `from` is the position that the move is played in.
    pub fn text(self, from: Option<&Position>) -> String {
        match self {
            Label::Legal(mv) => from.map(|position| position.move_text(mv)).unwrap_or_default(),
            Label::Pass => PASS.to_owned(),
            Label::Text(text) => text.to_string(),
        }
    }

    pub fn legal(self) -> Option<Move> {
        match self {
            Label::Legal(mv) => Some(mv),
            Label::Pass | Label::Text(_) => None,
        }
    }

    /// The position that it leads to, if both are known.
    pub fn play(self, from: Option<&Position>) -> Option<Position> {
        if matches!(self, Label::Pass) { from?.turned() } else { Some(from?.play(self.legal()?)) }
    }
}

/// What another engine says of a node's position.
#[derive(Debug, PartialEq)]
pub struct Described {
    pub side: Option<Side>,
    pub board: Option<String>,
    /// The legal ones.
    pub moves: Option<Vec<Label>>,
}

/// Each concerns the innermost node that has been entered and not left. Scores are for its side to move.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// Nothing has happened yet.
    Start,
    /// Iterative deepening begins an iteration.
    Iteration {
        depth: u32,
    },
    /// The fuzzy policy decides whether another follows.
    Decide {
        pass: Arc<Pass>,
        best: Label,
    },
    Enter {
        id: u64,
        mv: Option<Label>,
        depth: i32,
        window: Window,
        visit: Visit,
        priority: Priority,
        described: Option<Arc<Described>>,
    },
    Evaluate {
        score: Score,
        leaf: Leaf,
    },
    Probe {
        entry: Option<Entry>,
        settles: bool,
    },
    /// The child just left is worth `score`, which leaves the node with `best` and `window`.
    Update {
        score: Score,
        best: Score,
        window: Window,
    },
    /// A trace need not say how many moves are `skipped`.
    Cutoff {
        skipped: Option<usize>,
    },
    /// `skipped` moves are left out by forward pruning: `mv`, or else all that remain.
    Prune {
        shortcut: Shortcut,
        score: Score,
        mv: Option<Label>,
        skipped: Option<usize>,
    },
    Store {
        entry: Entry,
    },
    /// Without a score, the search was cut short.
    Exit {
        score: Option<Score>,
    },
    Weigh {
        mv: Label,
        samples: Samples,
        bonus: f64,
    },
    Expand {
        children: usize,
    },
    Roll {
        mv: Move,
    },
    Playout {
        reward: f64,
    },
    Backup {
        samples: Samples,
    },
    /// A trace from a file may not know why it stopped, or what was chosen.
    End {
        stop: Option<Stop>,
        choice: Option<(Label, Score)>,
    },
}

impl Step {
    /// What a breakpoint can wait for.
    pub const KINDS: &[&str] = &[
        "pass",
        "decide",
        "enter",
        "scout",
        "research",
        "reduction",
        "aspiration",
        "nullmove",
        "probcut",
        "singular",
        "threats",
        "quiescence",
        "evaluate",
        "probe",
        "hit",
        "update",
        "cutoff",
        "prune",
        "ending",
        "store",
        "exit",
        "select",
        "expand",
        "playout",
        "backup",
    ];

    /// Whether it ends a run of random moves.
    pub fn ends_simulation(&self) -> bool {
        matches!(self, Step::Playout { .. } | Step::Evaluate { leaf: Leaf::Simulated, .. })
    }

    /// Whether it is of one of [`Step::KINDS`].
    pub fn is(&self, kind: &str) -> bool {
        match *self {
            Step::Iteration { .. } => kind == "pass",
            Step::Decide { .. } => kind == "decide",
            Step::Enter { visit, depth, mv: ref via, .. } => match kind {
                "scout" => visit == Visit::Scout,
                "research" => visit == Visit::Research,
                "reduction" => visit == Visit::Reduced,
                "aspiration" => visit == Visit::Aspired,
                "nullmove" => visit == Visit::Passed,
                "probcut" => visit == Visit::Trial,
                "singular" => visit == Visit::Rival,
                "select" => visit == Visit::Sampled && via.is_some(),
                "quiescence" => depth < 0,
                _ => kind == "enter",
            },
            Step::Evaluate { leaf, .. } => {
                kind == "evaluate"
                    || matches!((kind, leaf), ("ending", Leaf::Ending) | ("threats", Leaf::Threats))
            }
            Step::Prune { .. } => kind == "prune",
            Step::Probe { entry, .. } => kind == "probe" || kind == "hit" && entry.is_some(),
            Step::Update { .. } => kind == "update",
            Step::Cutoff { .. } => kind == "cutoff",
            Step::Store { .. } => kind == "store",
            Step::Exit { .. } => kind == "exit",
            Step::Expand { .. } => kind == "expand",
            Step::Playout { .. } => kind == "playout",
            Step::Backup { .. } => kind == "backup",
            Step::Start | Step::Weigh { .. } | Step::Roll { .. } | Step::End { .. } => false,
        }
    }
}
