//! The position: where the pieces stand, and how a move changes that.

use std::cmp::Ordering;
use std::num::NonZeroU16;

use super::circuit::{Rings, SLOTS};
use super::{BLACK, Bitboard, Move, PIECES, PositionError, Rules, Square, Stalled, WHITE, zobrist};
use crate::game::{Captures, Game, Outcome, SPREAD, STRUCTURES, Side, StallClock};

/// A side with fewer pieces may have no harmless move to wait with.
const LEAST_PIECES_TO_PASS: u32 = 3;

/// An unchecked description of a position. [`Surakarta::try_from`] validates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// White's pieces, then Black's.
    pub pieces: [Bitboard; 2],
    /// Whose turn it is.
    pub side_to_move: Side,
    /// Plies since the last capture.
    pub quiet_plies: u16,
    /// Counts from 1 and rises after Black's move. Many sources leave it out.
    pub move_number: Option<NonZeroU16>,
    /// The ending settings.
    pub rules: Rules,
}

/// The start of a game.
impl Default for Setup {
    fn default() -> Self {
        Setup {
            pieces: [Bitboard::two_ranks(0), Bitboard::two_ranks(4)],
            side_to_move: WHITE,
            quiet_plies: 0,
            move_number: Some(NonZeroU16::MIN),
            rules: Rules::default(),
        }
    }
}

/// A valid Surakarta position. The default is the start of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surakarta {
    setup: Setup,
    /// The pieces again, by side, in the layout that finds captures.
    rings: [Rings; 2],
    key: u64,
}

impl TryFrom<Setup> for Surakarta {
    type Error = PositionError;

    fn try_from(setup: Setup) -> Result<Self, PositionError> {
        let [white, black] = setup.pieces;
        if let Some(square) = (white & black).next() {
            return Err(PositionError::SharedPoint(square));
        }
        if (white | black).is_empty() {
            return Err(PositionError::NoPieces);
        }
        match Side::BOTH.into_iter().find(|side| setup.pieces[side.index()].len() > PIECES) {
            Some(side) => Err(PositionError::TooManyPieces(side, setup.pieces[side.index()].len())),
            None => Ok(Self::from_valid(setup)),
        }
    }
}

impl Default for Surakarta {
    fn default() -> Self {
        Self::from_valid(Setup::default())
    }
}

impl Surakarta {
    pub(crate) fn from_valid(setup: Setup) -> Self {
        let mut position = Surakarta {
            setup: Setup { pieces: [Bitboard::EMPTY; 2], ..setup },
            rings: [0; 2],
            key: if setup.side_to_move == BLACK { zobrist::BLACK_TO_MOVE } else { 0 },
        };
        for side in Side::BOTH {
            setup.pieces[side.index()].for_each(|square| position.toggle(side, square));
        }
        position
    }

    /// The only way that pieces change, so that the bitboards, the rings and the key cannot drift apart.
    #[inline(always)]
    fn toggle(&mut self, side: Side, square: Square) {
        self.setup.pieces[side.index()].toggle(square);
        self.rings[side.index()] ^= SLOTS[square.index()];
        self.key ^= zobrist::piece(side, square);
    }

    /// The position as plain data.
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// Where a side's pieces stand.
    #[inline(always)]
    pub fn pieces(&self, side: Side) -> Bitboard {
        self.setup.pieces[side.index()]
    }

    /// The points with no piece.
    #[inline(always)]
    pub fn empty(&self) -> Bitboard {
        !(self.pieces(WHITE) | self.pieces(BLACK))
    }

    /// Whose piece stands on a point.
    pub fn side_at(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces(side).contains(square))
    }

    #[inline(always)]
    pub(super) fn rings(&self, side: Side) -> Rings {
        self.rings[side.index()]
    }

    #[inline(always)]
    pub(super) fn is_wiped_out(&self) -> bool {
        self.pieces(WHITE).is_empty() || self.pieces(BLACK).is_empty()
    }

    /// The result if the side with more pieces wins.
    #[inline(always)]
    pub(crate) fn outcome_by_count(&self) -> Outcome {
        match self.pieces(WHITE).len().cmp(&self.pieces(BLACK).len()) {
            Ordering::Greater => Outcome::Win(WHITE),
            Ordering::Less => Outcome::Win(BLACK),
            Ordering::Equal => Outcome::Draw,
        }
    }
}

