//! The Analysis view: the live search of one position, and what goes with it.

mod curve;
mod insight;
mod ratings;
mod steering;
mod tiller;

pub use curve::CurvePoint;
pub use insight::Insight;

use curve::Curve;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use tiller::Tiller;

use super::notebook::{Notebook, Topic};
use super::worker::Worker;
use super::{Document, ENGINE_LOG, Surroundings};
use crate::any::Onlooker;
use crate::any::{Move, Position};
use crate::book::BookMove;
use crate::engine::{Engine, Fault, Outside, Plan, Spec, Traffic};
use crate::game::History;
use crate::search::depth::Policy;
use crate::search::{Event, Line, MoveResult, Observer, Progress, Pulse, Report, Statistics, Stop};
use crate::study::deflate;
use crate::sync::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Searching,
    Paused,
    Stopped(Stop),
    /// An outside engine has failed.
    Failed,
}

/// What the engine has found so far.
#[derive(Clone, Default)]
pub(super) struct Findings {
    /// Of the first search, which is the one on show.
    statistics: Statistics<Move>,
    /// Of each search that has ended.
    reports: Vec<Report<Move>>,
    fault: Option<Fault>,
    /// The points that have been taken off the first search's scores; see [`deflate`].
    flattery: i32,
    /// The policy that has had enough, if the search only waits.
    parked_under: Option<Policy>,
}

/// Passes an outside engine's lines on to be shown.
struct Relay<'a> {
    statistics: Statistics<Move>,
    onlooker: Onlooker<'a>,
}

impl Observer<Position> for Relay<'_> {
    fn observe(&mut self, position: &Position, ply: usize, event: Event<'_, Move>) {
        self.statistics.observe(position, ply, event);
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        Observer::<Position>::pulse(&mut self.statistics, progress);
        (self.onlooker)(progress, self.statistics.passes(), &|| self.statistics.clone())
    }
}

/// A search of a comparison, and its result once it has one.
type Compared<'a> = (&'a Plan, Option<&'a Report<Move>>);

pub struct Analysis {
    engine: Engine,
    /// The engine's program, if it is an outside one, and what passes between us.
    outside: Option<(Arc<Mutex<Outside>>, Traffic)>,
    log: PathBuf,
    pub(super) lines: usize,
    pub(super) unlimited: bool,
    /// The root moves to search; none for all.
    pub(super) only: Vec<Move>,
    /// The search on show; then, in a comparison, those of the other policies.
    plans: Vec<Plan>,
    /// If its policy can change under way.
    tiller: Option<Tiller>,
    /// Best first; none unless the end-game tables have the position.
    move_results: Vec<MoveResult<Move>>,
    /// Best first; none unless the game ranks its moves.
    ranking: Vec<(Move, i32)>,
    /// Best first; none unless the book has the position.
    book_moves: Vec<BookMove>,
    findings: Findings,
    /// The search on show, and what it found when it last ran.
    topic: Option<Topic>,
    recalled: Vec<Line<Move>>,
    worker: Worker<Findings>,
    pub curve: Curve,
    pub(super) insight: Insight,
}

impl Analysis {
    pub(super) fn start(engine: Engine, history: &History<Position>, around: &Surroundings) -> Self {
        // Further lines keep alpha lower at the root, so a textbook tree would not prune as in the book.
        let lines =
            if history.position().extent().is_some() { 1 } else { around.settings.workbench.lines as usize };
        let mut analysis = Analysis {
            engine: engine.clone(),
            outside: None,
            log: around.state_folder.join(ENGINE_LOG),
            lines,
            unlimited: false,
            only: Vec::new(),
            plans: Vec::new(),
            tiller: None,
            move_results: Vec::new(),
            ranking: Vec::new(),
            book_moves: Vec::new(),
            findings: Findings::default(),
            topic: None,
            recalled: Vec::new(),
            worker: around.worker(),
            curve: Curve::new(around.worker()),
            insight: Insight::new(around.worker()),
        };
        analysis.use_engine(engine);
        analysis.restart(history);
        analysis
    }

    /// Ends unlimited analysis, which would hide the change. A program that is still wanted keeps running.
    pub(super) fn use_engine(&mut self, engine: Engine) {
        let kept = self.outside.take().filter(|_| engine.spec().has_program_of(self.engine.spec()));
        self.outside = kept.or_else(|| {
            let traffic = engine.spec().is_external().then(|| Traffic::rolling(self.log.clone()))?;
            Some((Arc::new(Mutex::new(Outside::of(&engine, traffic.clone())?)), traffic))
        });
        (self.engine, self.unlimited) = (engine, false);
    }

