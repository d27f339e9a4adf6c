//! Finding the nth set bit of a word, by Vigna's broadword method. Each move of a playout waits for this, so it
//! has no branch and few steps that depend on each other.

const LOWS: u64 = u64::MAX / 0xff;
const HIGHS: u64 = LOWS << 7;

/// For each byte, the places of its set bits.
static PLACES: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0_usize);
    while byte < table.len() {
        let (mut bits, mut rank) = (byte, 0);
        while bits != 0 {
            table[byte][rank] = bits.trailing_zeros() as u8;
            (bits, rank) = (bits & (bits - 1), rank + 1);
        }
        byte += 1;
    }
    table
};

/// The place of the set bit that has `rank` others below it. There must be one.
#[inline(always)]
pub(super) fn nth_bit(bits: u64, rank: u32) -> u8 {
    let pairs = bits - (bits >> 1 & (LOWS * 0x55));
    let nibbles = (pairs & (LOWS * 0x33)) + (pairs >> 2 & (LOWS * 0x33));
    // Each byte gets the count of itself and all below it.
    let sums = ((nibbles + (nibbles >> 4)) & (LOWS * 0x0f)).wrapping_mul(LOWS);
    let shift = (!(((u64::from(rank) * LOWS) | HIGHS) - sums) & HIGHS).trailing_zeros() & 0x38;
    let rank = rank - u32::from((sums << 8 >> shift) as u8);
    shift as u8 + PLACES[usize::from((bits >> shift) as u8)][rank as usize % 8]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::mixed;

    #[test]
    fn it_finds_each_bit_in_order() {
        for bits in (0..100).map(|seed| mixed([seed])).chain([1, 1 << 63, u64::MAX]) {
            let places: Vec<_> = (0..64).filter(|place| bits >> place & 1 == 1).collect();
            assert_eq!((0..bits.count_ones()).map(|rank| nth_bit(bits, rank)).collect::<Vec<_>>(), places);
        }
    }
}
