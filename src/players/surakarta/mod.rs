//! Surakarta's features for the depth policies.

use super::Playable;
use crate::game::surakarta::{HandMade, PIECES, Phase, Surakarta};
use crate::game::{Game, Notation};
use crate::search::depth::{Features, MoveNumber};

/// The moves of a side that go by for each piece taken, when a move number must be guessed.
const MOVES_PER_CAPTURE: u32 = 2;
/// Evaluation points to a piece, the unit of military strength.
const PIECE: f64 = 100.0;
/// A side's moves once its pieces have spread out: this many for each piece, up to the most.
const TYPICAL_MOVES_PER_PIECE: f64 = 5.0;
const MOST_TYPICAL_MOVES: f64 = 30.0;

impl Playable for Surakarta {
    type Evaluator = HandMade;

    const DEPTH_MODEL: &'static str = include_str!("depth.fml");
    const DEPTH_INPUTS: &'static [&'static str] =
        &["pieces", "own", "enemy", "placement", "phase", "captures"];

    fn features(&self, evaluator: &HandMade) -> Features {
        let side = self.side_to_move();
        let (own, enemy) = (self.pieces(side), self.pieces(!side));
        let taken = 2 * PIECES - own.len() - enemy.len();
        let values = [
            f64::from(own.len() + enemy.len()),
            f64::from(own.len()),
            f64::from(enemy.len()),
            f64::from(evaluator.placement.of(own) - evaluator.placement.of(enemy)) / PIECE,
            self.stage(),
            (self.count_captures(side) + self.count_captures(!side)) as f64,
        ];
        // Deep in the tree the pieces have moved, so today's mobility is only half the story.
        let expected_moves = |side| {
            let typical =
                (TYPICAL_MOVES_PER_PIECE * f64::from(self.pieces(side).len())).min(MOST_TYPICAL_MOVES);
            (self.mobility(side) as f64 + typical) / 2.0
        };
        Features {
            phase: match self.phase() {
                Phase::Opening => "opening",
                Phase::Middle => "middle",
                Phase::End => "end",
            },
            move_number: self
                .move_number()
                .map_or(MoveNumber::Estimated(1 + MOVES_PER_CAPTURE * taken), MoveNumber::Known),
            taken,
            branching: (expected_moves(side) * expected_moves(!side)).sqrt(),
            inputs: Self::DEPTH_INPUTS.iter().copied().zip(values).collect(),
        }
    }
}
