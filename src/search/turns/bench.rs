//! Where whole turns are put on trial: it simulates, counts, keeps the best, and tells the observer.

use multiversion::multiversion;

use super::draft::Draft;
use crate::game::{Captures, Evaluator, Outcome, Score};
use crate::search::meter::Meter;
use crate::search::playout::Playouts;
use crate::search::{Event, Leaf, Line, Node, Observer, Progress, Report, Request, Stop, Visit, Window};

const SIMULATIONS_PER_PULSE: u64 = 16;
const SIMULATIONS_PER_LINES: u64 = 4096;
/// As many as DLMC draws by default.
const KEPT_TURNS: usize = 150;

/// How a simulation's moves are made, and its end is valued.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// As in a playout, and by the evaluation.
    Random,
    Keen,
}

/// Only a limit, a proof or the observer ends a search of turns.
pub(super) type Stopped<T> = Result<T, Stop>;

pub(super) struct Bench<'a, G: Captures, E> {
    pub request: &'a Request<'a, G>,
    pub root: &'a G,
    pub evaluator: &'a E,
    pub playouts: Playouts,
    pub meter: Meter,
    observer: &'a mut dyn Observer<G>,
    is_watched: bool,
    /// The moves that a turn may start with, unless all may.
    openers: Option<Vec<G::Move>>,
    /// The best first, and the keys of the positions that they lead to.
    best: Vec<Line<G::Move>>,
    keys: Vec<u64>,
    judged: u64,
}

/// Plays so many whole turns, or to the end of the game.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn simulate<G: Captures, E: Evaluator<G>, F: FnMut(G::Move)>(
    position: &mut G,
    mut turns: u32,
    (style, guided): (Style, bool),
    evaluator: &E,
    playouts: &mut Playouts,
    mut played: F,
) {
    while turns > 0 && position.outcome().is_none() {
        let mv = match style {
            Style::Random => position.random_move(guided, |count| playouts.below(count)),
            Style::Keen => evaluator.keen_move(position, |count| playouts.below(count)),
        };
        played(mv);
        position.apply(mv);
        turns -= u32::from(!position.is_mid_turn());
    }
}

impl<'a, G: Captures, E: Evaluator<G>> Bench<'a, G, E> {
    pub fn new(request: &'a Request<'a, G>, evaluator: &'a E, observer: &'a mut dyn Observer<G>) -> Self {
        let mut meter = Meter::start(request.limits);
        meter.nodes_per_pulse = SIMULATIONS_PER_PULSE;
        Bench {
            request,
            root: request.history.position(),
            evaluator,
            playouts: Playouts::new(request.options.sampling),
            meter,
            is_watched: observer.watches_nodes(),
            observer,
            openers: (!request.only.is_empty()).then(|| request.root_moves()),
            best: Vec::new(),
            keys: Vec::new(),
            judged: 0,
        }
    }

    /// Runs a search that judges turns until it is stopped.
    pub fn run(
        request: &'a Request<'a, G>,
        evaluator: &'a E,
        observer: &'a mut dyn Observer<G>,
        search: fn(&mut Self) -> Stopped<Stop>,
    ) -> Report<G::Move> {
        let mut bench = Bench::new(request, evaluator, observer);
        bench.enter(bench.root, None, 0, Visit::Drawn);
        let (Ok(stop) | Err(stop)) = search(&mut bench);
        bench.tell(bench.root, 0, Event::Exit { score: Some(bench.best[0].score) });
        bench.show_best();
        bench.observer.observe(
            bench.root,
            0,
            Event::IterationEnded { complete: true, progress: bench.progress() },
        );
        Report::of_lines(bench.best, bench.meter.nodes, bench.meter.elapsed(), stop)
    }

    pub fn may_start(&self, mv: G::Move) -> bool {
        self.openers.as_ref().is_none_or(|moves| moves.contains(&mv))
    }

    /// An empty turn or, if only some moves may start one, one of those.
    pub fn draft(&mut self) -> Draft<G> {
        let mut draft = Draft::new(self.root);
        if let Some(moves) = &self.openers {
            draft.push(moves[self.playouts.below(moves.len() as u32) as usize]);
        }
        draft
    }

    /// Whether a turn ends the game in its side's favour, so that no other need be looked at.
    pub fn wins(&self, turn: &Draft<G>) -> bool {
        turn.position.outcome() == Some(Outcome::Win(self.root.side_to_move()))
    }

    pub fn tell(&mut self, position: &G, ply: usize, event: Event<'_, G::Move>) {
        if self.is_watched {
            self.observer.observe(position, ply, event);
        }
    }

    pub fn enter(&mut self, position: &G, mv: Option<G::Move>, ply: usize, visit: Visit) {
        self.tell(
            position,
            ply,
            Event::Enter { mv, node: Node { ply, depth: 0, window: Window::FULL }, visit },
        );
    }

