//! The learned evaluation, and its head for ordering steps: two small networks in whole numbers.
//!
//! The evaluation's hidden values are clipped and squared, weighed by how many pieces are left, and added to a
//! value for the material. A move changes a third of the inputs, so adding them all afresh is as quick as an update.

mod file;
pub mod inputs;
pub mod layer;

use std::fmt;

use multiversion::multiversion;

use super::{Move, PIECES, Surakarta};
use crate::game::{Evaluator, Game, Score};
use inputs::{COUNTS, inputs};
use layer::{HIDDEN_ONE, Layer};

pub const HIDDEN: usize = 256;
pub const HEAD_HIDDEN: usize = 32;
/// Each stage of the game, of so many pieces, has output weights of its own.
const PIECES_PER_STAGE: u32 = 4;
pub const STAGES: usize = (2 * PIECES / PIECES_PER_STAGE) as usize;
/// The whole numbers that stand for 1 in the output weights and the material values.
pub const OUTPUT_ONE: i16 = 128;
pub const MATERIAL_ONE: i16 = 64;
/// No output weight is larger, so that its product with a hidden value fits 16 bits.
pub const MOST_OUTPUT: i16 = 255;
/// The network gives the logarithm of the odds of winning. At this rate a piece comes to about 100 points.
pub const POINTS_PER_LOGIT: i32 = 32;
/// The whole number that stands for 1 in the weights of a step.
pub const STEP_ONE: i16 = 256;

pub fn stage(pieces: u32) -> usize {
    ((pieces - 1) / PIECES_PER_STAGE) as usize
}

/// The network's weights.
///
/// ```
/// use plyscope::game::Evaluator;
/// use plyscope::game::surakarta::{Network, Surakarta};
///
/// assert!(Network::embedded().evaluate(&Surakarta::default()).points().abs() < 50);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    pub(crate) layer: Layer<{ HIDDEN / 2 }>,
    /// By stage.
    pub(crate) output: [[i16; HIDDEN]; STAGES],
    /// By the pieces of the side to move and then the other's.
    pub(crate) material: [[i16; COUNTS]; COUNTS],
    pub(crate) head: Layer<{ HEAD_HIDDEN / 2 }>,
    /// By [`Move::step_number`].
    pub(crate) steps: Box<[[i16; HEAD_HIDDEN]; Move::STEPS]>,
}

/// The working that one evaluation hands to the next. This network needs none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Accumulator {}

/// The arithmetic is written once, in whole numbers, so that it gives one result however it is compiled.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn evaluate(network: &Network, position: &Surakarta) -> Score {
    network.learned(position, &Accumulator {}, &mut Accumulator {})
}

impl Evaluator<Surakarta> for Network {
    type Memory = Accumulator;

    fn evaluate(&self, position: &Surakarta) -> Score {
        evaluate(self, position)
    }

    #[inline(always)]
    fn learned(&self, position: &Surakarta, _: &Accumulator, _: &mut Accumulator) -> Score {
        let side = position.side_to_move();
        let (own, enemy) = (position.pieces(side).len(), position.pieces(!side).len());
        let (values, weights) = (self.layer.values(&inputs(position)), &self.output[stage(own + enemy)]);
        let (values, mut sum) = (values.as_flattened(), 0i32);
        for unit in 0..HIDDEN {
            sum = sum
                .wrapping_add(i32::from(values[unit].wrapping_mul(weights[unit])) * i32::from(values[unit]));
        }
        const POINT: i32 = HIDDEN_ONE as i32 * HIDDEN_ONE as i32 * OUTPUT_ONE as i32 / POINTS_PER_LOGIT;
        let material = i32::from(self.material[own as usize][enemy as usize]);
        Score::estimate(sum / POINT + material * POINTS_PER_LOGIT / i32::from(MATERIAL_ONE))
    }

    #[inline(always)]
    fn head(&self, position: &Surakarta) -> impl Fn(Move) -> i32 {
        let values = self.head.values(&inputs(position));
        std::convert::identity(
            #[inline(always)]
            move |step: Move| {
                let (values, weights, mut sum) =
                    (values.as_flattened(), &self.steps[step.step_number()], 0i32);
                for unit in 0..HEAD_HIDDEN {
                    sum = sum.wrapping_add(i32::from(values[unit]) * i32::from(weights[unit]));
                }
                sum >> HIDDEN_ONE.cast_unsigned().next_power_of_two().ilog2()
            },
        )
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
