//! A position, and what the network should say of it.

use crate::game::surakarta::network::inputs::{GROUPS, Outlook, input};
use crate::game::surakarta::network::{POINTS_PER_LOGIT, stage};
use crate::game::surakarta::{BLACK, Bitboard, Setup, Surakarta, Symmetry, WHITE};
use crate::game::{Evaluator, Score};
use crate::lab::train::targets::{root_mean_square, winning_chance};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    /// Those of the side to move, then the other's.
    pub pieces: [Bitboard; 2],
    /// The winning chance of the side to move.
    pub target: f32,
}

/// A sample as the network sees it.
pub struct Seen {
    /// In the view of the side to move, then the other's.
    pub inputs: [[usize; GROUPS]; 2],
    pub own: usize,
    pub enemy: usize,
    pub stage: usize,
}

pub fn chance_of(score: Score) -> f32 {
    winning_chance(score.points() as f32 / POINTS_PER_LOGIT as f32)
}

impl Sample {
    /// The rules favour no colour, so the side to move is always White.
    #[inline(always)]
    fn position(&self, symmetry: Symmetry) -> Surakarta {
        let [own, enemy] = self.pieces;
        Surakarta::from_valid(Setup { pieces: [symmetry.of(own), symmetry.of(enemy)], ..Setup::default() })
    }

    #[inline(always)]
    pub fn seen(&self, symmetry: Symmetry) -> Seen {
        let position = self.position(symmetry);
        let outlooks = [Outlook::of(&position, WHITE), Outlook::of(&position, BLACK)];
        let (own, enemy) = (self.pieces[0].len(), self.pieces[1].len());
        let view =
            |side: usize| std::array::from_fn(|group| input(group, &outlooks[side], &outlooks[1 - side]));
        Seen {
            inputs: [view(0), view(1)],
            own: own as usize,
            enemy: enemy as usize,
            stage: stage(own + enemy),
        }
    }
}

/// The root of an evaluator's mean squared error in winning chance.
pub fn error(evaluator: &impl Evaluator<Surakarta>, samples: &[Sample]) -> f64 {
    let miss = |sample: &Sample| {
        chance_of(evaluator.evaluate(&sample.position(Symmetry::numbered(0)))) - sample.target
    };
    root_mean_square(samples.iter().map(miss))
}
