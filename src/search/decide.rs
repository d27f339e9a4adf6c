//! Solving a [`Game::DECISIVE`] game on several threads, and drawing up the proof.

use std::sync::Arc;
use std::time::Instant;

use foldhash::HashSet;

use super::meter::Meter;
use super::proof::{Overseer, Results, Solver, promise};
use super::threads::together;
use super::{Event, Limits, Line, Observer, Options, Priority, Progress, Report, Request, Solution, Stop};
use crate::game::{Captures, Evaluator, Game, History, Outcome, Score};

/// An observer hears of the moves that are tried down to this ply, which shows how far a proof has come.
const TOLD_PLIES: usize = 4;

/// A position of a proof after the first: the place of the one that it is reached from, and the move.
pub(crate) type Link<M> = (usize, M);

/// What a proof is to be drawn up with.
pub(crate) struct Outline<G> {
    pub most_positions: usize,
    /// Positions with the same key appear once.
    pub key: fn(&G) -> u64,
}

struct Metered<'a, G> {
    meter: Meter,
    observer: &'a mut dyn Observer<G>,
}

impl<G: Game> Overseer<G> for Metered<'_, G> {
    fn goes_on(&mut self) -> bool {
        let meter = &mut self.meter;
        let goes_on = !meter.pulse_is_due() || {
            let progress = Progress { nodes: meter.nodes, elapsed: meter.elapsed(), table_fill: 0.0 };
            meter.check(self.observer.pulse(progress)).is_ok()
        };
        meter.nodes += u64::from(goes_on);
        goes_on
    }

    fn tries(&mut self, position: &G, ply: usize, mv: G::Move, [index, moves]: [usize; 2]) {
        if ply < TOLD_PLIES {
            self.observer.observe(position, ply, Event::Expanded { moves, quiescence: false });
            self.observer.observe(position, ply, Event::Chose { mv, index, priority: Priority::Generated });
        }
    }
}

/// The solution of a game that is not over. If it is proven and there is an outline, then also the proof's first plies.
pub(crate) fn decide<G: Captures>(
    history: &History<G>,
    evaluator: &impl Evaluator<G>,
    (options, limits): (&Options, &Limits),
    outline: Option<Outline<G>>,
    observer: &mut impl Observer<G>,
) -> (Solution<G::Move>, Vec<Link<G::Move>>) {
    let (position, began, results) =
        (history.position(), Instant::now(), Results::new(options.hash_mib << 20));
    let options = Options { threads: options.threads, ..Options::classic() };
    let (report, _) = together(&Request::new(history, options, *limits), observer, |request, observer| {
        let mut overseer = Metered { meter: Meter::start(request.limits), observer };
        let mut solver = Solver::new(Arc::clone(&results));
        let found = solver.winning_move(position, evaluator, request.crew, &mut overseer);
        let side = position.side_to_move();
        let outcome = found.as_ref().ok().map(|mv| Outcome::Win(if mv.is_some() { side } else { !side }));
        let hope = |&mv: &G::Move| {
            let child = position.play(mv);
            (solver.known(&child, evaluator).is_none(), promise(position, &child, evaluator))
        };
        let best = found.ok().flatten().or_else(|| position.legal_moves().into_iter().max_by_key(hope));
        let line =
            |mv| outcome.map_or(Line::unscored(mv), |outcome| solver.line(position, mv, outcome, evaluator));
        let (nodes, elapsed) = (overseer.meter.nodes, overseer.meter.elapsed());
        let (lines, stop) =
            (best.map(line).into_iter().collect(), outcome.map_or(Stop::Cancelled, |_| Stop::Solved));
        Report { lines, depth: 0, nodes, leaves: 0, elapsed, stop, score: Score::ZERO }
    });
    let (side, line) = (position.side_to_move(), report.lines.into_iter().next());
    let proof = line.as_ref().and_then(|line| line.score.proof());
    let winner = proof.map(|proof| if proof.winning { side } else { !side });
    let links = winner.zip(outline).map_or(Vec::new(), |(winner, outline)| {
        let mut solver = Solver::new(results);
        strategy(position, &outline, |position| match position.side_to_move() == winner {
            true => {
                solver.winning_move(position, evaluator, None, &mut || true).into_iter().flatten().collect()
            }
            false => position.legal_moves(),
        })
    });
    let (outcome, depth) = (winner.map(Outcome::Win), line.as_ref().map_or(0, |line| line.depth));
    (Solution { outcome, line, depth, nodes: report.nodes, elapsed: began.elapsed() }, links)
}

/// The positions that `moves` lead to, in as many whole plies as there is room for.
fn strategy<G: Game>(
    root: &G,
    outline: &Outline<G>,
    mut moves: impl FnMut(&G) -> Vec<G::Move>,
) -> Vec<Link<G::Move>> {
    let (mut links, mut seen, mut frontier) = (Vec::new(), HashSet::default(), vec![(0, root.clone())]);
    while !frontier.is_empty() {
        let whole = links.len();
        for (place, position) in std::mem::take(&mut frontier) {
            let onward = if position.outcome().is_none() { moves(&position) } else { Vec::new() };
            for (mv, child) in onward.into_iter().map(|mv| (mv, position.play(mv))) {
                if seen.insert((outline.key)(&child)) {
                    links.push((place, mv));
                    frontier.push((links.len(), child));
                }
            }
            if links.len() >= outline.most_positions {
                links.truncate(whole);
                return links;
            }
        }
    }
    links
}
