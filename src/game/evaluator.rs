//! Judging a position without search.

use super::{Game, Score};

/// Estimates positions of game `G`.
pub trait Evaluator<G: Game> {
    /// The value of an unfinished position for the side to move.
    fn evaluate(&self, position: &G) -> Score;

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
