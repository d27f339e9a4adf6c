//! How a search tells the outside what it is doing. It never prints.

use std::time::Duration;

use super::depth::Pass;
use super::{Candidate, Entry, Line, Priority, Samples, Window};
use crate::game::{Game, Score};

/// Watches a search. `()` is the observer that does nothing.
///
/// An observer can stop a search, but cannot change the nodes that it visits.
pub trait Observer<G: Game> {
    /// Told each thing that the search does at `position`, `ply` plies below the root.
    #[inline(always)]
    fn observe(&mut self, _position: &G, _ply: usize, _event: Event<'_, G::Move>) {}

    /// Whether it wants every event. If not, it is told only of iterations and lines, and the search runs
    /// faster.
    fn watches_nodes(&self) -> bool {
        true
    }

    /// Whether those include [`Event::Weighed`]. It is most of UCT's events, and telling it slows UCT by a fifth.
    fn watches_weighing(&self) -> bool {
        true
    }

    /// Called every thousand nodes or so, to report progress and to ask whether to go on.
    #[inline(always)]
    fn pulse(&mut self, _progress: Progress) -> Pulse {
        Pulse::Go
    }
}

impl<G: Game> Observer<G> for () {
    fn watches_nodes(&self) -> bool {
        false
    }
}

/// Any observer, as a search holds it, so that a search is not compiled once for each kind of observer. Without
/// `NODES`, all that tells of nodes is compiled out.
pub(super) struct Audience<'a, G, const NODES: bool> {
    observer: &'a mut dyn Observer<G>,
    watches_nodes: bool,
}

impl<'a, G: Game, const NODES: bool> Audience<'a, G, NODES> {
    pub fn new(observer: &'a mut dyn Observer<G>) -> Self {
        Audience { watches_nodes: observer.watches_nodes(), observer }
    }
}

impl<G: Game, const NODES: bool> Observer<G> for Audience<'_, G, NODES> {
    #[inline(always)]
    fn observe(&mut self, position: &G, ply: usize, event: Event<'_, G::Move>) {
        if self.watches_nodes()
            || matches!(
                event,
                Event::IterationStarted { .. }
                    | Event::Lines { .. }
                    | Event::IterationEnded { .. }
                    | Event::Decided { .. }
            )
        {
            self.observer.observe(position, ply, event);
        }
    }

    #[inline(always)]
    fn watches_nodes(&self) -> bool {
        NODES && self.watches_nodes
    }

    #[inline(always)]
    fn watches_weighing(&self) -> bool {
        self.watches_nodes() && self.observer.watches_weighing()
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        self.observer.pulse(progress)
    }
}

/// An observer's answer to [`Observer::pulse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pulse {
    /// Go on.
    Go,
    /// Go on, and do not count this much time, for which the observer held the search up.
    Rested(Duration),
    /// Stop, with the best move so far.
    Stop,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Positions entered.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
    /// The share of the transposition table in use, from 0 to 1.
    pub table_fill: f64,
}

/// What a node is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Plies below the root.
    pub ply: usize,
    /// Plies left to search: 0 at the horizon, and less in quiescence.
    pub depth: i32,
    /// The scores that matter, for the side to move here.
    pub window: Window,
}

/// Why a node is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visit {
    /// To find its score within its parent's window.
    Plain,
    /// To see, with a null window, whether it beats alpha.
    Scout,
    /// Again, with the whole window or depth, because a cheaper search found that it does.
    Research,
    /// To see, with a null window and less depth, whether a late move might beat alpha.
    Reduced,
    /// With a narrow window round the score that this root move had in the iteration before.
    Aspired,
    /// After a null move, with less depth, to see whether even a pass reaches beta.
    Passed,
    /// After a capture, with less depth, to see whether it beats beta by a wide margin.
    Trial,
    /// By a simulation of UCT. Its depth and window mean nothing.
    Sampled,
    /// As part of a turn that is valued by simulations to a depth. Its depth and window mean nothing.
    Drawn,
    /// The same, for one of the hybrid's two turns, which are played out.
    Compared,
    /// With less depth, to see whether a move comes close to the transposition table's, which is otherwise singular.
    Rival,
}

impl Visit {
    /// Whether it is part of a whole turn that is judged as one.
    pub fn is_in_turn(self) -> bool {
        matches!(self, Visit::Drawn | Visit::Compared)
    }

