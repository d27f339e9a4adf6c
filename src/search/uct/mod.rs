//! UCT: Monte-Carlo tree search that picks moves by their upper confidence bound.
//!
//! Each simulation selects a path down the tree, expands the node at its end, plays out at random from
//! there, and backs the result up the path.

mod forest;
mod playout;
mod tree;

use super::meter::Meter;
use super::observer::Audience;
use super::repetition::Path;
use super::threads::together;
use super::{Event, MAX_PLY, Node, Observer, Progress, Report, Request, Sampling, Stop, Visit, Window};
use crate::game::{Captures, Evaluator, Outcome};
use playout::Playouts;
use tree::{NodeIndex, ROOT, Tally, Tree};

/// A simulation takes as long as a hundred nodes, so the clock is read more often than in alpha-beta.
const SIMULATIONS_PER_PULSE: u64 = 256;

pub(super) fn search<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let (mut report, others) =
        together(request, observer, |request, observer| match observer.watches_nodes() {
            true => grow(request, evaluator, &mut Audience::<G, true>(observer)),
            false => grow(request, evaluator, &mut Audience::<G, false>(observer)),
        });
    forest::pool(&mut report, &others);
    let position = request.history.position();
    observer.observe(position, 0, Event::Lines { lines: &report.lines });
    report.lines.truncate(request.options.lines.max(1));
    report
}

/// Grows one tree, and reports a line for every root move.
fn grow<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let (options, position) = (request.options, request.history.position());
    let mut meter = Meter::start(request.limits);
    meter.nodes_per_pulse = SIMULATIONS_PER_PULSE;
    let (tree, path) =
        (Tree::new(options.hash_mib.div_ceil(options.threads.max(1))), Path::new(request.history));
    let playouts = Playouts::new(options.sampling);
    let mut uct = Uct {
        request,
        sampling: options.sampling,
        evaluator,
        observer,
        meter,
        tree,
        path,
        playouts,
        moves: Vec::with_capacity(G::MOST_MOVES),
        stop: None,
    };
    let stop = loop {
        match uct.check_limits() {
            Some(stop) => break stop,
            None => uct.visit(ROOT, position, 0),
        };
    };
    let lines = uct.tree.lines();
    uct.observer.observe(position, 0, Event::IterationEnded { complete: true, progress: uct.progress() });
    let (nodes, elapsed) = (uct.meter.nodes, uct.meter.elapsed());
    Report { score: lines[0].score, depth: lines[0].depth, lines, nodes, leaves: nodes, elapsed, stop }
}

