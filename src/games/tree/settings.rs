//! The `[tree]` section.

use serde::Deserialize;
use toml::Spanned;

use crate::any::Local;
use crate::game::Game;
use crate::game::tree::{LeafValues, Tree, TreeRules};
use crate::search::MAX_DEPTH;
use crate::search::depth::Cost;
use crate::settings::{EngineDefaults, Engines, Fault, Settings};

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
struct Section {
    pub engine: Spanned<String>,
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<TreeRules, LeafValues>, Fault> {
    settings.analysis.engine = settings.section::<Section>(Tree::NAME)?.engine;
    let engines = Engines {
        minimax: ANY_ENGINE,
        alphabeta: ANY_ENGINE,
        pvs: ANY_ENGINE,
        full: ANY_ENGINE,
        external: None,
    };
    Ok(Local { rules: TreeRules { seed: settings.seed }, ..Local::new(LeafValues, engines) })
}