    /// Whether its score only decides if the parent is given up, and is never that of a move.
    pub fn is_test(self) -> bool {
        matches!(self, Visit::Passed | Visit::Trial | Visit::Rival)
    }
}

/// The kinds of forward pruning. Each says what the `score` of [`Event::Pruned`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "forward pruning")]
pub enum Shortcut {
    /// The static evaluation less a margin still reaches beta.
    #[doc(alias = "reverse futility pruning")]
    Surplus,
    /// The score after a pass reaches beta.
    NullMove,
    /// A shallow search of a capture, less a margin, reaches beta.
    ProbCut,
    /// The transposition table knows no best move here, so the node loses a ply and no move; the score is the static evaluation.
    #[doc(alias = "internal iterative reduction")]
    Unfamiliar,
    /// The static evaluation plus a margin does not beat alpha, so quiet moves are skipped.
    Futility,
    /// Enough moves have been tried this near the horizon; the score is the best of them.
    #[doc(alias = "late move pruning")]
    LateMoves,
    /// The static evaluation plus the gain of a capture and a margin does not beat alpha.
    #[doc(alias = "static exchange evaluation")]
    Exchange,
    /// Deep in quiescence, a capture would only start another even exchange; the score is the static evaluation.
    EvenTrade,
    /// Both the transposition table's move and, in a shallow search, another one reach a score that is at least beta.
    MultiCut,
}

/// Why a position is scored without searching its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leaf {
    /// No depth is left, so the evaluation is the score.
    Horizon,
    /// In quiescence: the evaluation is what the side to move keeps by not capturing.
    StandPat,
    /// The game is over.
    GameOver,
    /// The position repeats.
    Repetition,
    /// Too many plies have passed without a capture.
    NoProgress,
    /// An end-game table has its result.
    Ending,
    /// The threat search has found a forced win.
    Threats,
    /// A simulation from here has reached its depth, and the score is the evaluation there.
    Simulated,
}

/// One thing that a search does. Scores are for the side to move at the position concerned.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Event<'a, M> {
    /// An iteration to `depth` begins.
    IterationStarted { depth: u32 },
    /// A position is entered, by `mv` unless it is the root or follows a pass.
    Enter { mv: Option<M>, node: Node, visit: Visit },
    /// The position is scored without search.
    Evaluated { score: Score, leaf: Leaf },
    /// The transposition table is asked. If the entry `settles` the node, its score is returned at once.
    Probed { entry: Option<Entry>, settles: bool },
    /// The position's `moves` are about to be searched; in quiescence, only its captures.
    Expanded { moves: usize, quiescence: bool },
    /// `mv` is searched next, as number `index` from 0, for the reason `priority`.
    Chose { mv: M, index: usize, priority: Priority },
    /// `mv` is worth `score`, which leaves the node with `best` and `window`.
    Scored { mv: M, score: Score, best: Score, window: Window },
    /// After `searched` moves alpha has reached beta, so `skipped` moves are not searched.
    Cutoff { searched: usize, skipped: usize, quiescence: bool },
    /// `skipped` moves are left out on the strength of `score`: `mv`, or else all that remain.
    Pruned { shortcut: Shortcut, score: Score, mv: Option<M>, skipped: usize },
    /// The result is written to the transposition table.
    Stored { entry: Entry },
    /// The position is left: with its `score`, or with none if the search was cut short.
    Exit { score: Option<Score> },
    /// UCT considers `mv`. It follows the move with the most win rate plus `bonus`.
    Weighed { mv: M, samples: Samples, bonus: f64 },
    /// UCT adds the position's `children` to its tree.
    Grew { children: usize },
    /// A playout makes the random move `mv`.
    Rolled { mv: M },
    /// A playout has ended, with `reward` for the side to move at its start.
    PlayedOut { reward: f64 },
    /// The node's `samples`, for the side that moved here, now include the simulations below it.
    BackedUp { samples: Samples },
    /// The best `lines` have changed. UCT gives one for every root move.
    Lines { lines: &'a [Line<M>] },
    /// The best of the turns judged so far, and how many those are in `all`.
    Judged { turns: &'a [Line<M>], all: u64 },
    /// The hybrid's `candidates`, with the playouts that decide between them.
    Compared { candidates: &'a [Candidate<M>] },
    /// The iteration has ended; it is `complete` unless the search was cut short.
    IterationEnded { complete: bool, progress: Progress },
    /// After an iteration whose best move is `best`, the fuzzy policy has decided whether to go on.
    Decided { pass: &'a Pass, best: M },
}
