//! A point of the board.

use std::fmt;

/// One of the 36 points, a1 to f6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Points along each edge.
    pub const SIDE: u8 = 6;
    /// Ranks are eight bits apart, so that a step off the board lands in padding instead of wrapping.
    pub(super) const RANK_STRIDE: u8 = 8;
    /// The size of a table with an entry for each [`Square::index`].
    pub(super) const INDICES: usize = 64;

    /// The point on a file and rank, each counted from 0.
    pub const fn new(file: u8, rank: u8) -> Option<Square> {
        if file < Self::SIDE && rank < Self::SIDE { Some(Self::at(file, rank)) } else { None }
    }

    pub(super) const fn at(file: u8, rank: u8) -> Square {
        Square(rank * Self::RANK_STRIDE + file)
    }

    pub(super) const fn from_index(index: u32) -> Square {
        Square(index as u8)
    }

    /// The remainder lets the compiler drop bounds checks.
    pub(super) const fn index(self) -> usize {
        self.0 as usize % Self::INDICES
    }

    /// 0 for file a.
    pub const fn file(self) -> u8 {
        self.0 % Self::RANK_STRIDE
    }

    /// 0 for rank 1.
    pub const fn rank(self) -> u8 {
        self.0 / Self::RANK_STRIDE
    }

    /// The point on the same file, as far from the top as this one is from the bottom.
    #[must_use]
    pub const fn mirrored(self) -> Square {
        Square::at(self.file(), Self::SIDE - 1 - self.rank())
    }

    /// Whether `other` is one step away.
    pub(crate) fn touches(self, other: Square) -> bool {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank())) == 1
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}
