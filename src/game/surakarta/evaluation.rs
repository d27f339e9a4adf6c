//! The hand-made evaluation: material, placement, mobility and hold on the circuits, weighted by phase.

use serde::Deserialize;

use super::phase::COUNT_ROOM;
use super::{BLACK, Bitboard, Circuit, Phase, Surakarta, WHITE};
use crate::game::{Evaluator, Game, Score, Side, Term};

/// The hand-made evaluation and its weights. A piece is worth about 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HandMade {
    /// What each kind of point is worth.
    pub placement: Placement,
    /// The weights in the opening.
    pub opening: PhaseWeights,
    /// The weights in the middle game.
    pub middle: PhaseWeights,
    /// The weights in the end game.
    pub end: PhaseWeights,
}

/// Points for a piece on each of the six kinds of point that the board's symmetries leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Placement {
    /// Like a1: on no circuit.
    pub corner: i16,
    /// Like b1: at the mouth of an inner loop.
    pub inner_edge: i16,
    /// Like c1: at the mouth of an outer loop.
    pub outer_edge: i16,
    /// Like b2: where the inner circuit crosses itself.
    pub inner_crossing: i16,
    /// Like b3: on both circuits.
    pub both_circuits: i16,
    /// Like c3: where the outer circuit crosses itself.
    pub outer_crossing: i16,
}

/// The weight of each term in one phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PhaseWeights {
    /// Points for a piece.
    pub material: i16,
    /// The percentage of [`Placement`] that counts.
    pub placement: i16,
    /// Points for each empty point that a side can step to.
    pub mobility: i16,
    /// Points for having a circuit to oneself; a share of its pieces earns that share.
    pub hold: i16,
}

impl Default for HandMade {
    fn default() -> Self {
        HandMade {
            placement: Placement {
                corner: -8,
                inner_edge: 2,
                outer_edge: 2,
                inner_crossing: 10,
                both_circuits: 12,
                outer_crossing: 10,
            },
            opening: PhaseWeights { material: 100, placement: 100, mobility: 2, hold: 20 },
            middle: PhaseWeights { material: 100, placement: 100, mobility: 2, hold: 40 },
            end: PhaseWeights { material: 100, placement: 50, mobility: 1, hold: 40 },
        }
    }
}

const TERM_NAMES: [&str; 4] = ["material", "placement", "mobility", "hold"];
const PERCENT: i32 = 100;

/// `SHARES[own][enemy]` is `own / (own + enemy)` in percent: a look-up is cheaper than a division.
static SHARES: [[u8; COUNT_ROOM]; COUNT_ROOM] = {
    let (mut shares, mut each) = ([[0; COUNT_ROOM]; COUNT_ROOM], COUNT_ROOM);
    while each < COUNT_ROOM * COUNT_ROOM {
        let (own, enemy) = (each / COUNT_ROOM, each % COUNT_ROOM);
        shares[own][enemy] = (PERCENT as usize * own / (own + enemy)) as u8;
        each += 1;
    }
    shares
};

impl Placement {
    /// The sum over a set of pieces.
    #[inline(always)]
    pub fn of(&self, pieces: Bitboard) -> i32 {
        let term = |points: Bitboard, weight: i16| (pieces & points).len() as i32 * i32::from(weight);
        term(const { Bitboard::orbit(0, 0) }, self.corner)
            + term(const { Bitboard::orbit(1, 0) }, self.inner_edge)
            + term(const { Bitboard::orbit(2, 0) }, self.outer_edge)
            + term(const { Bitboard::orbit(1, 1) }, self.inner_crossing)
            + term(const { Bitboard::orbit(1, 2) }, self.both_circuits)
            + term(const { Bitboard::orbit(2, 2) }, self.outer_crossing)
    }
}

impl HandMade {
    #[inline(always)]
    fn weights(&self, position: &Surakarta) -> &PhaseWeights {
        match position.phase() {
            Phase::Opening => &self.opening,
            Phase::Middle => &self.middle,
            Phase::End => &self.end,
        }
    }

    /// One side's points, in the order of [`TERM_NAMES`].
    #[inline(always)]
    fn points(&self, position: &Surakarta, side: Side, weights: &PhaseWeights) -> [i32; 4] {
        let pieces = position.pieces(side);
        let mut hold = 0;
        for circuit in Circuit::BOTH {
            let (own, enemy) = (position.on_circuit(side, circuit), position.on_circuit(!side, circuit));
            hold += i32::from(SHARES[own as usize % COUNT_ROOM][enemy as usize % COUNT_ROOM]);
        }
        [
            pieces.len() as i32 * i32::from(weights.material),
            self.placement.of(pieces).saturating_mul(weights.placement.into()) / PERCENT,
            pieces.spread(position.empty()).len() as i32 * i32::from(weights.mobility),
            hold * i32::from(weights.hold) / PERCENT,
        ]
    }
}

impl Evaluator<Surakarta> for HandMade {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &Surakarta) -> Score {
        // By colour and not by turn, so that the counts made for the phase serve again.
        let weights = self.weights(position);
        let white: i32 = self.points(position, WHITE, weights).iter().sum();
        let black: i32 = self.points(position, BLACK, weights).iter().sum();
        Score::estimate(white - black).flipped_if(position.side_to_move() == BLACK)
    }

    fn terms(&self, position: &Surakarta) -> Vec<Term> {
        let (side, weights) = (position.side_to_move(), self.weights(position));
        let (own, enemy) = (self.points(position, side, weights), self.points(position, !side, weights));
        (0..TERM_NAMES.len()).map(|i| Term { name: TERM_NAMES[i], own: own[i], enemy: enemy[i] }).collect()
    }
}
