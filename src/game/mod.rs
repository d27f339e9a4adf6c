//! What search needs to know of a game, and the games themselves.
//!
//! A game is a position type that implements [`Game`]. [`Captures`] and an [`Evaluator`] make it
//! searchable; [`Notation`] makes it readable and writable.

mod evaluator;
mod hashing;
mod history;
mod notation;
mod perft;
mod score;
mod side;
pub mod surakarta;
pub mod tree;

use std::fmt::Debug;

pub use evaluator::{Evaluator, Term};
pub(crate) use hashing::{digest, mixed};
pub use history::{EndReason, Ending, History};
pub use notation::{BadRuleTag, Notation, RuleTags};
pub use perft::perft;
pub use score::{Proof, Score};
pub use side::{Outcome, Side};

/// A position of a two-player game with perfect information.
///
/// A move is the smallest action, so the same side may move several times in a row.
pub trait Game: Clone + Debug + Send + Sync + 'static {
    /// One action.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;

    /// The game's name in flags and files.
    const NAME: &'static str;
    /// The names of [`Side::First`] and [`Side::Second`], capitalised.
    const SIDES: [&'static str; 2];
    /// How many moves search reserves room for at each ply, so that it need not allocate.
    const MOST_MOVES: usize;
    /// Every [`Game::move_id`] is below this, which is at most `u16::MAX`.
    const MOVE_IDS: usize;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// Calls `visit` with each legal move, always in the same order.
    fn visit_moves(&self, visit: impl FnMut(Self::Move));

    /// The position after a legal move.
    #[must_use]
    fn play(&self, mv: Self::Move) -> Self;

    /// The result, exactly when there is no legal move.
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of the board and the side to move.
    fn key(&self) -> u64;

    /// A small number under which search remembers a move. It only guides move ordering.
    fn move_id(mv: Self::Move) -> u16;

    /// The limits on play that goes round in circles, in games where it can.
    fn stall_clock(&self) -> Option<StallClock> {
        None
    }

    /// The result if a limit of [`Game::stall_clock`] ended the game here.
    fn stalled_outcome(&self) -> Outcome {
        Outcome::Draw
    }

    /// The number of legal moves.
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.visit_moves(|_| count += 1);
        count
    }

    /// The legal moves as a list. Search uses [`Game::visit_moves`], which does not allocate.
    fn legal_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::new();
        self.visit_moves(|mv| moves.push(mv));
        moves
    }
}

/// The moves that quiescence search follows. The defaults suit a game that has none.
pub trait Captures: Game {
    /// Whether a legal move takes a piece.
    fn is_capture(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Calls `visit` with each legal capture.
    fn visit_captures(&self, _visit: impl FnMut(Self::Move)) {}
}

/// How long a game has gone without progress, and how long it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StallClock {
    /// Plies since the last move that cannot be undone.
    pub quiet_plies: u16,
    /// The game ends after this many quiet plies.
    pub quiet_limit: Option<u16>,
    /// The game ends when a position occurs this many times.
    pub repetition_limit: Option<u16>,
}

impl StallClock {
    /// Whether the quiet limit is reached, or would be after `plies` more quiet moves.
    pub fn runs_out_within(self, plies: u16) -> bool {
        self.quiet_limit.is_some_and(|limit| self.quiet_plies.saturating_add(plies) >= limit)
    }
}
