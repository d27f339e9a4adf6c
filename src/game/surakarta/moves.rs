//! Moves, and generating them.

use arrayvec::ArrayVec;

use super::bitboard::STEPS;
use super::circuit::Contacts;
use super::{Bitboard, PIECE_POINTS, Square, Surakarta};
use crate::game::{Captures, Game, Side};

/// A step or a capture. It is one move however many routes join its two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it ends up.
    pub to: Square,
}

impl Move {
    /// Every [`Move::step_number`] is below this.
    pub(crate) const STEPS: usize = Self::TARGETS * STEPS.len();
    const TARGETS: usize = (Square::SIDE * Square::RANK_STRIDE) as usize;

    /// The move with a [`Game::move_id`], legal or not.
    #[inline(always)]
    pub(crate) fn with_id(id: u16) -> Move {
        let square = |index: usize| Square::from_index((index % Square::INDICES) as u32);
        Move { from: square(usize::from(id) / Square::INDICES), to: square(id.into()) }
    }

    /// A number for its target and its direction. A capture shares one with some step onto its target.
    #[inline(always)]
    pub(crate) fn step_number(self) -> usize {
        const DIRECTIONS: [u8; 32] = {
            let (mut directions, mut direction) = ([0; 32], 0);
            while direction < STEPS.len() {
                directions[STEPS[direction].rem_euclid(32) as usize] = direction as u8;
                direction += 1;
            }
            directions
        };
        let by = self.to.index().wrapping_sub(self.from.index()) % DIRECTIONS.len();
        self.to.index() * STEPS.len() + usize::from(DIRECTIONS[by])
    }

    #[inline(always)]
    fn step(by: i32, to: Square) -> Move {
        Move { from: Square::from_index((to.index() as i32 - by) as u32), to }
    }
}

/// Each circuit has four loops and four crossings, and each of them gives at most two captures.
pub(super) const MOST_CAPTURES: usize = 32;

impl Surakarta {
    #[inline(always)]
    pub(super) fn contacts(&self, side: Side) -> Contacts {
        Contacts::of(self.rings(side), self.rings(!side))
    }

    /// The captures that `side` could make if it were to move.
    #[inline(always)]
    pub(super) fn captures_by(&self, side: Side) -> ArrayVec<Move, MOST_CAPTURES> {
        let mut captures = ArrayVec::new();
        self.visit_captures_by(side, &mut captures, |_| {});
        captures
    }

    /// The same, calling `visit` with each as it is found.
    #[inline(always)]
    fn visit_captures_by(
        &self,
        side: Side,
        captures: &mut ArrayVec<Move, MOST_CAPTURES>,
        mut visit: impl FnMut(Move),
    ) {
        let mut ends = Bitboard::EMPTY;
        self.contacts(side).visit(
            #[inline(always)]
            |from, to| {
                // Several routes make one move. The list is searched only if both its ends have come up before.
                let (mv, its_ends) = (Move { from, to }, Bitboard::of(from) | Bitboard::of(to));
                if ends & its_ends != its_ends || captures.iter().all(|&other| other != mv) {
                    ends = ends | its_ends;
                    captures.push(mv);
                    visit(mv);
                }
            },
        );
    }

    /// Whether `side` could capture if it were to move.
    #[inline(always)]
    pub fn can_capture(&self, side: Side) -> bool {
        !self.contacts(side).is_empty()
    }

    /// How many captures `side` could make if it were to move.
    #[inline(always)]
    pub(crate) fn count_captures(&self, side: Side) -> usize {
        self.captures_by(side).len()
    }

    /// How many steps and captures `side` could make if it were to move.
    #[inline(always)]
    pub(crate) fn mobility(&self, side: Side) -> usize {
        let (own, empty) = (self.pieces(side), self.empty());
        let mut moves = self.count_captures(side);
        for by in STEPS {
            moves += own.step(by, empty).len() as usize;
        }
        moves
    }

    /// Whether a move is legal.
    #[inline(always)]
    pub(super) fn allows(&self, mv: Move) -> bool {
        let side = self.side_to_move();
        let is_step = Bitboard::of(mv.from).spread(self.empty()).contains(mv.to);
        self.pieces(side).contains(mv.from)
            && !self.is_wiped_out()
            && (is_step || self.is_capture(mv) && self.captures_by(side).contains(&mv))
    }

    /// Draws a move by its number, without listing the steps.
    #[inline(always)]
    fn draw_move(&self, guided: bool, mut below: impl FnMut(u32) -> u32) -> Move {
        let side = self.side_to_move();
        let captures = self.captures_by(side);
        if guided && !captures.is_empty() {
            return captures[below(captures.len() as u32) as usize];
        }
        let (own, empty) = (self.pieces(side), self.empty());
        let (mut before, mut steps) = ([0; STEPS.len()], 0);
        for (before, by) in before.iter_mut().zip(STEPS) {
            *before = steps;
            steps += own.step(by, empty).len();
        }
        let number = below(steps + captures.len() as u32);
        if number >= steps {
            return captures[(number - steps) as usize];
        }
        let direction = before.iter().filter(|&&before| before <= number).count() - 1;
        let by = STEPS[direction];
        Move::step(by, own.step(by, empty).select(number - before[direction]))
    }

    #[inline(always)]
    pub(super) fn visit_steps(&self, mut visit: impl FnMut(Move)) {
        let (own, empty) = (self.pieces(self.side_to_move()), self.empty());
        for by in STEPS {
            for to in own.step(by, empty) {
                visit(Move::step(by, to));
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
        self.visit_captures_by(self.side_to_move(), &mut ArrayVec::new(), visit);
    }

    #[inline(always)]
    fn visit_quiets(&self, visit: impl FnMut(Move)) {
        if !self.is_wiped_out() {
            self.visit_steps(visit);
        }
    }

    #[inline(always)]
    fn exchange(&self, capture: Move) -> i32 {
        if self.wins_exchange(capture) { PIECE_POINTS } else { 0 }
    }

    #[inline(always)]
    fn takes_back(capture: Move, earlier: Move) -> bool {
        capture.to == earlier.to
    }

    #[inline(always)]
    fn random_move(&self, guided: bool, below: impl FnMut(u32) -> u32) -> Move {
        self.draw_move(guided, below)
    }
}
