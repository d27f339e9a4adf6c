//! The learned evaluation: one hidden layer over the counts of roads and of crossings, in whole numbers.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::crossings::TELLING_KINDS;
use super::roads::LENGTH;
use super::{Connect6, Crossings};
use crate::game::{Game, Score};
use crate::text::sealed::{self, Seal, SealError};

/// Half are the side to move's, and half the other's: crossings, then roads, then flags.
pub const INPUTS: usize = 128;
pub const HIDDEN: usize = 16;
const ROADS: usize = TELLING_KINDS;
/// A flag for each number of stones, from 0 to 2, that the side to move needs for blocking.
const BLOCKS: usize = ROADS + LENGTH - 1;
pub const BIAS: usize = INPUTS - 1;

/// The whole numbers that stand for 1 in an input and in a row.
pub const INPUT_ONE: i16 = 32;
pub const ROW_ONE: i16 = 1024;
/// Roads are fewer than crossings, and this evens that out.
const PER_ROAD: i16 = 2;
/// A score is this times the logarithm of the odds of winning.
pub const POINTS_PER_LOGIT: i32 = 400;
/// It stays well short of the estimate of a side that cannot be kept from six.
const MOST_POINTS: i64 = 5_000;

const SEAL: Seal = Seal { name: "Connect6 network", magic: *b"PLYSCON6", version: 1 };
const BYTES: usize = size_of::<i16>() * HIDDEN * (INPUTS + 1);

pub type Inputs = [i16; INPUTS];

#[inline(always)]
pub fn inputs(position: &Connect6, before: &Crossings, now: &mut Crossings) -> Inputs {
    now.follow(before, position);
    let (mut inputs, mover) = ([0; INPUTS], position.side_to_move());
    for (half, side) in inputs.chunks_exact_mut(INPUTS / 2).zip([mover, !mover]) {
        half[..ROADS].copy_from_slice(now.counts(side));
        for (input, roads) in half[ROADS..BLOCKS].iter_mut().zip(&position.roads.tally(side)[1..]) {
            *input = PER_ROAD * roads;
        }
    }
    inputs[BLOCKS + usize::from(position.threats(!mover).min(2))] = INPUT_ONE;
    inputs[BIAS] = INPUT_ONE;
    inputs
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub rows: [Inputs; HIDDEN],
    /// The points that each unit gives at 1.
    pub output: [i16; HIDDEN],
}

impl Network {
    pub fn embedded() -> Arc<Network> {
        static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            Arc::new(
                Network::from_bytes(include_bytes!("connect6.nnue")).expect("the embedded network is sound"),
            )
        });
        Arc::clone(&EMBEDDED)
    }

    pub fn read(path: &Path) -> Result<Network, SealError> {
        Network::from_bytes(&sealed::read(path, BYTES)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Network, SealError> {
        let contents = SEAL.open_sized(bytes, BYTES)?;
        let word = |index: usize| i16::from_le_bytes(contents.as_chunks().0[index]);
        Ok(Network {
            rows: std::array::from_fn(|unit| std::array::from_fn(|input| word(unit * INPUTS + input))),
            output: std::array::from_fn(|unit| word(HIDDEN * INPUTS + unit)),
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let words = self.rows.iter().flatten().chain(&self.output);
        SEAL.close(&[&words.flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>()])
    }

    #[inline(always)]
    pub fn score(&self, inputs: &Inputs) -> Score {
        let mut sum = 0;
        for (row, output) in self.rows.iter().zip(self.output) {
            let products =
                row.iter().zip(inputs).map(|(&weight, &input)| i32::from(weight) * i32::from(input));
            sum += i64::from(products.fold(0, i32::wrapping_add).max(0)) * i64::from(output);
        }
        let points = sum / (i64::from(INPUT_ONE) * i64::from(ROW_ONE));
        Score::estimate(points.clamp(-MOST_POINTS, MOST_POINTS) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::connect6::Point;
    use crate::game::{Side, mixed};

    #[test]
    fn inputs_do_not_depend_on_the_way_to_a_position_or_on_its_symmetry() {
        let afresh = |position: &Connect6| inputs(position, &Crossings::default(), &mut Crossings::default());
        let (mut position, mut before, mut seen) = (Connect6::default(), Crossings::default(), Vec::new());
        while position.outcome().is_none() && position.placed() < 120 {
            let moves = position.legal_moves();
            position = position.play(moves[mixed([position.key()]) as usize % moves.len()]);
            let mut now = Crossings::default();
            let found = inputs(&position, &before, &mut now);
            let turned = |(point, side): (Point, Side)| {
                (Point::new(point.row(), point.column()).unwrap().mirrored(), side)
            };
            let turned =
                Connect6::new(position.stones().map(turned), position.side_to_move(), position.stones_left());
            assert_eq!(found, afresh(&turned.unwrap()));
            (before, seen) = (now, [seen, vec![(position.clone(), found)]].concat());
        }
        assert!(seen.iter().any(|(_, found)| found[ROADS / 2..ROADS].iter().any(|&count| count > 0)));
        assert_eq!(inputs(&seen[9].0, &before, &mut Crossings::default()), seen[9].1);
    }
}