    pub(super) fn restart(&mut self, history: &History<Position>) {
        let plan = self.engine.plan(history, self.engine.policy(), self.lines, &self.only);
        self.run(history, vec![if self.unlimited { plan.unlimited() } else { plan }]);
    }

    /// Takes an engine that differs in its policy alone, and lets the search go on under that. False if it cannot.
    pub(super) fn steer(&mut self, engine: &Engine, history: &History<Position>) -> bool {
        let is_alike = Spec { policy: engine.spec().policy, ..self.engine.spec().clone() }.to_string()
            == engine.spec().to_string();
        let is_other_policy = is_alike && engine.policy() != self.engine.policy();
        let Some(tiller) = self.tiller.as_ref().filter(|_| is_other_policy) else { return false };
        tiller.set(engine.policy());
        self.worker.nudge();
        self.plans = vec![engine.plan(history, engine.policy(), self.lines, &self.only)];
        self.engine = engine.clone();
        self.drop_stale_result();
        true
    }

    fn drop_stale_result(&mut self) {
        if self.findings.parked_under.take_if(|policy| *policy != self.engine.policy()).is_some() {
            self.findings.reports.clear();
        }
    }

    pub(super) fn follow_line(&mut self, document: &Document) {
        self.curve.follow(document.record(), document.node(), &self.engine, self.lines);
    }

    /// Looks up what this same search found before, to show until it has come as far again.
    pub(super) fn recall(&mut self, history: &History<Position>, notebook: &Notebook) {
        let only: Vec<_> = self.only.iter().map(|&mv| history.position().move_text(mv)).collect();
        let (spec, digest) = (self.engine.spec(), self.engine.model_digest());
        let topic =
            Topic::of(history, &format!("{spec} {digest:?} {} {} {only:?}", self.unlimited, self.lines));
        (self.topic, self.recalled) = (Some(topic), notebook.read(topic, history.position()));
    }

    /// Notes the lines found, unless those from before go further.
    pub(super) fn note(&self, position: &Position, notebook: &mut Notebook) {
        let is_plain = self.lines().iter().all(|line| line.plain_score().is_some());
        if let Some(topic) =
            self.topic.filter(|_| !self.is_recalling() && !self.lines().is_empty() && is_plain)
        {
            notebook.write(topic, position, self.lines());
        }
    }

    /// Whether the lines are those of an earlier run of this search.
    pub fn is_recalling(&self) -> bool {
        let reach = |lines: &[Line<Move>]| {
            lines.first().map(|line| line.samples.map_or(line.depth.into(), |samples| samples.visits))
        };
        self.report().is_none()
            && self.fault().is_none()
            && reach(&self.recalled) > reach(self.statistics().lines())
    }

    /// Stops searching, and forgets what was found.
    pub(super) fn rest(&mut self) {
        self.worker.cancel();
        self.tiller = None;
        (self.findings, self.topic, self.recalled) = (Findings::default(), None, Vec::new());
    }

    /// Searches under each policy in turn, the engine's own first.
    pub(super) fn compare(&mut self, history: &History<Position>) {
        let mut policies = Policy::COMPARED;
        policies.sort_by_key(|&policy| policy != self.engine.policy());
        self.run(
            history,
            policies.map(|policy| self.engine.plan(history, policy, self.lines, &self.only)).to_vec(),
        );
    }

