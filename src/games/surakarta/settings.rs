//! The `[surakarta]` section.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::judge::Judge;
use crate::any::Local;
use crate::dials::Dials;
use crate::game::surakarta::{BLACK, HandMade, Rules, Surakarta, WHITE};
use crate::game::{Game, Side};
use crate::settings::{Engines, Fault, Settings};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    first_mover: FirstMover,
    rules: Rules,
    engines: Engines,
    evaluation: HandMade,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FirstMover {
    White,
    Black,
    Toss,
}

impl FirstMover {
    fn side(self, seed: u64) -> Side {
        match self {
            FirstMover::White => WHITE,
            FirstMover::Black => BLACK,
            FirstMover::Toss => {
                Side::BOTH[usize::from(Xoshiro256PlusPlus::seed_from_u64(seed).random::<bool>())]
            }
        }
    }
}

pub(super) fn configure(settings: &mut Settings) -> Result<Local<Rules, Judge>, Fault> {
    let Section { first_mover, rules, engines, evaluation } = settings.section(Surakarta::NAME)?;
    Ok(Local {
        rules,
        first_mover: first_mover.side(settings.seed),
        ..Local::new(Judge::new(evaluation), engines)
    })
}

pub(super) fn weigh(judge: &Judge, dials: &mut Dials, has_network: bool) -> Judge {
    let mut judge = judge.clone();
    let HandMade { placement, opening, middle, end } = &mut judge.hand_made;
    dials.needs = has_network.then(|| "network=off".to_owned());
    for (weights, phase) in [(opening, "opening"), (middle, "middle"), (end, "end")] {
        for (weight, term, range, step, what) in [
            (&mut weights.material, "material", 0..=400, 10, "Points for a piece"),
            (
                &mut weights.placement,
                "placement",
                -400..=400,
                20,
                "The percentage of the placement table that counts",
            ),
            (
                &mut weights.mobility,
                "mobility",
                -40..=40,
                1,
                "Points for each empty point that a side can step to",
            ),
            (&mut weights.hold, "hold", -400..=400, 10, "Points for having a circuit to oneself"),
        ] {
            dials.show(
                weight,
                &format!("eval.{phase}.{term}"),
                range,
                step,
                &format!("{what}, in the {phase} phase"),
            );
        }
    }
    for (weight, kind, like) in [
        (&mut placement.corner, "corner", "a1"),
        (&mut placement.inner_edge, "inner_edge", "b1"),
        (&mut placement.outer_edge, "outer_edge", "c1"),
        (&mut placement.inner_crossing, "inner_crossing", "b2"),
        (&mut placement.both_circuits, "both_circuits", "b3"),
        (&mut placement.outer_crossing, "outer_crossing", "c3"),
    ] {
        dials.show(
            weight,
            &format!("eval.placement.{kind}"),
            -100..=100,
            4,
            &format!("Points for a piece on a point like {like}"),
        );
    }
    judge
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Options;
    use crate::search::depth::Linear;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        let settings = Settings::default();
        let Section { rules, evaluation, .. } = settings.section(Surakarta::NAME).unwrap();
        assert_eq!((rules, evaluation), Default::default());
        assert_eq!(settings.linear, Linear::default());
        assert_eq!(settings.analysis.hash as usize, Options::DEFAULT_HASH_MIB);
    }

    #[test]
    fn a_toss_falls_both_ways() {
        let whites = (0..100).filter(|&seed| FirstMover::Toss.side(seed) == WHITE).count();
        assert!((30..70).contains(&whites), "{whites}");
    }
}
