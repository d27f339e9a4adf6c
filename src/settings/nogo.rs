//! The `[nogo]` section.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use toml::Spanned;

use super::{Configured, Engines, Openings, Overrides, Review, Settings, Uct};
use crate::game::nogo::{NoGo, PointCounter, Size};
use crate::players::nogo::Judge;
use crate::search::depth::Policy;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    size: Size,
    playouts: NonZeroU32,
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: BTreeMap<String, Spanned<String>>,
    openings: Openings,
    full: Uct,
    engines: Engines,
    evaluation: PointCounter,
}

impl Configured for NoGo {
    fn specialise(settings: &mut Settings) {
        let Section { policy, ref steps, ref review, ref presets, openings, .. } = settings.nogo.clone();
        Overrides { policy, steps, review, presets, openings }.apply(settings);
    }

    fn configured_rules(settings: &Settings) -> Size {
        settings.nogo.size
    }

    fn evaluator(settings: &Settings) -> Judge {
        Judge::new(settings.nogo.evaluation)
    }

    fn engines(settings: &Settings) -> &Engines {
        &settings.nogo.engines
    }

    fn sampling(settings: &Settings, engine: &str) -> Uct {
        match engine {
            "full" => settings.nogo.full,
            "mc" | "fml" => Uct { simulations: settings.nogo.playouts.get(), ..settings.uct },
            _ => settings.uct,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        assert_eq!(Settings::default().nogo.evaluation, PointCounter::default());
    }
}
