//! The board's eight symmetries. The circuits and the steps look the same under each.

use super::{Bitboard, Move, Square};

/// A flip from top to bottom, from side to side and along the diagonal: a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

/// A word has eight ranks and files, so a flip leaves the board this far from its corner.
const SPARE: u32 = (Square::RANK_STRIDE - Square::SIDE) as u32;

impl Symmetry {
    pub const COUNT: u8 = 8;
    /// How an engine may see the board for Black: mirrored from top to bottom, turned round, or as it is.
    pub const FOR_BLACK: [Symmetry; 3] = [Symmetry(1), Symmetry(3), Symmetry(0)];

    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..Self::COUNT).map(Symmetry)
    }

    /// Numbers that differ by [`Symmetry::COUNT`] give the same one.
    #[inline(always)]
    pub fn numbered(number: u32) -> Symmetry {
        Symmetry(number as u8 % Self::COUNT)
    }

    #[inline(always)]
    pub fn of(self, points: Bitboard) -> Bitboard {
        let mut bits = points.bits();
        if self.0 & 1 != 0 {
            bits = bits.swap_bytes() >> (SPARE * u32::from(Square::RANK_STRIDE));
        }
        if self.0 & 2 != 0 {
            bits = bits.reverse_bits().swap_bytes() >> SPARE;
        }
        if self.0 & 4 != 0 {
            bits = transposed(bits);
        }
        Bitboard::from_bits(bits)
    }

    #[inline(always)]
    pub fn of_move(self, mv: Move) -> Move {
        let image = |square| self.of(Bitboard::of(square)).next().unwrap_or(square);
        Move { from: image(mv.from), to: image(mv.to) }
    }
}

/// Swaps files and ranks, by swapping blocks of four, then of two, then single bits across the diagonal.
#[inline(always)]
fn transposed(mut bits: u64) -> u64 {
    for (block, distance) in
        [(0x0f0f_0f0f_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)]
    {
        let differing = block & (bits ^ bits << distance);
        bits ^= differing ^ differing >> distance;
    }
    bits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Notation;
    use crate::game::perft;
    use crate::game::surakarta::{Rules, Setup, Surakarta};

    #[test]
    fn the_eight_images_differ_and_play_alike() {
        let position =
            Surakarta::parse_position("1b4/b1w3/3b1b/w3w1/2b3/1w2w1 w", &Rules::default()).unwrap();
        let image = |symmetry: Symmetry| {
            let pieces = position.setup().pieces.map(|pieces| symmetry.of(pieces));
            Surakarta::try_from(Setup { pieces, ..position.setup() }).unwrap()
        };
        let images: std::collections::HashSet<_> =
            Symmetry::all().map(|each| image(each).setup().pieces).collect();
        assert_eq!(images.len(), 8);
        assert!(Symmetry::all().all(|each| perft(&image(each), 3) == perft(&position, 3)));
    }
}
