//! A move, in 15 bits.

use cozy_chess::{Piece, Square};

const SQUARE_BITS: u16 = 6;
const SQUARES: u16 = (1 << SQUARE_BITS) - 1;

/// A move of chess. Castling is kept as the king's move to its own rook, which serves Chess960 too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) u16);

impl Move {
    /// A pass. It is never legal, but annotators use it to show a threat.
    pub const NULL: Move = Move(0);
    pub(super) const IDS: usize = (Piece::King as usize) << (2 * SQUARE_BITS);

    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, promotion: Option<Piece>) -> Move {
        Move(
            from as u16
                | (to as u16) << SQUARE_BITS
                | promotion.map_or(0, |piece| piece as u16) << (2 * SQUARE_BITS),
        )
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Square {
        Square::index((self.0 & SQUARES).into())
    }

    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        Square::index((self.0 >> SQUARE_BITS & SQUARES).into())
    }

    #[inline(always)]
    pub(crate) fn promotion(self) -> Option<Piece> {
        Piece::try_index((self.0 >> (2 * SQUARE_BITS)).into()).filter(|&piece| piece != Piece::Pawn)
    }

    #[inline(always)]
    pub(super) fn unpacked(self) -> cozy_chess::Move {
        cozy_chess::Move { from: self.from(), to: self.to(), promotion: self.promotion() }
    }
}
