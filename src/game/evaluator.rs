//! Judging a position without search.

use super::{Game, Outcome, Score};

/// Estimates positions of game `G`.
pub trait Evaluator<G: Game> {
    /// The value of an unfinished position for the side to move.
    fn evaluate(&self, position: &G) -> Score;

    /// The value of a finished game for the side to move, `ply` plies below the root.
    #[inline(always)]
    fn final_score(&self, position: &G, outcome: Outcome, ply: usize) -> Score {
        Score::of_outcome(outcome, position.side_to_move(), ply)
    }

    /// What a finished game is worth to the first side in Monte-Carlo search, from 0 to 1.
    fn reward(&self, _position: &G, outcome: Outcome) -> f64 {
        match outcome {
            Outcome::Win(side) => 1.0 - side.index() as f64,
            Outcome::Draw => 0.5,
        }
    }

    /// The parts of [`Evaluator::evaluate`], for people. Own less enemy points add up to the score.
    fn terms(&self, _position: &G) -> Vec<Term> {
        Vec::new()
    }
}

/// One named part of an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// What is being counted.
    pub name: &'static str,
    /// Points for the side to move.
    pub own: i32,
    /// Points for the other side.
    pub enemy: i32,
}
