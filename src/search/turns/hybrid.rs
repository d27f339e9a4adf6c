//! Fujiki's hybrid: UCT finds attacks and DLMC finds defences, so each proposes a turn, and playouts decide.

use std::time::Duration;

use super::bench::{Bench, Stopped};
use super::draft::Draft;
use crate::game::{Captures, Evaluator, Game, Outcome, Score};
use crate::search::playout::play_out;
use crate::search::{
    Algorithm, Candidate, Event, Limits, Line, Observer, Options, Progress, Pulse, Report, Request, Stop,
    Table, Visit, uct,
};

/// The comparison gets at most this share of the nodes, and this share of the time.
const COMPARING_NODES: f64 = 1.0 / 3.0;
const COMPARING_TIME: f64 = 0.08;
/// Its parts must end, even where it has no limit.
const MOST_NODES: u64 = 10_000_000;
const PERCENT: f64 = 100.0;

/// The observer of one part of the search. It adds on what the parts before have spent.
struct Part<'a, G> {
    observer: &'a mut dyn Observer<G>,
    spent: Progress,
}

impl<G: Game> Part<'_, G> {
    fn in_all(&self, own: Progress) -> Progress {
        Progress { nodes: self.spent.nodes + own.nodes, elapsed: self.spent.elapsed + own.elapsed, ..own }
    }

    fn add(&mut self, nodes: u64, elapsed: Duration) {
        self.spent = self.in_all(Progress { nodes, elapsed, table_fill: 0.0 });
    }

    /// A share of the nodes that are left, and of the time.
    fn share(&self, limits: Limits, of_nodes: f64, of_time: f64) -> Limits {
        Limits {
            nodes: limits
                .nodes
                .map(|nodes| (nodes.saturating_sub(self.spent.nodes) as f64 * of_nodes).ceil() as u64),
            time: limits.time.map(|time| time.saturating_sub(self.spent.elapsed).mul_f64(of_time)),
            ..limits
        }
    }
}

impl<G: Game> Observer<G> for Part<'_, G> {
    fn observe(&mut self, position: &G, ply: usize, event: Event<'_, G::Move>) {
        if !matches!(event, Event::IterationEnded { .. }) {
            self.observer.observe(position, ply, event);
        }
    }

    fn watches_nodes(&self) -> bool {
        self.observer.watches_nodes()
    }

    fn watches_weighing(&self) -> bool {
        self.observer.watches_weighing()
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        self.observer.pulse(self.in_all(progress))
    }
}

pub(super) fn plan<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut dyn Observer<G>,
) -> Report<G::Move> {
    let (root, trials) = (request.history.position(), request.options.trials);
    let nodes = request.limits.nodes.or(request.limits.time.is_none().then_some(MOST_NODES));
    let (whole, mut part) =
        (Limits { nodes, ..request.limits }, Part { observer, spent: Progress::default() });
    let comparing =
        |nodes: u64| (2 * u64::from(trials.hybrid.get())).min((nodes as f64 * COMPARING_NODES) as u64);
    let proposing = Limits {
        nodes: whole.nodes.map(|nodes| nodes - comparing(nodes)),
        time: whole.time.map(|time| time.mul_f64(1.0 - COMPARING_TIME)),
        ..whole
    };
    let asking =
        |algorithm, limits| Request { options: Options { algorithm, ..request.options }, limits, ..*request };

    let limits =
        part.share(proposing, f64::from(trials.uct_nodes) / PERCENT, f64::from(trials.uct_time) / PERCENT);
    let by_uct = uct::plan_turn(&asking(Algorithm::Uct, limits), evaluator, table, &mut part);
    part.add(by_uct.nodes, by_uct.elapsed);
    let limits = part.share(proposing, 1.0, 1.0);
    if by_uct.stop == Stop::Cancelled || limits.nodes == Some(0) {
        return by_uct;
    }
    let by_dlmc = Bench::run(&asking(Algorithm::Dlmc, limits), evaluator, &mut part, Bench::sample_turns);
    part.add(by_dlmc.nodes, by_dlmc.elapsed);

    let last = asking(Algorithm::Hybrid, part.share(whole, 1.0, 1.0));
    let mut bench = Bench::new(&last, evaluator, &mut part);
    let mut candidates = [(Algorithm::Uct, &by_uct), (Algorithm::Dlmc, &by_dlmc)].map(|(by, report)| {
        Candidate { by, moves: root.turn_in(&report.lines[0].moves).to_vec(), results: [0; 3] }
    });
    let is_cancelled =
        by_dlmc.stop == Stop::Cancelled || bench.compare(&mut candidates) == Err(Stop::Cancelled);
    let (nodes, elapsed) = (bench.meter.nodes, bench.meter.elapsed());
    part.add(nodes, elapsed);
    // DLMC's turn is played only if it is seen to be better.
    let [first, second] = candidates.each_ref().map(Candidate::samples);
    if by_dlmc.stop == Stop::Solved || second.visits > 0 && second.win_rate > first.win_rate {
        candidates.reverse();
    }
    part.observer.observe(root, 0, Event::Compared { candidates: &candidates });
    part.observer.observe(root, 0, Event::IterationEnded { complete: true, progress: part.spent });
    let lines = candidates.map(|candidate| {
        let samples = candidate.samples();
        Line { samples: Some(samples), ..Line::new(samples.score(), request.limits.depth, candidate.moves) }
    });
    let stop = if is_cancelled { Stop::Cancelled } else { by_dlmc.stop };
    Report::of_lines(lines.to_vec(), part.spent.nodes, part.spent.elapsed, stop)
}

impl<G: Captures, E: Evaluator<G>> Bench<'_, G, E> {
    /// Plays the game out after each turn, for an equal share of the limits.
    fn compare(&mut self, candidates: &mut [Candidate<G::Move>; 2]) -> Stopped<()> {
        self.enter(self.root, None, 0, Visit::Compared);
        let mut best = None;
        let done = (1..).zip(candidates).try_for_each(|(number, candidate)| {
            let mut turn = Draft::new(self.root);
            candidate.moves.iter().for_each(|&mv| turn.push(mv));
            let play = |bench: &mut Self| bench.play_out(&turn, candidate, f64::from(number) / 2.0);
            best = best.max(Some(self.visit(&turn, Visit::Compared, best, play)?));
            Ok(())
        });
        self.tell(self.root, 0, Event::Exit { score: best });
        done
    }

    fn play_out(
        &mut self,
        turn: &Draft<G>,
        candidate: &mut Candidate<G::Move>,
        until: f64,
    ) -> Stopped<Score> {
        let (me, ply, mut moves) = (self.root.side_to_move(), turn.moves.len(), Vec::new());
        while candidate.samples().visits < self.request.options.trials.hybrid.get().into()
            && self.meter.share_used() < until
        {
            self.count()?;
            let (_, outcome) = play_out(&mut self.playouts, &turn.position, |_, mv| moves.push(mv));
            moves.drain(..).for_each(|mv| self.tell(&turn.position, ply, Event::Rolled { mv }));
            let place =
                |side| if let Outcome::Win(winner) = outcome { 2 * usize::from(winner != side) } else { 1 };
            candidate.results[place(me)] += 1;
            let reward = 1.0 - place(turn.position.side_to_move()) as f64 / 2.0;
            self.tell(&turn.position, ply, Event::PlayedOut { reward });
        }
        self.tell(&turn.position, ply, Event::BackedUp { samples: candidate.samples() });
        Ok(candidate.samples().score())
    }
}
