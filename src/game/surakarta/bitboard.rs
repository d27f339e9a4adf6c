//! A set of points in one machine word.

use std::ops::{BitAnd, BitOr, Not};

use super::Square;

/// A set of points. Iterating over it yields them from a1 to f6.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

const RANK: i32 = Square::RANK_STRIDE as i32;

/// The eight steps, as differences between square indices.
pub(super) const STEPS: [i32; 8] = [RANK, RANK + 1, RANK - 1, 1, -1, -RANK, 1 - RANK, -1 - RANK];

impl Bitboard {
    /// No point.
    pub const EMPTY: Bitboard = Bitboard(0);
    /// Every point.
    pub const ALL: Bitboard = Bitboard(0x3f3f_3f3f_3f3f);

    /// Just this point.
    pub const fn of(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }

    /// Two neighbouring ranks, from `lower` up.
    pub(super) const fn two_ranks(lower: u8) -> Bitboard {
        Bitboard(0x3f3f << (lower * Square::RANK_STRIDE))
    }

    /// A point and its images under the board's eight symmetries.
    pub(super) const fn orbit(file: u8, rank: u8) -> Bitboard {
        let (files, ranks) = ([file, Square::SIDE - 1 - file], [rank, Square::SIDE - 1 - rank]);
        let (mut bits, mut corner) = (0, 0);
        while corner < 4 {
            let (file, rank) = (files[corner % 2], ranks[corner / 2]);
            bits |= Self::of(Square::at(file, rank)).0 | Self::of(Square::at(rank, file)).0;
            corner += 1;
        }
        Bitboard(bits)
    }

    /// Whether the set holds a point.
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    /// A bit for each point, eight to a rank, from a1 up.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// Bits that lie off the board are dropped.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Bitboard {
        Bitboard(bits & Self::ALL.0)
    }

    /// The number of points.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether there is no point.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Adds a point that is absent, or removes one that is present.
    #[inline]
    pub fn toggle(&mut self, square: Square) {
        self.0 ^= Self::of(square).0;
    }

    /// The point that has `rank` others before it.
    #[inline(always)]
    pub(crate) fn select(self, rank: u32) -> Square {
        Square::from_index((0..rank).fold(self.0, |bits, _| bits & bits.wrapping_sub(1)).trailing_zeros())
    }

    /// The points of `onto` that lie one of [`STEPS`] away from a point of this set.
    #[inline(always)]
    pub(super) fn step(self, by: i32, onto: Bitboard) -> Bitboard {
        Bitboard(self.0.rotate_left(by as u32) & onto.0)
    }

    /// The points of `onto` that lie in this set or next to it.
    #[inline(always)]
    pub(crate) fn spread(self, onto: Bitboard) -> Bitboard {
        let row = self.0 | self.0 << 1 | self.0 >> 1;
        Bitboard((row | row << RANK | row >> RANK) & onto.0)
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(self.0 | other.0)
    }
}

impl Not for Bitboard {
    type Output = Bitboard;

    #[inline(always)]
    fn not(self) -> Bitboard {
        Bitboard(!self.0 & Self::ALL.0)
    }
}

impl Iterator for Bitboard {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let lowest = (self.0 != 0).then(|| Square::from_index(self.0.trailing_zeros()))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
