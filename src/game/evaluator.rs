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

    /// The policy head of a learned model. It rates each quiet move of a position by the logarithm of the odds that
    /// it is the best, in 256ths, with 0 for a usual move.
    #[inline(always)]
    fn head(&self, _position: &G) -> impl Fn(G::Move) -> i32 {
        |_| 0
    }

    /// The result of an unfinished position under best play, if an end-game table has it.
    #[inline(always)]
    fn look_up(&self, _position: &G) -> Option<Verdict> {
        None
    }

    /// For a game of [`Game::PAIRS`]: adds to the empty `list` the moves that are worth searching, best
    /// first. Returns how many of them, from the first on, may start a turn; the others only end one.
    fn shortlist(&self, position: &G, _sieve: Sieve, list: &mut Vec<G::Move>) -> usize {
        position.visit_moves(|mv| list.push(mv));
        list.len()
    }

    /// Every legal move with the figure that [`Evaluator::shortlist`] ranks it by, best first; none if it ranks none.
    fn promise(&self, _position: &G) -> Vec<(G::Move, i32)> {
        Vec::new()
    }

    /// How good a legal move looks, from 0 to 1. `possibility` is its win rate in playouts less the mean of all
    /// moves', if it has had any.
    fn rating(&self, _position: &G, _mv: G::Move, _possibility: Option<f64>) -> f64 {
        0.5
    }

    /// For a game of [`Game::LONG_TURNS`], in which this and [`Evaluator::evaluate`] also value a finished game:
    /// what a simulation of [`Evaluator::keen_move`]s has brought the side to move.
    fn outlook(&self, position: &G) -> Score {
        self.evaluate(position)
    }

    /// A move by a simple rule, for a piece that has no capture to make. The game must not be over.
    fn steady_move(&self, position: &G) -> G::Move {
        position.legal_moves()[0]
    }

    /// A move that looks good at a glance, and not always the same one. `below(n)` draws a number under `n`.
    fn keen_move(&self, position: &G, _below: impl FnMut(u32) -> u32) -> G::Move {
        self.steady_move(position)
    }

    /// Looks through at most `effort` positions for a win that the side to move can force against every
    /// defence. If it finds one, it gives `line` the moves to the end of the game.
    fn prove(&self, _position: &G, _effort: u32, _line: &mut dyn FnMut(G::Move)) -> bool {
        false
    }

    /// For a game of [`Game::PAIRS`]: whether every turn of the side to move loses. Those that [`Evaluator::prove`]
    /// does not beat with this `effort` are put to `is_beaten`. It may answer no because they are too many.
    fn defences(
        &self,
        _position: &G,
        _effort: u32,
        _is_beaten: &mut dyn FnMut([G::Move; 2]) -> bool,
    ) -> bool {
        false
    }

    /// For a game with [`Game::plies_left`], or a decisive one: calls `keep` with moves among which is a best one, each with a figure.
    /// In the former, those with higher figures are tried first.
    fn sift(&self, position: &G, mut keep: impl FnMut(G::Move, i32)) {
        position.visit_moves(|mv| keep(mv, 0));
    }

    /// For a game that is [`Game::DECISIVE`]: what its solver needs to know of a position, which may be over.
    #[inline(always)]
    fn gist(&self, position: &G) -> Gist {
        let open = || Gist::Open { key: position.key(), promise: self.evaluate(position).points() };
        position.outcome().map_or_else(open, Gist::Decided)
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

/// What [`Evaluator::shortlist`] is to let through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "candidate filter")]
pub struct Sieve {
    /// How many of the best-ranked moves; none for all.
    pub width: Option<usize>,
    /// Whether a move that wins, or that stops a win, is listed whatever its rank. Those that lose at once may then be left out.
    pub keeps_forced: bool,
}

/// What a solver needs to know of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gist {
    /// Its result under best play is plain without a search.
    Decided(Outcome),
    /// It must be searched.
    Open {
        /// Positions may share it if their sides to move have the same result.
        key: u64,
        /// The higher, the likelier the side to move is to win, or the harder to prove that it loses.
        promise: i32,
    },
}
