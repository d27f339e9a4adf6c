//! Opening, middle game and end game, judged from the position alone.

use std::hint::select_unpredictable;

use super::{BLACK, Bitboard, Circuit, PIECES, Surakarta, WHITE};
use crate::game::Side;

/// The three phases of Qiu et al. (2012).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// No piece has been taken and no capture is on offer.
    Opening,
    /// The circuits are being fought over.
    Middle,
    /// Each side holds a circuit, one side holds one outright, or few pieces are left.
    End,
}

/// With this many pieces or fewer it is an end game, however they share the circuits.
const END_GAME_PIECES: u32 = 6;
/// A side holds a circuit when it has this many pieces on it for each of the enemy's.
const HOLDING_ODDS: u32 = 3;
/// The opening is complete once this many pieces have left their two home ranks.
const DEVELOPED_PIECES: u32 = 8;
/// How far [`Surakarta::stage`] may stray from a phase's own number; below a half, so it rounds back.
const STAGE_DRIFT: f64 = 0.45;

/// Room for every count of a side's pieces, so that a remainder can stand in for a bounds check.
pub(super) const COUNT_ROOM: usize = (PIECES as usize + 1).next_power_of_two();

const WHITE_HOLDS: u8 = 1;
const BLACK_HOLDS: u8 = 2;
const BOTH_HOLD: u8 = WHITE_HOLDS | BLACK_HOLDS;

/// Who holds a circuit, by White's pieces on it and Black's. One that is held outright counts as held by both,
/// since that too makes an end game.
static HOLDERS: [[u8; COUNT_ROOM]; COUNT_ROOM] = {
    let (mut holders, mut each) = ([[0; COUNT_ROOM]; COUNT_ROOM], 1);
    while each < COUNT_ROOM * COUNT_ROOM {
        holders[each / COUNT_ROOM][each % COUNT_ROOM] =
            match ((each / COUNT_ROOM) as u32, (each % COUNT_ROOM) as u32) {
                (0, _) | (_, 0) => BOTH_HOLD,
                (white, black) if white >= HOLDING_ODDS * black => WHITE_HOLDS,
                (white, black) if black >= HOLDING_ODDS * white => BLACK_HOLDS,
                _ => 0,
            };
        each += 1;
    }
    holders
};

impl Surakarta {
    /// How many pieces `side` has on a circuit.
    #[inline(always)]
    pub(crate) fn on_circuit(&self, side: Side, circuit: Circuit) -> u32 {
        let points = match circuit {
            Circuit::Inner => const { [Bitboard::orbit(1, 0), Bitboard::orbit(1, 1), Bitboard::orbit(1, 2)] },
            Circuit::Outer => const { [Bitboard::orbit(2, 0), Bitboard::orbit(2, 1), Bitboard::orbit(2, 2)] },
        };
        (self.pieces(side) & (points[0] | points[1] | points[2])).len()
    }

    /// The phase of the game.
    #[inline(always)]
    pub fn phase(&self) -> Phase {
        let pieces = (self.pieces(WHITE) | self.pieces(BLACK)).len();
        if pieces == 2 * PIECES && !self.can_capture(WHITE) && !self.can_capture(BLACK) {
            return Phase::Opening;
        }
        let holders = self.holders(Circuit::Inner) | self.holders(Circuit::Outer);
        select_unpredictable((pieces <= END_GAME_PIECES) | (holders == BOTH_HOLD), Phase::End, Phase::Middle)
    }

    #[inline(always)]
    fn holders(&self, circuit: Circuit) -> u8 {
        let count = |side| self.on_circuit(side, circuit) as usize % COUNT_ROOM;
        HOLDERS[count(WHITE)][count(BLACK)]
    }

    /// The phase as a number that fuzzy sets can grade: near 0 in the opening, 1 in the middle game and 2
    /// in the end game, and nearer the neighbouring phase the more the position resembles it.
    pub(crate) fn stage(&self) -> f64 {
        let taken = f64::from(2 * PIECES - (!self.empty()).len()) / f64::from(2 * PIECES);
        match self.phase() {
            Phase::Opening => {
                let developed = (!self.empty() & Bitboard::two_ranks(2)).len().min(DEVELOPED_PIECES);
                STAGE_DRIFT * f64::from(developed) / f64::from(DEVELOPED_PIECES)
            }
            Phase::Middle => {
                1.0 + STAGE_DRIFT * Circuit::BOTH.map(|c| self.imbalance(c)).into_iter().fold(0.0, f64::max)
            }
            Phase::End => 2.0 - STAGE_DRIFT * (1.0 - taken),
        }
    }

    /// 0 for a circuit that is shared evenly, 1 for one that is held outright.
    fn imbalance(&self, circuit: Circuit) -> f64 {
        let (white, black) = (self.on_circuit(WHITE, circuit), self.on_circuit(BLACK, circuit));
        f64::from(white.abs_diff(black)) / f64::from((white + black).max(1))
    }
}
