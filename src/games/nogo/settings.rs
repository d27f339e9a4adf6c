//! The `[nogo]` section.

use std::num::NonZeroU32;

use serde::Deserialize;
use toml::Spanned;

use super::judge::Judge;
use crate::any::Local;
use crate::dials::Dials;
use crate::game::Game;
use crate::game::nogo::{NoGo, PointCounter, Size};
use crate::search::depth::Policy;
use crate::settings::{Engines, Fault, Openings, Presets, Review, Settings, Uct};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    size: Size,
    playouts: NonZeroU32,
    policy: Policy,
    steps: Spanned<String>,
    review: Review,
    presets: Presets,
    openings: Openings,
    full: Uct,
    engines: Engines,
    evaluation: PointCounter,
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<Size, Judge>, Fault> {
    let own: Section = settings.section(NoGo::NAME)?;
    settings.lay_over(own.policy, own.steps, own.review, own.presets, own.openings);
    let flat = Uct { simulations: own.playouts.get(), ..settings.uct };
    let samplings = vec![("full", own.full), ("mc", flat), ("fml", flat)];
    Ok(Local { rules: own.size, samplings, ..Local::new(Judge::new(own.evaluation), own.engines) })
}

pub(super) fn weigh(judge: &Judge, dials: &mut Dials, _: bool) -> Judge {
    let mut judge = judge.clone();
    dials.needs = None;
    dials.show(
        &mut judge.points.own_point,
        "eval.own_point",
        0..=200,
        10,
        "Points for a point that only one side can play",
    );
    dials.show(
        &mut judge.points.mouth,
        "eval.mouth",
        -200..=200,
        8,
        "Points for a point that one more stone would surround",
    );
    judge
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        assert_eq!(
            Settings::default().section::<Section>(NoGo::NAME).unwrap().evaluation,
            PointCounter::default()
        );
    }
}
