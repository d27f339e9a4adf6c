//! What the network sees of a position.
//!
//! Captures run along lanes, so an input is not one piece on one point but a whole lane in one of its 3⁶
//! states. A position has one input on in each of eleven *groups*: the eight lanes, the four corners, and
//! for each circuit the number of pieces that each side has on it.

use crate::game::Side;
use crate::game::surakarta::{Bitboard, Circuit, PIECES, Surakarta};

pub const GROUPS: usize = 11;
const LANE_STATES: usize = 3usize.pow(6);
const CORNER_STATES: usize = 3usize.pow(4);
/// A side has from none to all of its pieces.
pub const COUNTS: usize = PIECES as usize + 1;

const LANE_GROUPS: usize = 8;
const FIRST_CENSUS: usize = LANE_GROUPS * LANE_STATES + CORNER_STATES;
pub const INPUTS: usize = FIRST_CENSUS + 2 * COUNTS * COUNTS;

/// A byte below this is a set of points; from here up it is a count.
const CENSUS: u8 = 64;

/// One side's pieces, a byte for each group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook(pub [u8; 16]);

impl Outlook {
    #[inline(always)]
    pub fn of(position: &Surakarta, side: Side) -> Outlook {
        let census = |circuit| u64::from(CENSUS) + u64::from(position.on_circuit(side, circuit));
        let rest =
            corners(position.pieces(side)) | census(Circuit::Inner) << 8 | census(Circuit::Outer) << 16;
        Outlook((u128::from(position.rings(side)) | u128::from(rest) << 64).to_le_bytes())
    }

    /// Whether it is the default, which no position has.
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        self.0[GROUPS - 1] == 0
    }

    /// A bit for each group in which the two differ.
    #[inline(always)]
    pub fn changes(&self, other: &Outlook) -> u32 {
        const ONES: u64 = 0x0101_0101_0101_0101;
        // Multiplying by this brings the low bit of each byte into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (own, other) = (self.0.as_chunks().0, other.0.as_chunks().0);
        let mut changes = 0;
        for half in 0..2 {
            // No byte reaches 128, so adding 127 carries into its top bit just if it is not 0.
            let differing = (u64::from_le_bytes(own[half]) ^ u64::from_le_bytes(other[half])) + 127 * ONES;
            changes |= ((differing >> 7 & ONES).wrapping_mul(GATHER) >> 56) << (8 * half);
        }
        changes as u32
    }
}

/// a1, f1, a6 and f6 as four bits.
#[inline(always)]
fn corners(pieces: Bitboard) -> u64 {
    let bits = pieces.bits();
    bits & 1 | bits >> 4 & 2 | bits >> 38 & 4 | bits >> 42 & 8
}

/// The first input of each group.
const STARTS: [u16; 16] = {
    let (mut starts, mut group) = ([0; 16], 0);
    while group < GROUPS {
        starts[group] = match group {
            ..=LANE_GROUPS => group * LANE_STATES,
            _ => FIRST_CENSUS + (group - LANE_GROUPS - 1) * COUNTS * COUNTS,
        } as u16;
        group += 1;
    }
    starts
};

/// What a byte adds to the number of an input, if it is the own side's and if it is the enemy's: points are
/// digits in base 3, and counts are digits in base [`COUNTS`].
static DIGITS: [[u16; 2]; 256] = {
    let (mut digits, mut byte) = ([[0; 2]; 256], 1);
    while byte < CENSUS as usize + COUNTS {
        digits[byte] = match byte.checked_sub(CENSUS as usize) {
            Some(count) => [count as u16, (count * COUNTS) as u16],
            None => {
                let own = 3 * digits[byte / 2][0] + byte as u16 % 2;
                [own, 2 * own]
            }
        };
        byte += 1;
    }
    digits
};

/// The input that is on in a group, as the side with `own` sees it.
#[inline(always)]
pub fn input(group: usize, own: &Outlook, enemy: &Outlook) -> usize {
    usize::from(STARTS[group] + DIGITS[usize::from(own.0[group])][0] + DIGITS[usize::from(enemy.0[group])][1])
}
