//! The learned evaluation, and its head for ordering steps: two small networks in whole numbers.
//!
//! The evaluation's hidden values are clipped and squared, weighed by how many pieces are left, and added to a
//! value for the material. A move changes a third of the inputs, so adding them all afresh is as quick as an update.

mod file;
pub mod inputs;
pub mod layer;

use std::fmt;
use std::hint::black_box;

use multiversion::multiversion;

use super::{Move, PIECES, Surakarta};
use crate::game::{Evaluator, Game, Score};
use inputs::{COUNTS, Inputs, inputs};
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
// The alignment is part of the released interface.
#[repr(align(64))]
pub struct Accumulator {}

/// The arithmetic is written once, in whole numbers, so that it gives one result however it is compiled.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
fn weighed(layer: &Layer<{ HIDDEN / 2 }>, inputs: &Inputs, weights: &[i16; HIDDEN]) -> i32 {
    let values = layer.values(inputs);
    // If it knew how many there are, the compiler would unroll the loop into narrow vectors.
    let (values, mut sum) = (black_box(values.as_flattened()), 0i32);
    for (&value, &weight) in values.iter().zip(weights) {
        sum = sum.wrapping_add(i32::from(value.wrapping_mul(weight)) * i32::from(value));
    }
    sum
}

impl Evaluator<Surakarta> for Network {
    type Memory = Accumulator;

    #[inline(always)]
    fn evaluate(&self, position: &Surakarta) -> Score {
        let side = position.side_to_move();
        let (own, enemy) = (position.pieces(side).len(), position.pieces(!side).len());
        let sum = weighed(&self.layer, &inputs(position), &self.output[stage(own + enemy)]);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Captures;

    #[test]
    fn this_processors_vectors_give_the_plain_sum() {
        let (network, mut position) = (Network::embedded(), Surakarta::default());
        for ply in 0..60 {
            let (inputs, weights) = (inputs(&position), &network.output[ply as usize % STAGES]);
            let term = |unit: usize| {
                let rows = inputs.iter().map(|&input| i32::from(network.layer.weight(input.into(), unit)));
                rows.sum::<i32>().clamp(0, HIDDEN_ONE.into()).pow(2) * i32::from(weights[unit])
            };
            assert_eq!(weighed(&network.layer, &inputs, weights), (0..HIDDEN).map(term).sum::<i32>());
            position = position.play(position.random_move(false, |count| ply * 7 % count));
        }
    }
}