    /// Tells of the way down a turn, runs `judge` at its end, and tells of the way back with that score. `best` is
    /// the score of the best turn before it.
    pub fn visit(
        &mut self,
        turn: &Draft<G>,
        visit: Visit,
        best: Option<Score>,
        judge: impl FnOnce(&mut Self) -> Stopped<Score>,
    ) -> Stopped<Score> {
        let mut positions = vec![];
        let told = if self.is_watched { &turn.moves[..] } else { &[] };
        for (ply, &mv) in told.iter().enumerate() {
            let next = positions.last().unwrap_or(self.root).play(mv);
            self.enter(&next, Some(mv), ply + 1, visit);
            positions.push(next);
        }
        let judged = judge(self);
        while let Some(position) = positions.pop() {
            let (ply, is_theirs) = (positions.len(), position.side_to_move() != self.root.side_to_move());
            self.tell(
                &position,
                ply + 1,
                Event::Exit { score: judged.ok().map(|score| score.flipped_if(is_theirs)) },
            );
            if let Ok(score) = judged {
                let best = best.filter(|_| ply == 0).map_or(score, |best| best.max(score));
                let scored = Event::Scored {
                    mv: turn.moves[ply],
                    score,
                    best,
                    window: Window { alpha: best, ..Window::FULL },
                };
                self.tell(positions.last().unwrap_or(self.root), ply, scored);
            }
        }
        judged
    }

    /// Counts a simulation, unless a limit is reached.
    pub fn count(&mut self) -> Stopped<()> {
        if self.meter.pulse_is_due() {
            if self.meter.nodes % SIMULATIONS_PER_LINES < SIMULATIONS_PER_PULSE && !self.best.is_empty() {
                self.show_best();
            }
            let pulse = self.observer.pulse(self.progress());
            self.meter.check(pulse)?;
        }
        self.meter.nodes += 1;
        Ok(())
    }

    /// The points for the side to move at the root after one simulation of so many turns. With a `seed`, its random numbers
    /// are the same each time.
    fn simulate(&mut self, turn: &Draft<G>, turns: u32, style: Style, seed: Option<u64>) -> i32 {
        let (mut end, ply, guided) =
            (turn.position.clone(), turn.moves.len(), self.request.options.sampling.guided);
        let mut seeded = seed.map(|seed| self.playouts.reseeded(seed));
        let playouts = seeded.as_mut().unwrap_or(&mut self.playouts);
        simulate(&mut end, turns, (style, guided), self.evaluator, playouts, |mv| {
            if self.is_watched {
                self.observer.observe(&turn.position, ply, Event::Rolled { mv });
            }
        });
        let value =
            if style == Style::Keen { self.evaluator.outlook(&end) } else { self.evaluator.evaluate(&end) };
        let worth_to = |position: &G| value.flipped_if(position.side_to_move() != end.side_to_move());
        let leaf = if turns == 0 { Leaf::Horizon } else { Leaf::Simulated };
        self.tell(&turn.position, ply, Event::Evaluated { score: worth_to(&turn.position), leaf });
        worth_to(self.root).points()
    }

    /// Simulates after a turn for as long as `goes_on` says so of the sums so far. If that was all `count` times, the
    /// turn is kept among the best. Returns the sum after each simulation.
    pub fn judge(
        &mut self,
        turn: &Draft<G>,
        trial: Trial,
        goes_on: impl Fn(&[i32]) -> bool,
    ) -> Stopped<Vec<i32>> {
        let (mut sums, mut stop, best) = (Vec::new(), Ok(()), self.best.first().map(|line| line.score));
        let (count, is_won) =
            (if turn.position.outcome().is_some() { 1 } else { trial.count }, self.wins(turn));
        let score = self.visit(turn, Visit::Drawn, best, |bench| {
            while sums.len() < count && goes_on(&sums) {
                stop = bench.count();
                // The first turn gets a value whatever the limits, so that there is one to report.
                if stop.is_err() && (best.is_some() || !sums.is_empty()) {
                    break;
                }
                let seed = trial.seed.map(|seed| seed.wrapping_add(sums.len() as u64));
                sums.push(sums.last().unwrap_or(&0) + bench.simulate(turn, trial.turns, trial.style, seed));
            }
            let mean = Score::estimate(sums.last().unwrap_or(&0) / sums.len().max(1) as i32);
            match turn.position.outcome() {
                _ if best.is_some() && stop.is_err() => stop.map(|()| mean),
                Some(outcome) if is_won => {
                    Ok(Score::of_outcome(outcome, bench.root.side_to_move(), turn.moves.len()))
                }
                _ => Ok(mean),
            }
        })?;
        self.judged += 1;
        if sums.len() == count || best.is_none() {
            self.keep(turn, score, trial.turns.max(1));
        }
        if is_won { Err(Stop::Solved) } else { stop.map(|()| sums) }
    }

    /// Of turns that lead to one position, the best is kept; and of those that tie, the first stays ahead.
    fn keep(&mut self, turn: &Draft<G>, score: Score, depth: u32) {
        let place = self.best.partition_point(|line| line.score >= score);
        let most = KEPT_TURNS.max(self.request.options.lines);
        let key = turn.position.key();
        if place < most && !self.keys[..place].contains(&key) {
            let dropped = self.keys.iter().position(|&other| other == key).unwrap_or(most - 1);
            if dropped < self.keys.len() {
                self.keys.remove(dropped);
                self.best.remove(dropped);
            }
            self.keys.insert(place, key);
            self.best.insert(place, Line::new(score, depth, turn.moves.clone()));
        }
    }

    fn show_best(&mut self) {
        self.observer.observe(self.root, 0, Event::Judged { turns: &self.best, all: self.judged });
        self.observer.observe(self.root, 0, Event::Lines { lines: &self.best });
    }

    fn progress(&self) -> Progress {
        Progress { nodes: self.meter.nodes, elapsed: self.meter.elapsed(), table_fill: 0.0 }
    }
}

/// How a turn is judged: by the mean of `count` simulations, of so many `turns`.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub count: usize,
    pub turns: u32,
    pub style: Style,
    /// Gives every turn the same random numbers, so that a difference between two is less often luck.
    pub seed: Option<u64>,
}
