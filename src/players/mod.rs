//! What each game brings to an engine beyond its rules: its evaluation and its depth model.

mod surakarta;
mod tree;

use std::fmt::Debug;

use crate::game::{Captures, Evaluator, Notation};
use crate::search::depth::Features;

/// The size of a game tree.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub height: u32,
    pub nodes: usize,
}

/// A game that the built-in engines can play.
pub trait Playable: Captures + Notation {
    type Evaluator: Evaluator<Self> + Clone + Debug + Send + Sync + 'static;

    /// The embedded FML file of the fuzzy policy.
    const DEPTH_MODEL: &'static str;
    /// The names in [`Features::inputs`].
    const DEPTH_INPUTS: &'static [&'static str];

    /// The position as the depth policies see it.
    fn features(&self, evaluator: &Self::Evaluator) -> Features;

    /// For a game whose whole tree is written out. It is searched to its leaves unless a depth is given.
    fn extent(&self) -> Option<Extent> {
        None
    }
}
