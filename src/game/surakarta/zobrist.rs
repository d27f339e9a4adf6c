//! The fixed random numbers whose exclusive or is a position's key.

use super::Square;
use crate::game::Side;

/// SplitMix64, which is short enough to run at compile time.
const fn random(index: u64) -> u64 {
    let mut bits = (index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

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