    fn run(&mut self, history: &History<Position>, mut plans: Vec<Plan>) {
        self.rest();
        self.plans = plans.clone();
        self.move_results = self.engine.evaluator().move_results(history);
        self.ranking = self.engine.evaluator().promise(history.position());
        let book = self.engine.book_to_show();
        self.book_moves = book.map_or(Vec::new(), |book| book.distinct_moves(history.position()));
        let (engine, history) = (self.engine.clone(), history.clone());
        let outside = self.outside.as_ref().map(|(program, _)| Arc::clone(program));
        if let [plan] = &plans[..]
            && plan.steering.is_some()
            && outside.is_none()
            && !self.unlimited
            && history.position().extent().is_none()
        {
            self.tiller = Some(Tiller::new(plan.decision.clone()));
            plans = vec![plan.clone().unbound()];
        }
        let tiller = self.tiller.clone();
        self.worker.submit(move |link, table| {
            let mut findings = Findings::default();
            for plan in plans {
                let onlooker: Onlooker = &mut |progress, passes, statistics| {
                    if let Some(tiller) = &tiller {
                        return tiller.hold(link, progress, passes, statistics);
                    }
                    link.check_in(|| match findings.reports.is_empty() {
                        true => Findings { statistics: statistics(), ..Findings::default() },
                        false => findings.clone(),
                    })
                };
                let outcome = match outside.as_ref().filter(|_| history.ending().is_none()) {
                    Some(program) => {
                        let mut relay = Relay { statistics: Statistics::default(), onlooker };
                        let report = lock(program).search(&history, &plan, None, None, &mut relay);
                        report.map(|report| (report, relay.statistics))
                    }
                    None => Ok(engine.measure(table, &history, &plan, onlooker)),
                };
                let (mut report, statistics) = match outcome {
                    Ok((Report { stop: Stop::Cancelled, .. }, _)) => return,
                    Ok(found) => found,
                    Err(fault) => return link.post(Findings { fault: Some(fault), ..findings }),
                };
                let reply = |after: &History<Position>| {
                    let report =
                        engine.run(table, after, &engine.plan(after, plan.decision.policy, 1, &[]), link);
                    if report.stop == Stop::Cancelled { Err(()) } else { Ok(report.score()) }
                };
                let flattery =
                    if outside.is_some() { Ok(0) } else { deflate(&mut report.lines, &history, reply) };
                let Ok(flattery) = flattery else { return };
                if findings.reports.is_empty() {
                    (findings.statistics, findings.flattery) = (statistics, flattery);
                }
                findings.reports.push(report);
                link.post(findings.clone());
            }
        });
    }

    pub(super) fn collect(&mut self) -> bool {
        let has_news = self.worker.take_news().map(|findings| self.findings = findings).is_some();
        self.drop_stale_result();
        has_news
    }

    pub(super) fn set_paused(&self, paused: bool) {
        self.worker.set_paused(paused);
    }

    pub fn is_paused(&self) -> bool {
        self.worker.is_paused()
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The conversation with the engine, if it is an outside one.
    pub fn traffic(&self) -> Option<&Traffic> {
        self.outside.as_ref().map(|(_, traffic)| traffic)
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.findings.fault.as_ref()
    }

    pub fn is_unlimited(&self) -> bool {
        self.unlimited
    }

    /// How many lines are wanted.
    pub fn line_count(&self) -> usize {
        self.lines
    }

    pub fn plan(&self) -> &Plan {
        &self.plans[0]
    }

    pub fn statistics(&self) -> &Statistics<Move> {
        &self.findings.statistics
    }

    /// The result, once the search has ended.
    pub fn report(&self) -> Option<&Report<Move>> {
        self.findings.reports.first()
    }

    pub fn lines(&self) -> &[Line<Move>] {
        let live = self.report().map_or(self.statistics().lines(), |report| &report.lines);
        let lines = if self.is_recalling() { &self.recalled } else { live };
        &lines[..lines.len().min(self.lines)]
    }

    /// The points by which the scores of its statistics are too high, once that is known.
    pub fn flattery(&self) -> Option<i32> {
        let is_known = !self.engine.game().long_turns || self.report().is_some() || self.is_recalling();
        is_known.then_some(self.findings.flattery)
    }

    pub fn move_results(&self) -> &[MoveResult<Move>] {
        &self.move_results
    }

    pub fn ranking(&self) -> &[(Move, i32)] {
        &self.ranking
    }

    pub fn book_moves(&self) -> &[BookMove] {
        &self.book_moves
    }

    pub fn status(&self) -> Status {
        match self.report() {
            _ if self.is_paused() => Status::Paused,
            _ if self.fault().is_some() => Status::Failed,
            Some(report) => Status::Stopped(report.stop),
            None => Status::Searching,
        }
    }

    /// Whether the engine is Monte-Carlo, and so has visits and win rates where others have iterations.
    pub fn samples(&self) -> bool {
        self.plan().options.algorithm.samples()
    }

    pub fn is_comparing(&self) -> bool {
        self.plans.len() > 1
    }

    pub fn compared(&self, policy: Policy) -> Option<Compared<'_>> {
        let index = self.plans.iter().position(|plan| plan.decision.policy == policy)?;
        Some((&self.plans[index], self.findings.reports.get(index)))
    }

    #[cfg(test)]
    pub(super) fn settle(&mut self) {
        use std::time::Duration;
        const PER_NODE: Duration = Duration::from_nanos(200);
        while self.findings.reports.len() < self.plans.len() && !self.is_paused() && self.fault().is_none() {
            std::thread::sleep(Duration::from_millis(1));
            self.collect();
        }
        self.findings.statistics.fix_speed(PER_NODE);
        self.findings.reports.iter_mut().for_each(|report| report.elapsed = PER_NODE * report.nodes as u32);
    }
}
