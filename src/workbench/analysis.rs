//! The live analysis of one position.

use std::time::Duration;

use super::worker::{Link, Waker, Worker};
use crate::engine::{Engine, Plan};
use crate::game::{Game, History};
use crate::search::depth::Policy;
use crate::search::{Algorithm, Event, Line, Observer, Progress, Pulse, Report, Statistics, Stop};
use crate::settings::Configured;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Searching,
    Paused,
    Stopped(Stop),
}

/// What the engine has found so far.
#[derive(Clone)]
struct Findings<M> {
    /// Of the first search, which is the one on show.
    statistics: Statistics<M>,
    /// Of each search that has ended.
    reports: Vec<Report<M>>,
}

impl<M> Default for Findings<M> {
    fn default() -> Self {
        Findings { statistics: Statistics::default(), reports: Vec::new() }
    }
}

/// Passes a search's events to the statistics, and those to the screen.
struct Relay<'a, M> {
    link: &'a mut Link<Findings<M>>,
    statistics: Statistics<M>,
    /// What there is to show, once the first search is over.
    earlier: &'a Findings<M>,
}

impl<G: Game> Observer<G> for Relay<'_, G::Move> {
    #[inline(always)]
    fn observe(&mut self, position: &G, ply: usize, event: Event<'_, G::Move>) {
        self.statistics.observe(position, ply, event);
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        Observer::<G>::pulse(&mut self.statistics, progress);
        self.link.check_in(|| match self.earlier.reports.is_empty() {
            true => Findings { statistics: self.statistics.clone(), reports: Vec::new() },
            false => self.earlier.clone(),
        })
    }
}

/// A search of a comparison, and its result once it has one.
type Compared<'a, M> = (&'a Plan<M>, Option<&'a Report<M>>);

pub struct Analysis<G: Configured> {
    pub(super) engine: Engine<G>,
    pub(super) lines: usize,
    pub(super) unlimited: bool,
    /// The root moves to search; none for all.
    pub(super) only: Vec<G::Move>,
    /// The search on show; then, in a comparison, those of the other policies.
    plans: Vec<Plan<G::Move>>,
    findings: Findings<G::Move>,
    worker: Worker<Findings<G::Move>>,
}

impl<G: Configured> Analysis<G> {
    pub(super) fn start(
        engine: Engine<G>,
        history: &History<G>,
        lines: usize,
        wake: Waker,
        refresh: Duration,
    ) -> Self {
        let (worker, findings) = (Worker::spawn(wake, refresh), Findings::default());
        let mut analysis = Analysis {
            engine,
            lines,
            unlimited: false,
            only: Vec::new(),
            plans: Vec::new(),
            findings,
            worker,
        };
        analysis.restart(history);
        analysis
    }

    pub(super) fn restart(&mut self, history: &History<G>) {
        let plan = self.engine.plan(history.position(), self.engine.policy(), self.lines, &self.only);
        self.run(history, vec![if self.unlimited { plan.unlimited() } else { plan }]);
    }

    /// Searches under each policy in turn, the engine's own first.
    pub(super) fn compare(&mut self, history: &History<G>) {
        let mut policies = Policy::COMPARED;
        policies.sort_by_key(|&policy| policy != self.engine.policy());
        self.run(
            history,
            policies
                .map(|policy| self.engine.plan(history.position(), policy, self.lines, &self.only))
                .to_vec(),
        );
    }

    fn run(&mut self, history: &History<G>, plans: Vec<Plan<G::Move>>) {
        (self.plans, self.findings) = (plans.clone(), Findings::default());
        let (engine, history) = (self.engine.clone(), history.clone());
        self.worker.submit(move |link, table| {
            let mut findings = Findings::default();
            for plan in plans {
                let mut relay = Relay { link, statistics: Statistics::default(), earlier: &findings };
                let report = engine.run(table, &history, &plan, &mut relay);
                if report.stop == Stop::Cancelled {
                    return;
                }
                if findings.reports.is_empty() {
                    findings.statistics = relay.statistics;
                }
                findings.reports.push(report);
                link.post(findings.clone());
            }
        });
    }

    pub(super) fn collect(&mut self) -> bool {
        self.worker.take_news().map(|findings| self.findings = findings).is_some()
    }

    pub(super) fn set_paused(&self, paused: bool) {
        self.worker.set_paused(paused);
    }

    pub fn is_paused(&self) -> bool {
        self.worker.is_paused()
    }

    pub fn engine(&self) -> &Engine<G> {
        &self.engine
    }

    pub fn is_unlimited(&self) -> bool {
        self.unlimited
    }

    /// How many lines are wanted.
    pub fn line_count(&self) -> usize {
        self.lines
    }

    pub fn plan(&self) -> &Plan<G::Move> {
        &self.plans[0]
    }

    pub fn statistics(&self) -> &Statistics<G::Move> {
        &self.findings.statistics
    }

    /// The result, once the search has ended.
    pub fn report(&self) -> Option<&Report<G::Move>> {
        self.findings.reports.first()
    }

    pub fn lines(&self) -> &[Line<G::Move>] {
        let lines = self.report().map_or(self.statistics().lines(), |report| &report.lines);
        &lines[..lines.len().min(self.lines)]
    }

    pub fn status(&self) -> Status {
        match self.report() {
            _ if self.is_paused() => Status::Paused,
            Some(report) => Status::Stopped(report.stop),
            None => Status::Searching,
        }
    }

    /// Whether the engine is Monte-Carlo, and so has visits and win rates where others have passes.
    pub fn samples(&self) -> bool {
        self.plan().options.algorithm == Algorithm::Uct
    }

    pub fn is_comparing(&self) -> bool {
        self.plans.len() > 1
    }

    pub fn compared(&self, policy: Policy) -> Option<Compared<'_, G::Move>> {
        let index = self.plans.iter().position(|plan| plan.decision.policy == policy)?;
        Some((&self.plans[index], self.findings.reports.get(index)))
    }

    #[cfg(test)]
    pub(super) fn settle(&mut self) {
        const PER_NODE: Duration = Duration::from_nanos(200);
        while self.findings.reports.len() < self.plans.len() && !self.is_paused() {
            std::thread::sleep(Duration::from_millis(1));
            self.collect();
        }
        self.findings.statistics.fix_speed(PER_NODE);
        self.findings.reports.iter_mut().for_each(|report| report.elapsed = PER_NODE * report.nodes as u32);
    }
}
