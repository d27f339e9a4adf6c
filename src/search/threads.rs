//! Running one search on several threads.
//!
//! In Lazy SMP every thread searches the whole tree by itself, and finds in the hash table what the others have
//! finished. [`Crew`] keeps them on different work.

use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::crew::Crew;
use super::{Event, Limits, Observer, Progress, Pulse, Report, Request, Stop, Switch};
use crate::game::{Captures, Game};

const MOMENT: Duration = Duration::from_micros(200);

/// What the threads of one search share.
#[derive(Default)]
struct Team {
    crew: Crew,
    is_done: AtomicBool,
    helper_nodes: AtomicU64,
    /// The leader holds this while its observer has a pulse, so that a pause holds the helpers too.
    gate: RwLock<()>,
}

/// Stops the helpers when it is dropped, so that not even a panic leaves them searching.
struct Dismissal<'a>(&'a Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.is_done.store(true, Relaxed);
    }
}

/// The caller's observer, on the caller's thread. It sees that thread's events and every thread's nodes.
struct Leader<'a, O> {
    observer: &'a mut O,
    team: &'a Team,
}

impl<O> Leader<'_, O> {
    fn of_all(&self, own: Progress) -> Progress {
        Progress { nodes: own.nodes + self.team.helper_nodes.load(Relaxed), ..own }
    }
}

impl<G: Game, O: Observer<G>> Observer<G> for Leader<'_, O> {
    #[inline(always)]
    fn observe(&mut self, position: &G, ply: usize, mut event: Event<'_, G::Move>) {
        if let Event::IterationEnded { progress, .. } = &mut event {
            *progress = self.of_all(*progress);
        }
        self.observer.observe(position, ply, event);
    }

    fn watches_nodes(&self) -> bool {
        self.observer.watches_nodes()
    }

    fn watches_weighing(&self) -> bool {
        self.observer.watches_weighing()
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        let _closed = self.team.gate.write();
        self.observer.pulse(self.of_all(progress))
    }
}

/// The observer of every other thread.
struct Helper<'a> {
    team: &'a Team,
    counted: u64,
}

impl<G: Game> Observer<G> for Helper<'_> {
    fn watches_nodes(&self) -> bool {
        false
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        drop(self.team.gate.read());
        self.team.helper_nodes.fetch_add(progress.nodes - self.counted, Relaxed);
        self.counted = progress.nodes;
        if self.team.is_done.load(Relaxed) { Pulse::Stop } else { Pulse::Go }
    }
}

/// Runs `search` on each thread, until it ends on this one. Returns this thread's report, with every thread's
/// nodes, and the others' own.
pub(super) fn together<G: Captures>(
    request: &Request<G>,
    observer: &mut impl Observer<G>,
    search: impl Fn(&Request<G>, &mut dyn Observer<G>) -> Report<G::Move> + Sync,
) -> (Report<G::Move>, Vec<Report<G::Move>>) {
    let team = &Team::default();
    lead(request, team, &mut Leader { observer, team }, &search)
}

type Search<'a, G> = dyn Fn(&Request<G>, &mut dyn Observer<G>) -> Report<<G as Game>::Move> + Sync + 'a;

/// Apart from [`together`], so that the code for threads is compiled once a game.
fn lead<G: Captures>(
    request: &Request<G>,
    team: &Team,
    leader: &mut dyn Observer<G>,
    search: &Search<G>,
) -> (Report<G::Move>, Vec<Report<G::Move>>) {
    let threads = (request.options.threads as u64).min(request.limits.nodes.unwrap_or(u64::MAX)).max(1);
    thread::scope(|scope| {
        let start = |number| {
            let request = share(request, &team.crew, number, threads);
            let work = move || search(&request, &mut Helper { team, counted: 0 });
            // If the system has no more threads to give, the others do without.
            thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let helpers: Vec<_> = (1..threads).map_while(start).collect();
        let dismissal = Dismissal(team);
        let mut report = search(&share(request, &team.crew, 0, threads), leader);
        // In UCT every thread's simulations count, so the others get to finish their shares.
        let waits = request.options.algorithm.samples();
        while waits && report.stop == Stop::Nodes && !helpers.iter().all(|helper| helper.is_finished()) {
            wait(&mut report, request.limits, leader);
        }
        drop(dismissal);
        let joined = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        let others: Vec<_> = joined.collect();
        for other in &others {
            (report.nodes, report.leaves) = (report.nodes + other.nodes, report.leaves + other.leaves);
        }
        (report, others)
    })
}

/// A search that was cut short takes a helper's lines, if the helper has got further.
pub(super) fn deeper<M>(report: Report<M>, helper: Report<M>) -> Report<M> {
    let progress = |report: &Report<M>| report.lines.last().map(|line| (line.depth, line.score));
    let was_cut_short = matches!(report.stop, Stop::Time | Stop::Nodes);
    match was_cut_short && helper.lines.len() == report.lines.len() && progress(&helper) > progress(&report) {
        true => Report { lines: helper.lines, depth: helper.depth, score: helper.score, ..report },
        false => report,
    }
}

/// Lets a moment pass after this thread's search, and stops the report if its time or its observer says so.
fn wait<G: Game>(report: &mut Report<G::Move>, limits: Limits, observer: &mut dyn Observer<G>) {
    let began = Instant::now();
    thread::sleep(MOMENT);
    report.elapsed += began.elapsed();
    if observer.pulse(Progress { nodes: report.nodes, elapsed: report.elapsed, table_fill: 0.0 })
        == Pulse::Stop
    {
        report.stop = Stop::Cancelled;
    } else if limits.time.is_some_and(|limit| report.elapsed >= limit) {
        report.stop = Stop::Time;
    }
}

/// One thread's part of a request: its share of the nodes and a seed of its own. Only the first has a solver
/// beside its playouts, or a clock, unless the time must be shared out within a turn.
fn share<'a, G: Captures>(
    request: &Request<'a, G>,
    crew: &'a Crew,
    number: u64,
    threads: u64,
) -> Request<'a, G> {
    let nodes = request.limits.nodes.map(|nodes| nodes / threads + u64::from(number < nodes % threads));
    let limits =
        if number == 0 || G::LONG_TURNS { request.limits } else { Limits::depth(request.limits.depth) };
    let mut options = request.options;
    if number > 0 && options.algorithm.samples() {
        options = options.without(Switch::Endings);
    }
    options.sampling.seed = options.sampling.seed.wrapping_add(number << 32);
    Request {
        options,
        limits: Limits { nodes, ..limits },
        steering: request.steering.filter(|_| number == 0),
        crew: (threads > 1).then_some(crew),
        is_helper: number > 0,
        ..*request
    }
}
