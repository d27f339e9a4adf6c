//! Proving the result of a position.

use std::time::{Duration, Instant};

use super::narrow::Prover;
use super::{Limits, Line, Observer, Options, Report, Request, Switch, Table, decide, exact};
use crate::game::{Captures, Evaluator, History, Outcome, Score, Side};

/// Of the time and nodes, the search for a win gets this many parts, and the proof of a draw gets one.
const PARTS_FOR_A_WIN: u32 = 3;
/// Where there is a threat search, a narrow search for a win comes first, and gets so many more.
const PARTS_FOR_NARROW: u32 = 4;

/// What [`solve`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution<M> {
    /// The result under best play, if it is proven.
    pub outcome: Option<Outcome>,
    /// The best line: one that keeps the result, if that is proven. None if the game was over.
    pub line: Option<Line<M>>,
    /// The greatest depth that was finished.
    pub depth: u32,
    /// Positions entered.
    pub nodes: u64,
    /// Time spent.
    pub elapsed: Duration,
}

/// Searches with nothing left out until the result is proven or a limit is reached.
///
/// Of `options`, the selective switches and the width serve only to choose the winner's turns. A decisive game has a
/// solver of its own, and so has one that counts its plies left. Those know no depth limit, and take only the hash size;
/// the former also takes the threads.
pub fn solve<G: Captures>(
    history: &History<G>,
    evaluator: &impl Evaluator<G>,
    options: &Options,
    limits: &Limits,
    observer: &mut impl Observer<G>,
) -> Solution<G::Move> {
    let (began, position) = (Instant::now(), history.position());
    if let Some(ending) = history.ending() {
        return Solution {
            outcome: Some(ending.outcome),
            line: None,
            depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
        };
    }
    if position.plies_left().is_some() {
        return exact::solve(position, evaluator, options.hash_mib, limits, observer);
    } else if G::DECISIVE {
        return decide(history, evaluator, (options, limits), None, observer).0;
    }
    let share = |parts: u32, of: u32| Limits {
        nodes: limits.nodes.map(|nodes| (nodes / u64::from(of) * u64::from(parts)).max(1)),
        time: limits.time.map(|time| time / of * parts),
        ..*limits
    };
    let (side, has_threats) = (position.side_to_move(), G::PAIRS && options.has(Switch::Threats));
    let whole = PARTS_FOR_A_WIN + 1 + u32::from(has_threats) * PARTS_FOR_NARROW;
    let mut prover = Prover::new(evaluator, *options, share(PARTS_FOR_NARROW, whole), observer);
    let (found, narrow_nodes) = (if has_threats { prover.win(position) } else { None }, prover.nodes);
    if let Some(line) = found {
        let (outcome, depth) = (Some(Outcome::Win(side)), line.depth);
        return Solution { outcome, line: Some(line), depth, nodes: narrow_nodes, elapsed: began.elapsed() };
    }
    drop(prover);
    let options = &match options.algorithm.samples() {
        true => Options { hash_mib: options.hash_mib, threads: options.threads, ..Options::classic() }
            .without(Switch::Quiescence),
        false => *options,
    };
    let selective = Switch::ALL.iter().filter(|switch| switch.is_selective());
    let mut options = selective
        .fold(options.with(Switch::Repetition).with(Switch::Deepening), |options, &switch| {
            options.without(switch)
        });
    options.width = None;
    // The tables know nothing of the game so far, in which a repetition may be ready to spoil a forced line.
    if history.is_near_repetition()
        && evaluator.look_up(position).is_some_and(|verdict| verdict.forced_within.is_some())
    {
        options = options.without(Switch::Endings);
    }
    let mut table = Table::default();
    let mut request = Request::new(history, options, share(PARTS_FOR_A_WIN, whole));
    request.ends_at_proof = true;
    let report = request.run(evaluator, &mut table, observer);
    let is_in_table = options.has(Switch::Endings) && evaluator.look_up(position).is_some();
    let mut solution = Solution {
        outcome: None,
        line: report.lines.first().cloned(),
        depth: report.depth,
        nodes: narrow_nodes + report.nodes,
        elapsed: began.elapsed(),
    };
    // An iteration that was cut short has not seen every defence, so only a win stands.
    let is_proven = report.score().proof().is_some_and(|proof| proof.winning || report.stop.is_whole());
    if is_proven || is_in_table && report.stop.is_whole() {
        solution.outcome = Some(outcome_of(report.score(), side));
        return solution;
    }

    // A draw is no special score, so it is proven from both sides. The transposition table stays out of this, since a
    // draw by repetition holds only for the path that it was found on.
    let careful = options.without(Switch::Table).without(Switch::Countdown);
    let request =
        Request::new(history, careful, Limits { depth: report.depth.max(1), ..share(1, 2 * whole) });
    let [least, most]: [Report<_>; 2] = [side, !side]
        .map(|side| Request { pessimist: Some(side), ..request }.run(evaluator, &mut table, observer));
    let is_tight = most.stop.is_whole() && least.score().points().signum() == most.score().points().signum();
    if is_tight && least.depth > 0 {
        (solution.outcome, solution.line) =
            (Some(outcome_of(least.score(), side)), least.lines.first().cloned());
    }
    Solution { nodes: solution.nodes + least.nodes + most.nodes, elapsed: began.elapsed(), ..solution }
}

fn outcome_of(score: Score, side: Side) -> Outcome {
    match score.points() {
        0 => Outcome::Draw,
        1.. => Outcome::Win(side),
        _ => Outcome::Win(!side),
    }
}
