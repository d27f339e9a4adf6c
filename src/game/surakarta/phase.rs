//! Opening, middle game and end game, judged from the position alone.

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
        let inner = [self.on_circuit(WHITE, Circuit::Inner), self.on_circuit(BLACK, Circuit::Inner)];
        let outer = [self.on_circuit(WHITE, Circuit::Outer), self.on_circuit(BLACK, Circuit::Outer)];
        let held_outright = |[white, black]: [u32; 2]| (white == 0) != (black == 0);
        let holds = |counts: [u32; 2], side: Side| {
            counts[side.index()] >= HOLDING_ODDS * counts[(!side).index()].max(1)
        };
        let one_each =
            (holds(inner, WHITE) & holds(outer, BLACK)) | (holds(inner, BLACK) & holds(outer, WHITE));
        if (pieces <= END_GAME_PIECES) | held_outright(inner) | held_outright(outer) | one_each {
            Phase::End
        } else {
            Phase::Middle
        }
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
