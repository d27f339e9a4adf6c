//! Judging a position without search.

use super::{Game, Outcome, Score};

/// Estimates positions of game `G`.
pub trait Evaluator<G: Game>: Sync {
    /// The working that [`Evaluator::learned`] hands from a position to the next; `()` if there is none.
    type Memory: Clone + Default;

    /// The value of an unfinished position for the side to move.
    fn evaluate(&self, position: &G) -> Score;

    /// The same by a learned model, if there is one. `now` gets the working for this position.
    ///
    /// `before` may be the working for any position, or the default. The nearer it is, the less is to do.
    #[inline(always)]
    fn learned(&self, position: &G, _before: &Self::Memory, _now: &mut Self::Memory) -> Score {
        self.evaluate(position)
    }

    /// The result of an unfinished position under best play, if an end-game table has it.
    #[inline(always)]
    fn look_up(&self, _position: &G) -> Option<Verdict> {
        None
    }

    /// Does now what would otherwise hold up a search of a game like this one.
    fn prepare(&self, _position: &G) {}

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

/// What an end-game table says of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The result under best play.
    pub outcome: Outcome,
    /// If that is not what stalling would give: the most plies until the capture that brings it nearer.
    pub forced_within: Option<u16>,
}
