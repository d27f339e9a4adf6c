//! The `[tree]` section.

use serde::Deserialize;
use toml::Spanned;

use super::{Configured, EngineDefaults, Engines, Settings};
use crate::game::tree::{LeafValues, Tree, TreeRules};
use crate::search::MAX_DEPTH;
use crate::search::depth::Cost;

/// A tree's own height is its base depth, and no search enters much more than each node once.
const ANY_ENGINE: EngineDefaults = EngineDefaults {
    depth: MAX_DEPTH,
    speed: 2e7,
    cost: Cost { scale: 1.0, exponent: 1.0 },
    width: None,
    shrink: 0,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    pub engine: Spanned<String>,
}

impl Configured for Tree {
    fn configured_rules(settings: &Settings) -> TreeRules {
        TreeRules { seed: settings.seed }
    }

    fn evaluator(_: &Settings) -> LeafValues {
        LeafValues
    }

    fn engines(_: &Settings) -> &Engines {
        &Engines { minimax: ANY_ENGINE, alphabeta: ANY_ENGINE, pvs: ANY_ENGINE, full: ANY_ENGINE }
    }

    fn default_engine(settings: &Settings) -> &Spanned<String> {
        &settings.tree.engine
    }
}
