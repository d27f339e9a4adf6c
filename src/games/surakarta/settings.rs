//! The `[surakarta]` section.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::judge::Judge;
use crate::any::Local;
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
