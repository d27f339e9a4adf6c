//! The `[surakarta]` section.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::{Configured, Engines, Settings};
use crate::game::Side;
use crate::game::surakarta::{BLACK, HandMade, Rules, Surakarta, WHITE};
use crate::players::surakarta::Judge;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Section {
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

impl Configured for Surakarta {
    fn configured_rules(settings: &Settings) -> Rules {
        settings.surakarta.rules
    }

    fn first_mover(settings: &Settings) -> Side {
        match settings.surakarta.first_mover {
            FirstMover::White => WHITE,
            FirstMover::Black => BLACK,
            FirstMover::Toss => {
                Side::BOTH[usize::from(Xoshiro256PlusPlus::seed_from_u64(settings.seed).random::<bool>())]
            }
        }
    }

    fn evaluator(settings: &Settings) -> Judge {
        Judge::new(settings.surakarta.evaluation)
    }

    fn engines(settings: &Settings) -> &Engines {
        &settings.surakarta.engines
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Options;
    use crate::search::depth::Linear;

    #[test]
    fn the_file_and_the_library_have_the_same_defaults() {
        let settings = Settings::default();
        assert_eq!(settings.surakarta.rules, Rules::default());
        assert_eq!(settings.surakarta.evaluation, HandMade::default());
        assert_eq!(settings.linear, Linear::default());
        assert_eq!(settings.analysis.hash as usize, Options::DEFAULT_HASH_MIB);
    }

    #[test]
    fn a_toss_falls_both_ways() {
        let mut settings = Settings::default();
        settings.surakarta.first_mover = FirstMover::Toss;
        let whites = (0..100)
            .filter(|&seed| Surakarta::first_mover(&Settings { seed, ..settings.clone() }) == WHITE)
            .count();
        assert!((30..70).contains(&whites), "{whites}");
    }
}
