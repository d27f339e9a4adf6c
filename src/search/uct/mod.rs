//! UCT: Monte-Carlo tree search that picks moves by their upper confidence bound.
//!
//! Each simulation selects a path down the tree, expands the node at its end, plays out at random from
//! there, and backs the result up the path. Flat Monte-Carlo is the same with no tree below the root's moves.

mod choice;
mod commitment;
mod ending;
mod forest;
mod hints;
mod selection;
mod tree;

pub use choice::possibility;

use super::meter::Meter;
use super::observer::Audience;
use super::playout::{self, Playouts};
use super::proof::{Results, Solver};
use super::repetition::Path;
use super::threads::together;
use super::{
    Algorithm, Event, Line, MAX_PLY, Node, Observer, Options, Progress, Report, Request, Stop, Switch, Table,
    Visit, Window,
};
use crate::game::{Captures, Evaluator, Outcome};
use commitment::Commitment;
use ending::Ending;
use hints::Played;
use tree::{NodeIndex, ROOT, Tally, Tree};

/// A simulation takes as long as a hundred nodes, so the clock is read more often than in alpha-beta.
const SIMULATIONS_PER_PULSE: u64 = 256;
/// Where turns are long, so are playouts, and the time is shared out among a turn's moves.
const SIMULATIONS_PER_PULSE_OF_TURNS: u64 = 16;
/// Working the lines out takes as long as some dozens of simulations.
const SIMULATIONS_PER_LINES: u64 = 4096;
/// Where the solver may run, it gets one of so many parts of the memory.
const MEMORY_PARTS: usize = 4;

pub(super) fn search<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let (mut report, others) =
        together(request, observer, |request, observer| grow(request, evaluator, table, observer));
    forest::pool(&mut report, &others);
    let position = request.history.position();
    choice::rank(&mut report.lines, position, evaluator, &request.options);
    (report.score, report.depth) = (report.lines[0].score, report.lines[0].depth);
    observer.observe(position, 0, Event::Lines { lines: &report.lines });
    report.lines.truncate(request.options.lines.max(1));
    report
}

/// One thread's search. It has a line for every root move, in no order.
fn grow<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut dyn Observer<G>,
) -> Report<G::Move> {
    Uct::new(request, evaluator, table, Audience::new(observer)).grow(table)
}

/// One thread's search in a game of long turns. Its best line starts with the turn that it has settled on.
pub(super) fn plan_turn<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut dyn Observer<G>,
) -> Report<G::Move> {
    let Report { mut lines, nodes, elapsed, stop, .. } = grow(request, evaluator, table, observer);
    choice::rank(&mut lines, request.history.position(), evaluator, &request.options);
    Report::of_lines(lines, nodes, elapsed, stop)
}

/// A tree from an earlier move of a game, with the key of its root and the options that grew it.
struct Kept<M>(Tree<M>, u64, Options);

impl<M: Copy + Eq> Kept<M> {
    /// The part of the tree that a request can go on with.
    fn taken_up<G: Captures<Move = M>>(self, request: &Request<G>) -> Option<Tree<M>> {
        let (Kept(tree, key, mut options), history) = (self, request.history);
        (options.sampling.seed, options.lines) = (request.options.sampling.seed, request.options.lines);
        let ply = history.earlier_keys().iter().rposition(|&earlier| earlier == key)?;
        let tree = tree.descend(&history.moves()[ply..], history.position().side_to_move())?;
        let is_alike = options.set(Switch::Endings, request.options.has(Switch::Endings)) == request.options;
        (is_alike && tree.children(ROOT).len() == request.root_moves().len()).then_some(tree)
    }
}

struct Uct<'a, G: Captures, E> {
    request: &'a Request<'a, G>,
    options: Options,
    evaluator: &'a E,
    observer: Audience<'a, G, true>,
    meter: Meter,
    tree: Tree<G::Move>,
    played: Option<Played>,
    ending: Option<Ending<G>>,
    commitment: Option<Commitment<G>>,
    path: Path,
    playouts: Playouts,
    /// Room for the moves of a node that is expanded, and for the values of one's children.
    moves: Vec<G::Move>,
    values: Vec<f32>,
    stop: Option<Stop>,
}

