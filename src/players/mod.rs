//! What each game brings to an engine beyond its rules: its evaluation, its tables and its depth model.

pub mod connect6;
pub mod nogo;
pub mod surakarta;
mod tree;
mod tubstap;

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use crate::fuzzy::{Explanation, ModelError, System};
use crate::game::{Captures, Evaluator, Game, Notation, Outcome, SealError};
use crate::search::depth::Features;
use crate::search::{Algorithm, Options, Switch};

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

/// The files that an engine is given beyond what is built in.
#[derive(Clone, Copy, Debug)]
pub struct Kit<'a> {
    /// A network.
    pub weights: Option<&'a Path>,
    /// End-game tables: a file, or a folder of them.
    pub tablebase: Option<&'a Path>,
}

#[derive(Debug, thiserror::Error)]
pub enum KitError {
    #[error("cannot use the network {}: {cause}; `plyscope train` makes one", .path.display())]
    Weights { path: PathBuf, cause: SealError },
    #[error("cannot use the end-game tables {}: {cause}; `plyscope tablebase` builds them anew", .path.display())]
    Tables { path: PathBuf, cause: SealError },
    #[error("there are no end-game tables at {}; `plyscope tablebase` builds them", .0.display())]
    NoTables(PathBuf),
    #[error("the game {0} has no use for {1}; leave that out")]
    NotTaken(&'static str, &'static str),
}

/// What a game whose moves are rated by a fuzzy system has for that.
pub struct Rater<G: Playable> {
    /// The FML text that evolution starts from.
    pub start: &'static str,
    /// Makes an evaluator rate by a system.
    pub install: fn(&mut G::Evaluator, System) -> Result<(), ModelError>,
    pub explain: Explainer<G>,
}

/// Gives the reasons for [`Evaluator::rating`].
type Explainer<G> = fn(&<G as Playable>::Evaluator, &G, <G as Game>::Move, Option<f64>) -> Explanation;

/// A game that the built-in engines can play.
pub trait Playable: Captures + Notation {
    type Evaluator: Evaluator<Self> + Clone + Debug + Send + Sync + 'static;

    /// Those of [`Features::inputs`], in order. One must be `phase`, from 0 to 2, for a model to be fitted.
    const DEPTH_INPUTS: &'static [DepthInput];

    const RATER: Option<Rater<Self>> = None;

    /// Those that it has of the switches that need something of a game, such as captures or a network.
    const OWN_SWITCHES: &'static [Switch] = &[];

    /// Whether a switch that an algorithm takes notice of finds anything to act on in this game.
    fn has_use_for(switch: Switch, algorithm: Algorithm) -> bool {
        use Switch::*;
        match switch {
            // Monte-Carlo search has a solver where the others have tables.
            Endings if algorithm.samples() => Self::DECISIVE,
            Network => Self::HAS_NETWORK,
            Threats => Self::PAIRS,
            Priors => Self::RATER.is_some(),
            Quiescence | Exchanges | ProbCut | Repetition | Countdown | NullMove | Endings => {
                Self::OWN_SWITCHES.contains(&switch)
            }
            _ => true,
        }
    }

    /// The embedded FML file of the fuzzy policy, for an engine with quiescence or without.
    fn depth_model(form: Form, quiescence: bool) -> &'static str;

    /// The search of the engine `full`.
    fn full() -> Options {
        Options::full()
    }

    /// Gives an evaluator a kit's files. Returns a digest of any that change how it plays a level game.
    fn equip(_evaluator: &mut Self::Evaluator, kit: Kit) -> Result<Option<u64>, KitError> {
        let key = kit.weights.map(|_| "weights").or(kit.tablebase.map(|_| "tablebase"));
        key.map_or(Ok(None), |key| Err(KitError::NotTaken(Self::NAME, key)))
    }

    /// Whether a game begins so, with either side to move.
    fn is_usual_start(&self) -> bool {
        self.key() == Self::start(&self.rules(), self.side_to_move()).key()
    }

    /// The moves that a random opening is drawn from.
    fn opening_moves(&self) -> Vec<Self::Move> {
        self.legal_moves()
    }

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