struct Uct<'a, G: Captures, E, O> {
    request: &'a Request<'a, G>,
    sampling: Sampling,
    evaluator: &'a E,
    observer: &'a mut O,
    meter: Meter,
    tree: Tree<G::Move>,
    path: Path,
    playouts: Playouts,
    /// Room for the moves of a node that is expanded.
    moves: Vec<G::Move>,
    stop: Option<Stop>,
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Uct<'_, G, E, O> {
    /// Runs one or more simulations through a node, and adds them to its tally.
    fn visit(&mut self, index: NodeIndex, position: &G, ply: usize) -> Tally {
        let node = Node { ply, depth: 0, window: Window::FULL };
        self.observer.observe(
            position,
            ply,
            Event::Enter { mv: self.tree.move_to(index), node, visit: Visit::Sampled },
        );
        let tally = self.simulate(index, position, ply);
        let samples = self.tree.back_up(index, tally);
        self.observer.observe(position, ply, Event::BackedUp { samples });
        let score = samples.score().flipped_if(self.tree.mover(index) != position.side_to_move());
        self.observer.observe(position, ply, Event::Exit { score: Some(score) });
        tally
    }

    fn simulate(&mut self, index: NodeIndex, position: &G, ply: usize) -> Tally {
        let ending = if index == ROOT { None } else { self.ending(position, ply) };
        let is_new = index != ROOT && self.tree.visits(index) == 0;
        if ending.is_some() || is_new || ply == MAX_PLY {
            return self.play_out(position, ply, ending);
        }
        if self.tree.children(index).is_empty() {
            if !self.expand(index, position, ply) {
                return self.play_out(position, ply, None);
            }
            if self.sampling.expand_all {
                return self.sample_each_child(index, position, ply);
            }
        }
        let child = self.select(index, position, ply);
        self.visit_child(child, position, ply)
    }

    /// The child with the most win rate plus a bonus for being seldom tried. An untried one comes first.
    fn select(&mut self, index: NodeIndex, position: &G, ply: usize) -> NodeIndex {
        let spread = 2.0 * (self.tree.visits(index).max(1) as f64).ln();
        let mut best = (f64::NEG_INFINITY, ROOT);
        for child in self.tree.children(index) {
            let samples = self.tree.samples(child);
            let bonus = match samples.visits {
                0 => f64::INFINITY,
                visits => self.sampling.exploration * (spread / visits as f64).sqrt(),
            };
            if let Some(mv) = self.tree.move_to(child) {
                self.observer.observe(position, ply, Event::Weighed { mv, samples, bonus });
            }
            if samples.win_rate + bonus > best.0 {
                best = (samples.win_rate + bonus, child);
            }
        }
        best.1
    }

    /// Returns whether the tree had room for the children.
    fn expand(&mut self, index: NodeIndex, position: &G, ply: usize) -> bool {
        let side = position.side_to_move();
        let grew = match index {
            ROOT => self.tree.expand(index, side, &self.request.root_moves()),
            _ => {
                self.moves.clear();
                position.visit_moves(|mv| self.moves.push(mv));
                self.tree.expand(index, side, &self.moves)
            }
        };
        if grew {
            self.observer.observe(position, ply, Event::Grew { children: self.tree.children(index).len() });
        }
        grew
    }

    fn sample_each_child(&mut self, index: NodeIndex, position: &G, ply: usize) -> Tally {
        let mut tally = Tally::default();
        for child in self.tree.children(index) {
            tally += self.visit_child(child, position, ply);
            if self.check_limits().is_some() {
                break;
            }
        }
        tally
    }

    fn visit_child(&mut self, child: NodeIndex, position: &G, ply: usize) -> Tally {
        self.tree.move_to(child).map_or(Tally::default(), |mv| self.visit(child, &position.play(mv), ply + 1))
    }

    fn play_out(&mut self, position: &G, ply: usize, ending: Option<Outcome>) -> Tally {
        self.meter.nodes += 1;
        let (end, outcome) = match ending {
            Some(outcome) => (position.clone(), outcome),
            None => playout::play_out(&mut self.playouts, position, |mv| {
                self.observer.observe(position, ply, Event::Rolled { mv })
            }),
        };
        let tally = Tally { visits: 1, first_side_reward: self.evaluator.reward(&end, outcome) };
        self.observer.observe(
            position,
            ply,
            Event::PlayedOut { reward: tally.win_rate(position.side_to_move()) },
        );
        tally
    }

    fn ending(&mut self, position: &G, ply: usize) -> Option<Outcome> {
        position.outcome().or_else(|| self.path.enter(position, ply).map(|_| position.stalled_outcome()))
    }

    fn progress(&self) -> Progress {
        Progress { nodes: self.meter.nodes, elapsed: self.meter.elapsed(), table_fill: self.tree.fill() }
    }

    /// The first simulation always runs, so that there is a move to report.
    fn check_limits(&mut self) -> Option<Stop> {
        if self.stop.is_none() && self.meter.nodes > 0 && self.meter.pulse_is_due() {
            let lines = self.tree.lines();
            self.observer.observe(self.request.history.position(), 0, Event::Lines { lines: &lines });
            let progress = self.progress();
            self.stop = self.meter.check(self.observer.pulse(progress)).err();
        }
        self.stop
    }
}
