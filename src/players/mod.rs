//! What each game brings to an engine beyond its rules: its evaluation and its depth model.

mod surakarta;

use std::fmt::Debug;

use crate::game::{Captures, Evaluator, Notation};
use crate::search::depth::Features;

/// A game that the built-in engines can play.
pub trait Playable: Captures + Notation {
    type Evaluator: Evaluator<Self> + Clone + Debug + Send + Sync + 'static;

    /// The embedded FML file of the fuzzy policy.
    const DEPTH_MODEL: &'static str;
    /// The names in [`Features::inputs`].
    const DEPTH_INPUTS: &'static [&'static str];

    /// The position as the depth policies see it.
    fn features(&self, evaluator: &Self::Evaluator) -> Features;
}