impl<'a, G: Captures, E: Evaluator<G>> Uct<'a, G, E> {
    fn new(
        request: &'a Request<'a, G>,
        evaluator: &'a E,
        table: &Table,
        observer: Audience<'a, G, true>,
    ) -> Self {
        let (options, mut meter) = (request.options, Meter::start(request.limits));
        meter.nodes_per_pulse =
            if G::LONG_TURNS { SIMULATIONS_PER_PULSE_OF_TURNS } else { SIMULATIONS_PER_PULSE };
        let has_tree = options.algorithm != Algorithm::Flat;
        let has_hints = has_tree && (options.has(Switch::Rave) || options.has(Switch::Priors));
        let bytes = (options.hash_mib << 20) / options.threads.max(1);
        let may_solve = G::DECISIVE && options.has(Switch::Endings);
        let solver_bytes = usize::from(may_solve) * bytes / MEMORY_PARTS;
        let solves =
            may_solve && request.history.position().count_moves() <= options.sampling.solver_moves as usize;
        let kept = table.take_kept::<Kept<G::Move>>().and_then(|kept| kept.taken_up(request));
        Uct {
            request,
            options,
            evaluator,
            observer,
            meter,
            tree: kept
                .unwrap_or_else(|| Tree::new(usize::from(has_tree) * (bytes - solver_bytes), has_hints)),
            played: (has_tree && options.has(Switch::Rave)).then(|| Played::new(G::MOVE_IDS)),
            ending: solves.then(|| Ending::new(Solver::new(Results::new(solver_bytes)))),
            commitment: (G::LONG_TURNS && has_tree).then(|| Commitment::new(request.history.position())),
            path: Path::new(request.history),
            playouts: Playouts::new(options.sampling),
            moves: Vec::with_capacity(G::MOST_MOVES),
            values: Vec::with_capacity(G::MOST_MOVES),
            stop: None,
        }
    }

    /// Grows one tree, and reports a line for every root move.
    fn grow(mut self, table: &Table) -> Report<G::Move> {
        let position = self.request.history.position();
        let stop = loop {
            if G::LONG_TURNS
                && let Some(commitment) = &mut self.commitment
            {
                commitment.advance(&self.tree, self.meter.share_used());
            }
            match self.check_limits() {
                Some(stop) => break stop,
                None => self.visit(ROOT, position, 0),
            };
        };
        self.observer.observe(
            position,
            0,
            Event::IterationEnded { complete: true, progress: self.progress() },
        );
        let report = Report::of_lines(self.lines(), self.meter.nodes, self.meter.elapsed(), stop);
        table.keep(Kept(self.tree, position.key(), self.options));
        Report { leaves: report.nodes, ..report }
    }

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

    /// Whether a move to play is chosen at a node, which therefore gets its children whatever it costs.
    fn is_decided_here(&self, index: NodeIndex) -> bool {
        index == ROOT || G::LONG_TURNS && self.commitment.as_ref().is_some_and(|turn| turn.passes(index))
    }

    fn simulate(&mut self, index: NodeIndex, position: &G, ply: usize) -> Tally {
        let ending = if index == ROOT { None } else { self.game_ending(position, ply) };
        let is_unripe = self.tree.visits(index) < self.options.sampling.ripe.max(1).into();
        let is_leaf =
            !self.is_decided_here(index) && (is_unripe || self.options.algorithm == Algorithm::Flat);
        if ending.is_some() || is_leaf || ply == MAX_PLY {
            return self.play_out(position, ply, ending);
        }
        if self.tree.children(index).is_empty() {
            if !self.expand(index, position, ply) {
                return self.play_out(position, ply, None);
            }
            if self.options.sampling.expand_all && !self.options.has(Switch::Widening) {
                return self.sample_each_child(index, position, ply);
            }
        }
        let child = self.select(index, position, ply);
        self.visit_child(index, child, position, ply)
    }

