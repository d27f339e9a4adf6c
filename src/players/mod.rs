//! What each game brings to an engine beyond its rules: its evaluation and its depth model.

mod surakarta;
mod tree;

use std::fmt::Debug;

use crate::game::{Captures, Evaluator, Notation, Outcome};
use crate::search::depth::Features;

/// The size of a game tree.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub height: u32,
    pub nodes: usize,
}

/// What a depth model goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Military strength and phase alone, as in the paper.
    Paper,
    /// All that the game offers, and the findings of a probing search.
    Probed,
}

/// A number that a game offers to depth models, and the part that it gets in a fitted one.
#[derive(Clone, Copy, Debug)]
pub struct DepthInput {
    pub name: &'static str,
    pub domain: [f64; 2],
    pub in_paper: bool,
    /// Whether it is a term of military strength, and of the extra depth.
    pub in_strength: bool,
    pub in_depth: bool,
}

/// A game that the built-in engines can play.
pub trait Playable: Captures + Notation {
    type Evaluator: Evaluator<Self> + Clone + Debug + Send + Sync + 'static;

    /// Those of [`Features::inputs`], in order. One must be `phase`, from 0 to 2, for a model to be fitted.
    const DEPTH_INPUTS: &'static [DepthInput];

    /// The embedded FML file of the fuzzy policy, for an engine with quiescence or without.
    fn depth_model(form: Form, quiescence: bool) -> &'static str;

    /// The position as the depth policies see it.
    fn features(&self, evaluator: &Self::Evaluator) -> Features;

    /// The result if a referee stops the game here.
    fn adjudication(&self) -> Outcome {
        Outcome::Draw
    }

    /// For a game whose whole tree is written out. It is searched to its leaves unless a depth is given.
    fn extent(&self) -> Option<Extent> {
        None
    }
}
