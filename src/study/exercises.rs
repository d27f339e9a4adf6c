//! Exercises that are made to order, by a game whose trees are written out.

use crate::search::Method;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Topic {
    Minimax,
    #[value(alias = "alpha-beta")]
    AlphaBeta,
    /// With chance nodes
    Expectimax,
    /// With chance nodes and bounds on the leaves, so that it prunes
    Bounded,
    /// With three players
    MaxN,
    /// Alpha-beta with an unknown leaf
    Unknown,
    /// From given wins and visits
    Uct,
}

impl Topic {
    pub fn method(self) -> Method {
        match self {
            Topic::Minimax => Method::Minimax,
            Topic::AlphaBeta | Topic::Unknown => Method::AlphaBeta,
            Topic::Expectimax | Topic::Bounded => Method::Expectimax,
            Topic::MaxN => Method::MaxN,
            Topic::Uct => Method::Uct,
        }
    }

    /// Whether the amount of pruning can be chosen.
    pub fn prunes(self) -> bool {
        matches!(self, Topic::AlphaBeta | Topic::Bounded)
    }
}

#[derive(Clone, Copy)]
pub struct Order {
    pub topic: Topic,
    pub branching: usize,
    pub depth: u32,
    pub seed: u64,
}

/// How far the tree in a text is from what was asked for. 0 is as good as any.
pub type Miss<'a> = &'a dyn Fn(&str) -> usize;

/// Makes the text of a tree. It tries many, and keeps the one that misses least.
pub struct Exercises(pub fn(Order, Miss) -> String);
