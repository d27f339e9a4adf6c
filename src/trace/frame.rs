//! What is known of one node of a search.

use std::sync::Arc;

use super::Label;
use super::step::Described;
use crate::any::Position;
use crate::game::{Score, Side};
use crate::search::{Bound, Leaf, Priority, Samples, Shortcut, Visit, Window};

/// Knuth and Moore's three kinds of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// Its exact value is needed.
    Pv,
    /// One good move refutes it.
    Cut,
    /// Every move must be shown to fail.
    All,
}

impl NodeType {
    pub fn name(self) -> &'static str {
        ["PV", "CUT", "ALL"][self as usize]
    }
}

/// A node's result, for its own side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub score: Score,
    pub bound: Bound,
}

impl Value {
    /// The same value for the other side.
    pub fn flipped(self) -> Value {
        let bound = match self.bound {
            Bound::Exact => Bound::Exact,
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
        };
        Value { score: -self.score, bound }
    }
}

/// A node on the current path.
#[derive(Clone, Debug)]
pub struct Frame {
    pub id: u64,
    pub mv: Option<Label>,
    /// Unknown below a move that is only text.
    pub position: Option<Position>,
    pub described: Option<Arc<Described>>,
    pub side: Side,
    pub depth: i32,
    pub visit: Visit,
    pub priority: Priority,
    /// What it would turn out to be if the moves were perfectly ordered.
    pub expected: NodeType,
    /// Its window when it was entered, and now.
    pub entered: Window,
    pub window: Window,
    pub best: Option<Score>,
    /// Whether its latest move was its best so far.
    pub improved: bool,
    pub leaf: Option<Leaf>,
    /// Whether the transposition table gave its score.
    pub settled: bool,
    /// The forward pruning by which the rest of its moves were left out.
    pub shortcut: Option<Shortcut>,
    /// The moves that a cut-off or that pruning skipped; 0 if the trace does not count them.
    pub skipped: Option<usize>,
    pub samples: Option<Samples>,
    /// Those that have started here, on this visit.
    pub simulations: usize,
    pub value: Option<Value>,
    /// Where its children start in the tracker's list.
    pub(super) first_child: usize,
    pub(super) nodes_before: u64,
}

impl Frame {
    /// What it proved to be, given its score. Under strict cut-offs, reaching beta is not enough for CUT.
    pub fn turned_out(&self, score: Score) -> NodeType {
        match self.entered.bound(score) {
            Bound::Lower if self.skipped.is_some() || score > self.entered.beta => NodeType::Cut,
            Bound::Upper => NodeType::All,
            _ => NodeType::Pv,
        }
    }
}

/// A child that has been searched, or that UCT has weighed.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub mv: Label,
    pub side: Side,
    pub visit: Visit,
    pub value: Option<Value>,
    pub nodes: u64,
    pub skipped: Option<usize>,
    pub samples: Option<Samples>,
    /// UCT's bonus for being seldom tried.
    pub bonus: Option<f64>,
}
