//! The learned evaluation: a small network that is updated move by move, in whole numbers (NNUE).
//!
//! The hidden layer is worked out twice, as each side sees the board. Its values are clipped and squared,
//! weighed by how many pieces are left, and added to a value for the material.

mod file;
pub mod inputs;

use std::fmt;

use multiversion::multiversion;

use super::{BLACK, PIECES, Surakarta, WHITE};
use crate::game::{Evaluator, Game, Score};
use inputs::{COUNTS, GROUPS, INPUTS, Outlook, input};

pub const HIDDEN: usize = 64;
/// Each stage of the game, of so many pieces, has output weights of its own.
const PIECES_PER_STAGE: u32 = 4;
pub const STAGES: usize = (2 * PIECES / PIECES_PER_STAGE) as usize;
/// The whole numbers that stand for 1 in the hidden layer, the output weights and the material values.
pub const HIDDEN_ONE: i16 = 127;
pub const OUTPUT_ONE: i16 = 128;
pub const MATERIAL_ONE: i16 = 64;
/// No output weight is larger, so that its product with a hidden value fits 16 bits.
pub const MOST_OUTPUT: i16 = 255;
/// The network gives the logarithm of the odds of winning. At this rate a piece comes to about 100 points.
pub const POINTS_PER_LOGIT: i32 = 32;

/// Rows are kept in a table of this size, in which no index needs checking.
const ROOM: usize = INPUTS.next_power_of_two();

pub fn stage(pieces: u32) -> usize {
    ((pieces - 1) / PIECES_PER_STAGE) as usize
}

/// What one input adds to the hidden layer. It is aligned to cost the fewest cache lines.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i8; HIDDEN]);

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
    rows: Box<[Row; ROOM]>,
    /// By stage: for the view of the side to move, and for the other's.
    pub(crate) output: [[[i16; HIDDEN]; 2]; STAGES],
    /// By the pieces of the side to move and then the other's.
    pub(crate) material: [[i16; COUNTS]; COUNTS],
}

/// The hidden layer for one position, from which that of a nearby one is quickly found.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Accumulator {
    /// As White sees the board, and as Black does.
    hidden: [[i16; HIDDEN]; 2],
    /// The position; the default stands for none.
    outlooks: [Outlook; 2],
}

impl Default for Accumulator {
    fn default() -> Self {
        Accumulator { hidden: [[0; HIDDEN]; 2], outlooks: Default::default() }
    }
}

impl Network {
    /// A network with `row(input)` for each input, and no other weights yet.
    pub(crate) fn with_rows(row: impl Fn(usize) -> Row) -> Network {
        let rows: Box<[Row]> =
            (0..ROOM).map(|input| if input < INPUTS { row(input) } else { Row([0; HIDDEN]) }).collect();
        let Ok(rows) = rows.try_into() else { unreachable!("there is a row for each place") };
        Network { rows, output: [[[0; HIDDEN]; 2]; STAGES], material: [[0; COUNTS]; COUNTS] }
    }

    #[inline(always)]
    pub(crate) fn row(&self, input: usize) -> &[i8; HIDDEN] {
        &self.rows[input % ROOM].0
    }

    /// The hidden layer from nothing.
    #[inline(never)]
    fn afresh(&self, outlooks: [Outlook; 2]) -> Accumulator {
        let view = |own: usize| {
            let rows = (0..GROUPS).map(|group| self.row(input(group, &outlooks[own], &outlooks[1 - own])));
            rows.fold([0; HIDDEN], |sums, row| std::array::from_fn(|unit| sums[unit] + i16::from(row[unit])))
        };
        Accumulator { hidden: [view(0), view(1)], outlooks }
    }

    /// The hidden layer from another position's: only the groups that differ are exchanged.
    #[inline(always)]
    fn update(&self, before: &Accumulator, now: &mut Accumulator) {
        let mut changed =
            now.outlooks[0].changes(&before.outlooks[0]) | now.outlooks[1].changes(&before.outlooks[1]);
        let mut hidden = before.hidden;
        while changed != 0 {
            let group = changed.trailing_zeros() as usize % size_of::<Outlook>();
            changed &= changed - 1;
            for (own, hidden) in hidden.iter_mut().enumerate() {
                let off = self.row(input(group, &before.outlooks[own], &before.outlooks[1 - own]));
                let on = self.row(input(group, &now.outlooks[own], &now.outlooks[1 - own]));
                for unit in 0..HIDDEN {
                    hidden[unit] = hidden[unit].wrapping_add(i16::from(on[unit]) - i16::from(off[unit]));
                }
            }
        }
        now.hidden = hidden;
    }

    #[inline(always)]
    fn score(&self, position: &Surakarta, accumulator: &Accumulator) -> Score {
        let side = position.side_to_move();
        let (own, enemy) = (position.pieces(side).len(), position.pieces(!side).len());
        let [own_weights, enemy_weights] = &self.output[stage(own + enemy)];
        let sum = weighed(&accumulator.hidden[side.index()], own_weights)
            + weighed(&accumulator.hidden[(!side).index()], enemy_weights);
        const POINT: i32 = HIDDEN_ONE as i32 * HIDDEN_ONE as i32 * OUTPUT_ONE as i32 / POINTS_PER_LOGIT;
        let material = i32::from(self.material[own as usize][enemy as usize]);
        Score::estimate(sum / POINT + material * POINTS_PER_LOGIT / i32::from(MATERIAL_ONE))
    }
}

/// The sum of each hidden value, clipped and squared, times its weight.
#[inline(always)]
fn weighed(hidden: &[i16; HIDDEN], weights: &[i16; HIDDEN]) -> i32 {
    let mut sum = 0i32;
    for unit in 0..HIDDEN {
        let value = hidden[unit].clamp(0, HIDDEN_ONE);
        sum = sum.wrapping_add(i32::from(value.wrapping_mul(weights[unit])) * i32::from(value));
    }
    sum
}

/// The arithmetic is written once, in whole numbers, so that it gives one result however it is compiled.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn evaluate(network: &Network, position: &Surakarta) -> Score {
    network.learned(position, &Accumulator::default(), &mut Accumulator::default())
}

impl Evaluator<Surakarta> for Network {
    type Memory = Accumulator;

    fn evaluate(&self, position: &Surakarta) -> Score {
        evaluate(self, position)
    }

    #[inline(always)]
    fn learned(&self, position: &Surakarta, before: &Accumulator, now: &mut Accumulator) -> Score {
        now.outlooks = [Outlook::of(position, WHITE), Outlook::of(position, BLACK)];
        if before.outlooks[0].is_blank() {
            *now = self.afresh(now.outlooks);
        } else {
            self.update(before, now);
        }
        self.score(position, now)
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
