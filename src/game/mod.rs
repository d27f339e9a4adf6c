//! What search needs to know of a game, and the games themselves.
//!
//! A game is a position type that implements [`Game`]. [`Captures`] and an [`Evaluator`] make it
//! searchable; [`Notation`] makes it readable and writable.

pub mod chess;
pub mod connect4;
pub mod connect6;
mod evaluator;
pub(crate) mod grid;
mod hashing;
mod history;
mod legend;
mod mirrors;
pub mod nim;
pub mod nogo;
mod notation;
mod perft;
mod rows;
mod score;
mod select;
mod side;
pub mod surakarta;
pub mod tictactoe;
pub mod tree;
pub mod tubstap;

use std::fmt::Debug;

pub use evaluator::{Evaluator, Gist, Sieve, Term, Verdict};
pub use grid::BoardError;
pub(crate) use hashing::{digest, digest_after, mixed};
pub use history::{EndReason, Ending, History};
pub(crate) use legend::{Legend, Meaning};
pub(crate) use mirrors::{Likeness, Mirrors};
pub use notation::{BadRuleTag, NoRules, Notation, RuleTags};
pub(crate) use perft::count_moves;
pub use perft::perft;
pub use score::{Ground, Proof, Score};
pub use side::{Outcome, Side};

pub use crate::text::sealed::SealError;

