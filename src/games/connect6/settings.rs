//! The `[connect6]` section.

use serde::Deserialize;
use toml::Spanned;

use super::judge::Judge;
use crate::any::Local;
use crate::dials::Dials;
use crate::game::connect6::network::Network;
use crate::game::connect6::{Connect6, RoadCounter, Weights};
use crate::game::{Game, NoRules};
use crate::search::depth::Policy;
use crate::settings::{Engines, Fault, Openings, Presets, Review, Settings};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: Presets,
    openings: Openings,
    engines: Engines,
    evaluation: RoadCounter,
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<NoRules, Judge>, Fault> {
    let own: Section = settings.section(Connect6::NAME)?;
    settings.lay_over(own.policy, own.steps, own.review, own.presets, own.openings);
    Ok(Local::new(Judge { roads: own.evaluation, network: Network::embedded() }, own.engines))
}

pub(super) fn weigh(judge: &Judge, dials: &mut Dials, has_network: bool) -> Judge {
    let mut judge = judge.clone();
    let RoadCounter { roads, tempo, bonus, empty_bonus } = &mut judge.roads;
    let lists = |dials: &mut Dials, weights: &mut Weights, name: &str, what: &str| {
        for (list, whose) in [(&mut weights.own, "own"), (&mut weights.enemy, "enemy")] {
            for (stones, (weight, step)) in (1..).zip(list.iter_mut().zip([2, 5, 8, 50, 50])) {
                let description = format!("{what} with {stones} {whose} stones and no others");
                dials.show(weight, &format!("eval.{name}.{whose}.{stones}"), 0..=5000, step, &description);
            }
        }
    };
    dials.needs = None;
    lists(dials, bonus, "bonus", "Vacancy ranking: what an empty point gets from a road");
    dials.show(
        empty_bonus,
        "eval.empty_bonus",
        0..=100,
        1,
        "Vacancy ranking: what it gets from a road with no stone",
    );
    dials.needs = has_network.then(|| "network=off".to_owned());
    lists(dials, roads, "roads", "Points for a road");
    dials.show(tempo, "eval.tempo", 0..=2000, 40, "Points for each stone still to be placed in this turn");
    judge
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        assert_eq!(
            Settings::default().section::<Section>(Connect6::NAME).unwrap().evaluation,
            RoadCounter::default()
        );
    }
}