impl Game for Surakarta {
    type Move = Move;

    const NAME: &'static str = "surakarta";
    const SIDES: [&'static str; 2] = ["White", "Black"];
    const MOST_MOVES: usize = 8 * PIECES as usize + super::moves::MOST_CAPTURES;
    const MOVE_IDS: usize = Square::INDICES * Square::INDICES;
    const HAS_NETWORK: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.setup.side_to_move
    }

    #[inline(always)]
    fn visit_moves(&self, mut visit: impl FnMut(Move)) {
        if !self.is_wiped_out() {
            self.visit_captures(&mut visit);
            self.visit_steps(visit);
        }
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        if self.is_wiped_out() { 0 } else { self.mobility(self.side_to_move()) }
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Self {
        let mover = self.side_to_move();
        let mut next = *self;
        next.setup.quiet_plies = self.setup.quiet_plies.saturating_add(1);
        if self.pieces(!mover).contains(mv.to) {
            next.toggle(!mover, mv.to);
            next.setup.quiet_plies = 0;
        }
        next.toggle(mover, mv.from);
        next.toggle(mover, mv.to);
        next.setup.side_to_move = !mover;
        next.key ^= zobrist::BLACK_TO_MOVE;
        next.setup.move_number =
            self.setup.move_number.map(|number| number.saturating_add(mover.index() as u16));
        next
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let side = self.side_to_move();
        let is_stuck = self.pieces(side).spread(self.empty()).is_empty() && !self.can_capture(side);
        if self.is_wiped_out() || is_stuck { Some(self.outcome_by_count()) } else { None }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    fn move_id(mv: Move) -> u16 {
        (mv.from.index() * Square::INDICES + mv.to.index()) as u16
    }

    #[inline(always)]
    fn move_with_id(&self, id: u16) -> Option<Move> {
        let mv = Move::with_id(id);
        self.allows(mv).then_some(mv)
    }

    #[inline(always)]
    fn continuation_id(&self, mv: Move) -> u16 {
        mv.step_number() as u16
    }

    /// Each circuit's pieces, and the number of pieces that each side has on each.
    #[inline(always)]
    fn structure_keys(&self) -> [u64; STRUCTURES] {
        let [white, black] = self.rings;
        let (inner, outer) = (white << 32 | black & u64::from(u32::MAX), white >> 32 | black >> 32 << 32);
        let mut census = 0;
        for half in [inner, inner >> 32, outer, outer >> 32] {
            census = census << 5 | u64::from((half as u32).count_ones());
        }
        [inner.wrapping_mul(SPREAD), outer.wrapping_mul(SPREAD), census.wrapping_mul(SPREAD)]
    }

    #[inline(always)]
    fn pass(&self) -> Option<Self> {
        let side = self.side_to_move();
        let setup = Setup { side_to_move: !side, ..self.setup };
        (self.pieces(side).len() >= LEAST_PIECES_TO_PASS).then_some(Surakarta {
            setup,
            key: self.key ^ zobrist::BLACK_TO_MOVE,
            ..*self
        })
    }

    #[inline(always)]
    fn stall_clock(&self) -> Option<StallClock> {
        let Setup { quiet_plies, rules, .. } = self.setup;
        let limit = |count: u16| (count > 0).then_some(count);
        Some(StallClock {
            quiet_plies,
            quiet_limit: limit(rules.quiet_plies),
            repetition_limit: limit(rules.repetitions.into()),
        })
    }

    #[inline(always)]
    fn stalled_outcome(&self) -> Outcome {
        match self.setup.rules.stalled {
            Stalled::Count => self.outcome_by_count(),
            Stalled::Draw => Outcome::Draw,
        }
    }
}
