//! Searches for games of long turns, which have too many for a tree to hold. Each reports whole turns.
//!
//! `bench.rs` has what they share: building a turn, and judging it by simulations.

mod attack;
mod bench;
mod climb;
mod dlmc;
mod draft;
mod hybrid;

use std::cmp::Reverse;

use super::threads::together;
use super::{Algorithm, Event, Observer, Report, Request, Table, uct};
use crate::game::{Captures, Evaluator};
use bench::Bench;

pub(super) fn search<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let (mut report, others) =
        together(request, observer, |request, observer| plan(request, evaluator, table, observer));
    // Each thread has turns of its own, so the best of each compete.
    for mut other in others {
        let is_better = other.score > report.score;
        if is_better {
            std::mem::swap(&mut report.lines, &mut other.lines);
        }
        if other.lines[0].samples.is_none() {
            other.lines.retain(|theirs| report.lines.iter().all(|ours| ours.moves != theirs.moves));
            report.lines.append(&mut other.lines);
            report.lines.sort_by_cached_key(|line| Reverse(line.score));
        }
        (report.score, report.depth) = (report.lines[0].score, report.lines[0].depth);
    }
    observer.observe(request.history.position(), 0, Event::Lines { lines: &report.lines });
    report.lines.truncate(request.options.lines.max(1));
    Report { leaves: report.nodes, ..report }
}

/// One thread's search.
fn plan<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut dyn Observer<G>,
) -> Report<G::Move> {
    match request.options.algorithm {
        Algorithm::Dlmc => Bench::run(request, evaluator, observer, Bench::sample_turns),
        Algorithm::Attack => Bench::run(request, evaluator, observer, Bench::search_attacks),
        Algorithm::Climb => Bench::run(request, evaluator, observer, Bench::climb),
        Algorithm::Hybrid => hybrid::plan(request, evaluator, table, observer),
        _ => uct::plan_turn(request, evaluator, table, observer),
    }
}
