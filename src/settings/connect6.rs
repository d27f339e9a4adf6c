//! The `[connect6]` section.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Configured, Engines, Openings, Overrides, Review, Settings};
use crate::game::connect6::network::Network;
use crate::game::connect6::{Connect6, RoadCounter};
use crate::players::connect6::Judge;
use crate::search::depth::Policy;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: BTreeMap<String, Spanned<String>>,
    openings: Openings,
    engines: Engines,
    evaluation: RoadCounter,
}

impl Configured for Connect6 {
    fn specialise(settings: &mut Settings) {
        let Section { policy, ref steps, ref review, ref presets, openings, .. } = settings.connect6.clone();
        Overrides { policy, steps, review, presets, openings }.apply(settings);
    }

    fn evaluator(settings: &Settings) -> Judge {
        Judge { roads: settings.connect6.evaluation, network: Network::embedded() }
    }

    fn engines(settings: &Settings) -> &Engines {
        &settings.connect6.engines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        assert_eq!(Settings::default().connect6.evaluation, RoadCounter::default());
    }
}
