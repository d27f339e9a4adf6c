//! The `[tubstap]` section.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::Deserialize;
use toml::Spanned;

use super::{Configured, Engines, Expand, Openings, Overrides, Playout, Review, Settings, Uct};
use crate::game::tubstap::{HitPoints, Tubstap};
use crate::search::Trials;
use crate::search::depth::Policy;
use crate::text::weight;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: BTreeMap<String, Spanned<String>>,
    openings: Openings,
    simulations: Simulations,
    uct: Exploring,
    #[serde(rename = "uct-pw")]
    widening: Exploring,
    trials: Trials,
    engines: Engines,
    evaluation: HitPoints,
}

/// Each player's, for a turn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Simulations {
    uct: NonZeroU32,
    uct_pw: NonZeroU32,
    dlmc: NonZeroU32,
    attack: NonZeroU32,
    hybrid: NonZeroU32,
    full: NonZeroU32,
}

/// What differs from `[uct]`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Exploring {
    #[serde(deserialize_with = "weight")]
    c: f64,
    ripe: NonZeroU32,
    expand: Expand,
    playout: Playout,
}

impl Configured for Tubstap {
    fn specialise(settings: &mut Settings) {
        let Section { policy, ref steps, ref review, ref presets, openings, .. } = settings.tubstap.clone();
        Overrides { policy, steps, review, presets, openings }.apply(settings);
    }

    fn evaluator(settings: &Settings) -> HitPoints {
        settings.tubstap.evaluation
    }

    fn engines(settings: &Settings) -> &Engines {
        &settings.tubstap.engines
    }

    fn sampling(settings: &Settings, engine: &str) -> Uct {
        let Section { simulations: counts, uct, widening, .. } = settings.tubstap;
        let (simulations, Exploring { c, ripe, expand, playout }) = match engine {
            "uct" => (counts.uct, uct),
            "uct-pw" => (counts.uct_pw, widening),
            "dlmc" => (counts.dlmc, widening),
            "attack" => (counts.attack, widening),
            "hybrid" => (counts.hybrid, widening),
            _ => (counts.full, widening),
        };
        Uct { simulations: simulations.get(), c, ripe: ripe.get(), expand, playout, ..settings.uct }
    }

    fn trials(settings: &Settings) -> Trials {
        settings.tubstap.trials
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        let Section { evaluation, trials, .. } = Settings::default().tubstap;
        assert_eq!((evaluation, trials), Default::default());
    }
}