/// Every [`Game::continuation_id`] is below this.
pub const CONTINUATION_IDS: usize = 384;
/// How many [`Game::structure_keys`] a position has.
pub const STRUCTURES: usize = 3;
/// Multiplying by this mixes every bit of a word into the high ones.
pub(crate) const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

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
    /// No position has more legal moves than this, which is below 16,384. Search reserves room for them.
    const MOST_MOVES: usize;
    /// Every [`Game::move_id`] is below this, which is at most `u16::MAX`.
    const MOVE_IDS: usize;

    /// Whether a turn is two moves whose order is of no matter. Search then tries each pair once, takes its
    /// moves from [`Evaluator::shortlist`], and counts depth in turns.
    const PAIRS: bool = false;

    /// Whether a turn is many moves, whose order matters. Monte-Carlo search then plans a whole turn at once.
    const LONG_TURNS: bool = false;

    /// Whether every game is won by one side, and no position can come twice. A result is then a plain yes or no,
    /// which is much quicker to prove than a score.
    const DECISIVE: bool = false;
    /// Whether a network can evaluate it, through [`Evaluator::learned`].
    const HAS_NETWORK: bool = false;
    /// Whether alpha-beta is compiled once for all observers, and not a second time for those that watch no nodes.
    /// That suits a game in which a smaller program is worth more than a few percent of its speed.
    const COMPACT: bool = false;
    /// What starts the count of [`StallClock::quiet_plies`] afresh, in a few words.
    const PROGRESS: &'static str = "a capture";

    /// [`Game::SIDES`], for code that has a position and not its type.
    #[doc(hidden)]
    fn sides(&self) -> [&'static str; 2] {
        Self::SIDES
    }

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// Whether the side to move has already made a move in this turn.
    fn is_mid_turn(&self) -> bool {
        false
    }

    /// In a game of [`Game::LONG_TURNS`]: the most moves that this turn has left.
    fn moves_left(&self) -> usize {
        1
    }

    /// Those of some legal moves from here that belong to this turn.
    fn turn_in<'a>(&self, moves: &'a [Self::Move]) -> &'a [Self::Move] {
        let mut position = self.clone();
        let ends_turn = |&mv: &Self::Move| {
            position = position.play(mv);
            !position.is_mid_turn()
        };
        &moves[..moves.iter().position(ends_turn).map_or(moves.len(), |last| last + 1)]
    }

    /// Calls `visit` with each legal move, always in the same order.
    fn visit_moves(&self, visit: impl FnMut(Self::Move));

    /// The position after a legal move.
    #[must_use]
    fn play(&self, mv: Self::Move) -> Self;

    /// Makes a legal move in place, which saves copying a large position.
    #[inline(always)]
    fn apply(&mut self, mv: Self::Move) {
        *self = self.play(mv);
    }

    /// The legal move that does here what `mv` did in a similar position, if there is one.
    fn again(&self, mv: Self::Move) -> Option<Self::Move> {
        self.legal_moves().contains(&mv).then_some(mv)
    }

    /// The result, exactly when there is no legal move.
    fn outcome(&self) -> Option<Outcome>;

    /// Why a game has ended with that [`Game::outcome`], in a few words.
    fn why_over(_outcome: Outcome) -> &'static str {
        "a side has no piece or no move"
    }

    /// Whether the side to move must answer a threat that no evaluation could weigh, as a king in check must.
    /// Search then does not stand pat, pass, prune or reduce.
    #[inline(always)]
    fn is_in_check(&self) -> bool {
        false
    }

    /// Whether the game is drawn though there are legal moves, since none of them can ever lead to a win.
    #[inline(always)]
    #[doc(alias = "insufficient material")]
    fn is_dead(&self) -> bool {
        false
    }

    /// The most plies that the game can still last, if every move makes that one fewer and it is under 127. Such a
    /// game is solved exactly, with [`Evaluator::sift`].
    #[inline(always)]
    fn plies_left(&self) -> Option<u8> {
        None
    }

    /// A hash of the board and the side to move.
    fn key(&self) -> u64;

    /// A small number under which search remembers a move. It only guides move ordering.
    fn move_id(mv: Self::Move) -> u16;

    /// A coarser number, under which search remembers what follows a legal move: in chess, its piece and its target.
    #[inline(always)]
    fn continuation_id(&self, mv: Self::Move) -> u16 {
        Self::move_id(mv) % CONTINUATION_IDS as u16
    }

    /// Keys of parts of the position that change slowly, such as the pawns in chess. Their high bits must be well mixed.
    #[inline(always)]
    fn structure_keys(&self) -> [u64; STRUCTURES] {
        [0; STRUCTURES]
    }

    /// A legal move with this [`Game::move_id`].
    fn move_with_id(&self, id: u16) -> Option<Self::Move> {
        let mut found = None;
        self.visit_moves(|mv| found = found.or((Self::move_id(mv) == id).then_some(mv)));
        found
    }

    /// The position with the other side to move, if having to move is seldom a burden here.
    ///
    /// Null-move pruning assumes that some move is at least as good as this pass.
    fn pass(&self) -> Option<Self> {
        None
    }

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
    /// Whether a legal move takes a piece, or wins as much in another way, as making a queen does.
    fn is_capture(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Calls `visit` with each legal capture.
    fn visit_captures(&self, _visit: impl FnMut(Self::Move)) {}

    /// Calls `visit` with each legal move that is no capture.
    fn visit_quiets(&self, mut visit: impl FnMut(Self::Move)) {
        self.visit_moves(|mv| {
            if !self.is_capture(mv) {
                visit(mv);
            }
        });
    }

    /// The points that a capture gains once both sides have recaptured for as long as it pays.
    fn exchange(&self, _capture: Self::Move) -> i32 {
        0
    }

    /// Where pieces differ in value: the points by which [`Captures::exchange`] falls below 0, if it does.
    #[inline(always)]
    fn exchange_loss(&self, _capture: Self::Move) -> Option<i32> {
        None
    }

    /// Where pieces differ in value: captures with a higher rank are tried first.
    #[inline(always)]
    #[doc(alias = "MVV-LVA")]
    fn capture_rank(&self, _capture: Self::Move) -> u8 {
        0
    }

    /// Whether `capture` takes the piece that `earlier` has just moved.
    fn takes_back(_capture: Self::Move, _earlier: Self::Move) -> bool {
        false
    }

    /// A legal move for a playout, with the same chance for each or, if it is `guided`, for each of the most
    /// urgent kind: by default, captures. `below(n)` draws a number under `n`. The game must not be over.
    fn random_move(&self, guided: bool, mut below: impl FnMut(u32) -> u32) -> Self::Move {
        let mut moves = self.legal_moves();
        if guided && moves.iter().any(|&mv| self.is_capture(mv)) {
            moves.retain(|&mv| self.is_capture(mv));
        }
        moves[below(moves.len() as u32) as usize]
    }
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
