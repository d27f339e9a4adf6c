//! A position, and what the network should say of it.

use crate::game::surakarta::network::POINTS_PER_LOGIT;
use crate::game::surakarta::{Bitboard, Move, Setup, Surakarta, Symmetry};
use crate::game::{Evaluator, Game, Score};
use crate::lab::train;
use crate::lab::train::targets::{is_chance, root_mean_square, winning_chance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Those of the side to move, then the other's.
    pieces: [u64; 2],
    /// The winning chance of the side to move.
    pub target: f32,
    /// The id of the search's best move, if that is a step.
    best: Option<u16>,
}

pub fn chance_of(score: Score) -> f32 {
    winning_chance(score.points() as f32 / POINTS_PER_LOGIT as f32)
}

impl Sample {
    pub fn new(position: &Surakarta, target: f32, best_step: Option<Move>) -> Sample {
        let side = position.side_to_move();
        let pieces = [side, !side].map(|side| position.pieces(side).bits());
        Sample { pieces, target, best: best_step.map(Surakarta::move_id) }
    }

    /// The rules favour no colour, so the side to move is always White.
    #[inline(always)]
    pub fn position(&self, symmetry: Symmetry) -> Surakarta {
        let pieces = self.pieces.map(|bits| symmetry.of(Bitboard::from_bits(bits)));
        Surakarta::from_valid(Setup { pieces, ..Setup::default() })
    }

    #[inline(always)]
    pub fn best_step(&self, symmetry: Symmetry) -> Option<Move> {
        self.best.map(|id| symmetry.of_move(Move::with_id(id)))
    }
}

impl train::Sample for Sample {
    type Plain = ([u64; 2], f32, Option<u16>);

    fn to_plain(&self) -> Self::Plain {
        (self.pieces, self.target, self.best)
    }

    fn from_plain((pieces, target, best): Self::Plain) -> Option<Sample> {
        let position =
            Surakarta::try_from(Setup { pieces: pieces.map(Bitboard::from_bits), ..Setup::default() })
                .ok()?;
        let is_sound = is_chance(target) && best.is_none_or(|id| position.move_with_id(id).is_some());
        is_sound.then_some(Sample { pieces, target, best })
    }
}

/// The root of an evaluator's mean squared error in winning chance.
pub fn error(evaluator: &impl Evaluator<Surakarta>, samples: &[Sample]) -> f64 {
    let miss = |sample: &Sample| {
        chance_of(evaluator.evaluate(&sample.position(Symmetry::numbered(0)))) - sample.target
    };
    root_mean_square(samples.iter().map(miss))
}
