//! Moves, and generating them.

use arrayvec::ArrayVec;

use super::bitboard::STEPS;
use super::{Circuit, Square, Surakarta};
use crate::game::{Captures, Game, Side};

/// A step or a capture. It is one move however many routes join its two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it ends up.
    pub to: Square,
}

/// Each circuit has four loops and four crossings, and each of them gives at most two captures.
pub(super) const MOST_CAPTURES: usize = 32;

impl Surakarta {
    /// The captures that `side` could make if it were to move.
    #[inline(always)]
    pub(super) fn captures_by(&self, side: Side) -> ArrayVec<Move, MOST_CAPTURES> {
        let mut captures = ArrayVec::new();
        for circuit in Circuit::BOTH {
            circuit.visit_captures(self.ring(side, circuit), self.ring(!side, circuit), |from, to| {
                let mv = Move { from, to };
                if !captures.contains(&mv) {
                    captures.push(mv);
                }
            });
        }
        captures
    }

    /// Whether `side` could capture if it were to move.
    #[inline]
    pub fn can_capture(&self, side: Side) -> bool {
        let on = |circuit: Circuit| circuit.contacts(self.ring(side, circuit), self.ring(!side, circuit));
        Circuit::BOTH.into_iter().any(|circuit| on(circuit) != (0, 0))
    }

    /// How many captures `side` could make if it were to move.
    #[inline(always)]
    pub fn count_captures(&self, side: Side) -> usize {
        self.captures_by(side).len()
    }

    /// How many steps and captures `side` could make if it were to move.
    #[inline(always)]
    pub fn mobility(&self, side: Side) -> usize {
        let (own, empty) = (self.pieces(side), self.empty());
        let mut moves = self.count_captures(side);
        for by in STEPS {
            moves += own.step(by, empty).len() as usize;
        }
        moves
    }

    #[inline(always)]
    pub(super) fn visit_steps(&self, mut visit: impl FnMut(Move)) {
        let (own, empty) = (self.pieces(self.side_to_move()), self.empty());
        for by in STEPS {
            for to in own.step(by, empty) {
                visit(Move { from: Square::from_index((to.index() as i32 - by) as u32), to });
            }
        }
    }
}

impl Captures for Surakarta {
    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.pieces(!self.side_to_move()).contains(mv.to)
    }

    #[inline(always)]
    fn visit_captures(&self, visit: impl FnMut(Move)) {
        self.captures_by(self.side_to_move()).iter().copied().for_each(visit);
    }
}
