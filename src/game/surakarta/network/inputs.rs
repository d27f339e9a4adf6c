//! What the network sees of a position, always as the side to move does.
//!
//! Captures run along lanes, so an input is not one piece on one point but a whole lane in one of its 3⁶
//! states. A position has one input on in each of thirteen *groups*: the eight lanes, the four corners, and for
//! each circuit both the number of pieces that each side has on it and the lanes in which a capture can be made.

use crate::game::Game;
use crate::game::surakarta::{Bitboard, Circuit, PIECES, Surakarta};

pub const GROUPS: usize = 13;
const LANE_STATES: usize = 3usize.pow(6);
const CORNER_STATES: usize = 3usize.pow(4);
/// A side has from none to all of its pieces.
pub const COUNTS: usize = PIECES as usize + 1;
const CONTACT_STATES: usize = 1 << u8::BITS;

const LANES: usize = 8;
const FIRST_CORNERS: usize = LANES * LANE_STATES;
const FIRST_CENSUS: usize = FIRST_CORNERS + CORNER_STATES;
pub const FIRST_CONTACT: usize = FIRST_CENSUS + 2 * COUNTS * COUNTS;
pub const INPUTS: usize = FIRST_CONTACT + 2 * CONTACT_STATES;

/// The input that is on in each group.
pub type Inputs = [u16; GROUPS];

/// A set of points as digits in base 3.
static TERNARY: [u16; 256] = {
    let (mut digits, mut points) = ([0; 256], 1);
    while points < digits.len() {
        digits[points] = 3 * digits[points / 2] + points as u16 % 2;
        points += 1;
    }
    digits
};

#[inline(always)]
fn state(own: u8, enemy: u8) -> u16 {
    TERNARY[usize::from(own)] + 2 * TERNARY[usize::from(enemy)]
}

/// a1, f1, a6 and f6 as four bits.
#[inline(always)]
fn corners(pieces: Bitboard) -> u8 {
    let bits = pieces.bits();
    (bits & 1 | bits >> 4 & 2 | bits >> 38 & 4 | bits >> 42 & 8) as u8
}

#[inline(always)]
pub fn inputs(position: &Surakarta) -> Inputs {
    let (side, mut inputs) = (position.side_to_move(), [0; GROUPS]);
    let (own, enemy) = (position.rings(side).to_le_bytes(), position.rings(!side).to_le_bytes());
    for lane in 0..LANES {
        inputs[lane] = (lane * LANE_STATES) as u16 + state(own[lane], enemy[lane]);
    }
    inputs[LANES] =
        FIRST_CORNERS as u16 + state(corners(position.pieces(side)), corners(position.pieces(!side)));
    let contacts = position.contacts(side).lanes();
    for circuit in Circuit::BOTH {
        let number = circuit as usize;
        let [own, enemy] = [position.on_circuit(side, circuit), position.on_circuit(!side, circuit)];
        inputs[LANES + 1 + number] =
            (FIRST_CENSUS + (number * COUNTS + enemy as usize) * COUNTS + own as usize) as u16;
        inputs[LANES + 3 + number] =
            (FIRST_CONTACT + number * CONTACT_STATES + usize::from(contacts[number])) as u16;
    }
    inputs
}

/// The same input as the other side sees it. It must come before the contacts.
pub fn turned(input: usize) -> usize {
    let swapped = |state: usize| {
        (0..6).map(|digit| 3usize.pow(digit)).map(|place| (3 - state / place % 3) % 3 * place).sum::<usize>()
    };
    match input.checked_sub(FIRST_CENSUS) {
        None => input - input % LANE_STATES + swapped(input % LANE_STATES),
        Some(census) => {
            let counts = census % (COUNTS * COUNTS);
            input - counts + counts % COUNTS * COUNTS + counts / COUNTS
        }
    }
}