    /// Returns whether the tree had room for the children.
    fn expand(&mut self, index: NodeIndex, position: &G, ply: usize) -> bool {
        self.moves.clear();
        match index {
            ROOT => self.moves.extend(self.request.root_moves()),
            _ => position.visit_moves(|mv| self.moves.push(mv)),
        }
        let widens = self.options.has(Switch::Widening);
        if self.options.algorithm == Algorithm::Flat || G::LONG_TURNS || widens {
            // With few playouts for so many moves, the first of them would always be chosen.
            self.playouts.shuffle(&mut self.moves);
        }
        if widens {
            put_captures_first(&mut self.moves, position);
        }
        if !self.is_decided_here(index) && !self.tree.has_room(self.moves.len()) {
            return false;
        }
        self.tree.expand(index, position.side_to_move(), &self.moves);
        if let Some(hints) = &mut self.tree.hints {
            let rating = |mv| {
                if self.options.has(Switch::Priors) { self.evaluator.rating(position, mv, None) } else { 0.0 }
            };
            hints.extend(
                self.moves
                    .iter()
                    .map(|&mv| (Played::mark(position.side_to_move(), G::move_id(mv)), rating(mv) as f32)),
            );
        }
        self.observer.observe(position, ply, Event::Grew { children: self.moves.len() });
        true
    }

    fn sample_each_child(&mut self, index: NodeIndex, position: &G, ply: usize) -> Tally {
        let mut tally = Tally::default();
        for child in self.tree.children(index) {
            tally += self.visit_child(index, child, position, ply);
            if self.check_limits().is_some() {
                break;
            }
        }
        tally
    }

    fn visit_child(&mut self, parent: NodeIndex, child: NodeIndex, position: &G, ply: usize) -> Tally {
        let Some(mv) = self.tree.move_to(child) else { return Tally::default() };
        let (tally, side) = (self.visit(child, &position.play(mv), ply + 1), position.side_to_move());
        let siblings = self.tree.places_below(parent);
        if let Some((played, hints)) = self.played.as_mut().zip(self.tree.hints.as_mut()) {
            played.add(side, G::move_id(mv));
            hints.credit(siblings, played, tally.win_rate(side) as f32);
        }
        tally
    }

    fn play_out(&mut self, position: &G, ply: usize, ending: Option<Outcome>) -> Tally {
        self.meter.nodes += 1;
        self.played.iter_mut().for_each(Played::clear);
        let (end, outcome) = match ending {
            Some(outcome) => (position.clone(), outcome),
            None => playout::play_out(&mut self.playouts, position, |side, mv| {
                self.played.iter_mut().for_each(|played| played.add(side, G::move_id(mv)));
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

    fn game_ending(&mut self, position: &G, ply: usize) -> Option<Outcome> {
        position.outcome().or_else(|| self.path.enter(position, ply).map(|_| position.stalled_outcome()))
    }

    fn progress(&self) -> Progress {
        Progress { nodes: self.meter.nodes, elapsed: self.meter.elapsed(), table_fill: self.tree.fill() }
    }

    /// In the order of the root's children.
    fn lines(&self) -> Vec<Line<G::Move>> {
        let (mut lines, root) = (self.tree.lines(), self.request.history.position());
        if let Some(ending) = &self.ending {
            ending.correct(&mut lines, self.tree.children(ROOT).start, root, self.evaluator);
        }
        lines
    }

    /// The first simulation always runs, so that there is a move to report.
    fn check_limits(&mut self) -> Option<Stop> {
        if self.stop.is_none() && self.meter.nodes > 0 && self.meter.pulse_is_due() {
            let (root, wanted) = (self.request.history.position(), self.options.lines.max(1));
            let is_round = self.meter.round_is_due();
            let is_solved = is_round
                && self
                    .ending
                    .as_mut()
                    .is_some_and(|ending| ending.advance(&self.tree, root, self.evaluator, wanted));
            let period =
                if self.observer.watches_nodes() { SIMULATIONS_PER_PULSE } else { SIMULATIONS_PER_LINES };
            if is_round && self.meter.nodes % period < self.meter.nodes_per_pulse {
                let mut lines = self.lines();
                choice::rank(&mut lines, root, self.evaluator, &self.options);
                self.observer.observe(root, 0, Event::Lines { lines: &lines });
            }
            let progress = self.progress();
            self.stop =
                is_solved.then_some(Stop::Solved).or(self.meter.check(self.observer.pulse(progress)).err());
        }
        self.stop
    }
}

/// The moves otherwise keep their order.
fn put_captures_first<G: Captures>(moves: &mut [G::Move], position: &G) {
    let mut captures = 0;
    for place in 0..moves.len() {
        if position.is_capture(moves[place]) {
            moves[captures..=place].rotate_right(1);
            captures += 1;
        }
    }
}
