//! The fixed random numbers whose exclusive or is a position's key.

use super::Square;
use crate::game::Side;
use crate::game::hashing::random;

const PIECE_KEYS: usize = 2 * Square::INDICES;

static PIECES: [u64; PIECE_KEYS] = {
    let mut keys = [0; PIECE_KEYS];
    let mut index = 0;
    while index < PIECE_KEYS {
        keys[index] = random(index as u64);
        index += 1;
    }
    keys
};

pub(super) const BLACK_TO_MOVE: u64 = random(PIECE_KEYS as u64);

#[inline(always)]
pub(super) fn piece(side: Side, square: Square) -> u64 {
    PIECES[side.index() * Square::INDICES + square.index()]
}
