//! The `[tubstap]` section.

use std::num::NonZeroU32;

use serde::Deserialize;
use toml::Spanned;

use crate::any::Local;
use crate::dials::Dials;
use crate::game::tubstap::{HitPoints, Tubstap, Weights};
use crate::game::{Game, Notation};
use crate::search::Trials;
use crate::search::depth::Policy;
use crate::settings::{Engines, Expand, Fault, Openings, Playout, Presets, Review, Settings, Uct};
use crate::text::weight;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: Presets,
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

pub(super) fn configure(
    settings: &mut Settings,
) -> Result<Local<<Tubstap as Notation>::Rules, HitPoints>, Fault> {
    let own: Section = settings.section(Tubstap::NAME)?;
    settings.lay_over(own.policy, own.steps, own.review, own.presets, own.openings);
    let Simulations { uct, uct_pw, dlmc, attack, hybrid, full } = own.simulations;
    let engines = [
        ("uct", uct),
        ("uct-pw", uct_pw),
        ("dlmc", dlmc),
        ("attack", attack),
        ("hybrid", hybrid),
        ("full", full),
    ];
    let samplings = engines.map(|(name, simulations)| {
        let Exploring { c, ripe, expand, playout } = if name == "uct" { own.uct } else { own.widening };
        (name, Uct { simulations: simulations.get(), c, ripe: ripe.get(), expand, playout, ..settings.uct })
    });
    Ok(Local { samplings: samplings.into(), trials: own.trials, ..Local::new(own.evaluation, own.engines) })
}

pub(super) fn weigh(judge: &HitPoints, dials: &mut Dials, _: bool) -> HitPoints {
    let mut judge = *judge;
    dials.needs = None;
    for (weights, name, whose) in [
        (&mut judge.weights, "weights", "the evaluation"),
        (&mut judge.keen, "keen", "the simulations of `full`"),
    ] {
        let Weights { fighter, attacker, panzer, cannon, antiair, infantry } = weights;
        let kinds = ["fighter", "attacker", "panzer", "cannon", "antiair", "infantry"];
        for (weight, kind) in [fighter, attacker, panzer, cannon, antiair, infantry].into_iter().zip(kinds) {
            dials.show(
                weight,
                &format!("eval.{name}.{kind}"),
                0..=50,
                2,
                &format!("Points for one HP of the kind {kind}, in {whose}"),
            );
        }
    }
    dials.show(&mut judge.life, "eval.life", 0..=100, 3, "What `full` adds for each unit that lives");
    dials.show(&mut judge.victory, "eval.victory", 0..=3000, 60, "What `full` adds for a game that is won");
    judge
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        let Section { evaluation, trials, .. } =
            Settings::default().section::<Section>(Tubstap::NAME).unwrap();
        assert_eq!((evaluation, trials), Default::default());
    }
}
