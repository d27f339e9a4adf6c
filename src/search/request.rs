//! Asking for a search.

use std::time::Duration;

use super::crew::Crew;
use super::depth::Steering;
use super::threads::{deeper, together};
use super::{Limits, Observer, Options, Report, Stop, Switch, Table, root, turns, uct};
use crate::game::{Captures, EndReason, Evaluator, History, Score, Side};

/// Searches the last position of `history`, starting from an empty transposition table.
///
/// A search that is cut short still reports its best move so far.
pub fn search<G: Captures>(
    history: &History<G>,
    evaluator: &impl Evaluator<G>,
    options: &Options,
    limits: &Limits,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    Request::new(history, *options, *limits).run(evaluator, &mut Table::default(), observer)
}

/// A search to run, for callers that need more than [`search`] offers.
#[derive(Debug)]
#[non_exhaustive]
pub struct Request<'a, G: Captures> {
    /// The game whose last position is searched.
    pub history: &'a History<G>,
    /// How to search.
    pub options: Options,
    /// When to stop.
    pub limits: Limits,
    /// The root moves to search. If none of them is legal, all are searched.
    pub only: &'a [G::Move],
    /// Whether the table keeps what it has from earlier searches that did the same. Otherwise it starts empty.
    pub carries_table: bool,
    /// Whether any proven result ends the deepening, though a deeper iteration might find a quicker win.
    pub ends_at_proof: bool,
    /// A side for which every estimate counts as a loss, so that the score is the least that it can be sure of.
    pub(super) pessimist: Option<Side>,
    pub(crate) steering: Option<&'a Steering>,
    /// Its threads, if it is one of several.
    pub(super) crew: Option<&'a Crew>,
    /// Whether it is any but the first of them.
    pub(super) is_helper: bool,
}

impl<'a, G: Captures> Request<'a, G> {
    /// A search of every move.
    pub fn new(history: &'a History<G>, options: Options, limits: Limits) -> Self {
        Request {
            history,
            options,
            limits,
            only: &[],
            carries_table: false,
            ends_at_proof: false,
            pessimist: None,
            steering: None,
            crew: None,
            is_helper: false,
        }
    }

    /// The same request of a history in another type.
    pub(crate) fn of<'b, H: Captures>(&self, history: &'b History<H>, only: &'b [H::Move]) -> Request<'b, H>
    where
        'a: 'b,
    {
        let Request { options, limits, carries_table, ends_at_proof, pessimist, steering, .. } = *self;
        let plain = Request::new(history, options, limits);
        Request { only, carries_table, ends_at_proof, pessimist, steering, ..plain }
    }

    /// Runs the search, in the memory of `table`.
    pub fn run(
        &self,
        evaluator: &impl Evaluator<G>,
        table: &mut Table,
        observer: &mut impl Observer<G>,
    ) -> Report<G::Move> {
        let position = self.history.position();
        let Some(ending) = self.history.ending() else {
            return self.search(evaluator, table, observer);
        };
        let score = match ending.reason {
            EndReason::NoMoves => evaluator.final_score(position, ending.outcome, 0),
            _ => Score::of_stall(ending.outcome, position.side_to_move(), 0),
        };
        Report {
            lines: Vec::new(),
            depth: 0,
            nodes: 0,
            leaves: 0,
            elapsed: Duration::ZERO,
            stop: Stop::GameOver,
            score,
        }
    }

    fn search(
        &self,
        evaluator: &impl Evaluator<G>,
        table: &mut Table,
        observer: &mut impl Observer<G>,
    ) -> Report<G::Move> {
        // Monte-Carlo trees take the table's place in memory.
        let samples = self.options.algorithm.samples();
        let mib = if self.options.has(Switch::Table) && !samples { self.options.hash_mib } else { 0 };
        if self.carries_table {
            table.carry(mib)
        } else {
            table.reset(mib)
        }
        if G::LONG_TURNS && samples {
            return turns::search(self, evaluator, table, observer);
        } else if samples {
            return uct::search(self, evaluator, table, observer);
        }
        let (report, others) =
            together(self, observer, |request, observer| root::search(request, evaluator, table, observer));
        others.into_iter().fold(report, deeper)
    }

    pub(super) fn root_moves(&self) -> Vec<G::Move> {
        let mut moves = self.history.position().legal_moves();
        if moves.iter().any(|mv| self.only.contains(mv)) {
            moves.retain(|mv| self.only.contains(mv));
        }
        moves
    }
}
