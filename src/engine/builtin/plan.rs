//! From a position to the search that an engine runs on it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Engine;
use crate::any::{AnyGame, Move, Position};
use crate::engine::Kind;
use crate::engine::Share;
use crate::game::Game;
use crate::game::{History, Legend, Score, mixed};
use crate::search::Request;
use crate::search::depth::{Decision, Features, Policy, Steering};
use crate::search::{Account, Limits, MAX_DEPTH, Options, Switch, Task, Work};

/// A move from the book is searched this deep, so that it comes with a score and a line like any other.
const BOOK_DEPTH: u32 = 8;

/// All that determines one search of a position.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The root moves to search; none for all.
    pub only: Vec<Move>,
    pub decision: Decision,
    /// If the fuzzy policy is asked after each iteration. Until then, `decision` has the base depth for it.
    pub steering: Option<Steering>,
    pub options: Options,
    pub limits: Limits,
    pub expected_time: Option<Duration>,
    pub carries_table: bool,
    /// What making the plan took. It comes out of the time limit.
    pub spent: Duration,
    /// The whole search, if it is one that is worked out beforehand.
    pub work: Option<Arc<Work<Move>>>,
    /// What its scores stand for, unless they are points.
    pub legend: Option<Arc<Legend>>,
}

impl Plan {
    pub fn account(&self) -> Option<&Account> {
        self.work.as_ref().map(|work| &work.account)
    }

    pub fn score_text(&self, game: AnyGame, score: Score) -> String {
        self.legend.as_ref().map_or_else(|| game.score_text(score), |legend| legend.text(score))
    }

    /// A score in whole points, for programs that take no others.
    pub fn points(&self, score: Score) -> i32 {
        let rounded =
            |legend: &Arc<Legend>| Score::estimate(legend.number(score).unwrap_or(0.0).round() as i32);
        self.legend.as_ref().map_or(score, rounded).points()
    }

    pub(super) fn request<'a>(&'a self, history: &'a History<Position>) -> Request<'a, Position> {
        let mut request = Request::new(history, self.options, self.limits);
        request.limits.time = self.limits.time.map(|time| time.saturating_sub(self.spent));
        (request.only, request.carries_table) = (&self.only, self.carries_table);
        request.steering = self.steering.as_ref();
        request
    }

    /// The same search as one of a game's. Under a depth policy it still starts from an empty table, so that
    /// its depth means what it says.
    pub fn in_game(self) -> Self {
        let is_paced = self.limits.usual_time.is_some() || self.limits.usual_nodes.is_some();
        Plan {
            carries_table: self.options.has(Switch::Carry)
                && (is_paced || self.decision.policy == Policy::None),
            ..self
        }
    }

    /// The same search, which goes on whatever a policy says, until its observer or a limit stops it.
    pub fn unbound(mut self) -> Self {
        self.steering.iter_mut().for_each(|steering| steering.is_binding = false);
        self.limits.depth = MAX_DEPTH;
        self
    }

    /// The same search, deepening until it is stopped.
    pub fn unlimited(mut self) -> Self {
        if self.work.is_some() {
            return self;
        }
        let depth = if self.options.algorithm.has_horizon() { self.limits.depth } else { MAX_DEPTH };
        (self.decision.policy, self.decision.depth, self.decision.expected_nodes) =
            (Policy::None, depth, None);
        Plan {
            options: self.options.with(Switch::Deepening),
            limits: Limits::depth(depth),
            expected_time: None,
            steering: self.steering.map(|steering| Steering { is_binding: false, ..steering }),
            ..self
        }
    }
}

impl Engine {
    /// The nodes that this engine's limits allow.
    fn budget(&self) -> Option<u64> {
        let in_time = self.spec.time.map(|time| (f64::from(time) / 1000.0 * self.speed) as u64);
        [in_time, self.spec.nodes].into_iter().flatten().min()
    }

    /// Every input that a depth model could ask for.
    pub fn probed_features(&self, history: &History<Position>) -> Features {
        let mut features = self.evaluator.features(history.position());
        self.evaluator.probe(
            &mut features,
            history,
            &self.options,
            self.base_depth(history.position()),
            self.budget(),
        );
        features
    }

    /// What a policy decides for a position, with this engine's limits as its budget.
    pub fn decide(&self, history: &History<Position>, policy: Policy) -> Decision {
        self.decide_with(history, policy, self.spec.kind.takes_depth(self.game))
    }

    fn decide_with(&self, history: &History<Position>, policy: Policy, may_probe: bool) -> Decision {
        let position = history.position();
        let probes = may_probe && self.planner.model.needs_probe() && !self.decides_live();
        let features = if probes { self.probed_features(history) } else { self.evaluator.features(position) };
        let mut planner = self.planner.clone();
        planner.base_depth = self.base_depth(position);
        let policy = if self.spec.kind.takes_depth(self.game) { policy } else { Policy::None };
        let decision = planner.decide(policy, features, self.budget());
        if self.decides_live() { decision.pending(self.live.system.name()) } else { decision }
    }

    /// A plan whose decision also says what the other policies would choose.
    pub fn plan(&self, history: &History<Position>, policy: Policy, lines: usize, only: &[Move]) -> Plan {
        self.plan_for(history, policy, self.spec.kind.takes_depth(self.game), lines, only)
    }

    /// A plan for a game. It probes only if its own policy needs that.
    pub fn plan_to_play(&self, history: &History<Position>, lines: usize, only: &[Move]) -> Plan {
        let may_probe = self.policy == Policy::Fuzzy && self.spec.kind.takes_depth(self.game);
        self.plan_for(history, self.policy, may_probe, lines, only)
    }

    /// The same as one move of a game, which may come from its book.
    pub fn plan_in_game(&self, history: &History<Position>, lines: usize, only: &[Move]) -> Plan {
        let random = mixed([self.options.sampling.seed, history.position().key()]);
        let book = self.book.as_ref().filter(|_| only.is_empty());
        let Some(mv) = book.and_then(|book| book.choose(history, random)) else {
            return self.plan_to_play(history, lines, only).in_game();
        };
        let mut plan = self.plan_to_play(history, lines, &[mv]).in_game();
        plan.limits.depth = plan.limits.depth.min(BOOK_DEPTH);
        plan
    }

    fn plan_for(
        &self,
        history: &History<Position>,
        policy: Policy,
        may_probe: bool,
        lines: usize,
        only: &[Move],
    ) -> Plan {
        let position = history.position();
        // The smallest end-game tables would otherwise be built in mid-search, while its time runs.
        if self.spec.time.is_some() && self.options.has(Switch::Endings) && !self.spec.is_external() {
            self.evaluator.prepare(position);
        }
        let began = Instant::now();
        let mut decision = self.decide_with(history, policy, may_probe);
        let (samples, mut only) = (self.options.algorithm.samples(), only.to_vec());
        let mut options = self.options;
        options.lines = lines;
        if self.spec.kind == Kind::Random {
            // A search of one move to one ply, so that all that watches a search can watch this too.
            let moves = if only.is_empty() { position.legal_moves() } else { only };
            let number = mixed([options.sampling.seed, position.key()]) % moves.len().max(1) as u64;
            (only, decision.depth) = (moves.into_iter().skip(number as usize).take(1).collect(), 1);
        } else if decision.policy == Policy::None && options.algorithm.has_horizon() {
            decision.depth = decision.fixed;
        } else if decision.policy == Policy::None {
            options = options.with(Switch::Deepening);
            decision.depth =
                self.spec.depth.or(position.extent().map(|extent| extent.height)).unwrap_or(MAX_DEPTH);
        }
        let is_binding = self.share.is_some() || decision.policy == Policy::Fuzzy && self.decides_live();
        let steering = (is_binding || may_probe && self.decides_live()).then(|| Steering {
            model: Arc::clone(&self.live),
            base_depth: decision.fixed,
            piece_points: self.game.piece_points,
            inputs: decision.features.inputs.clone(),
            cost: (self.share.is_none() && !self.spec.is_external())
                .then_some((self.planner.cost, decision.features.branching)),
            is_binding,
        });
        let mut limits = Limits::depth(decision.depth);
        if is_binding && decision.policy == Policy::Fuzzy {
            options = options.with(Switch::Deepening);
            limits.depth = position.extent().map_or(MAX_DEPTH, |extent| extent.height);
        }
        limits.time = self.spec.time.map(|time| Duration::from_millis(time.into()));
        (limits.usual_time, limits.usual_nodes) =
            (self.share.and_then(Share::usual_time), self.share.and_then(Share::usual_nodes));
        let runs_on_time = limits.time.is_some() && policy == Policy::None;
        let nodes = self.spec.nodes.map(|nodes| nodes.saturating_sub(decision.probe_cost()));
        limits.nodes = nodes.or((samples && !runs_on_time).then_some(self.simulations));
        decision.expected_nodes = decision.expected_nodes.filter(|_| !samples);
        let expected_time =
            decision.expected_nodes.and_then(|nodes| Duration::try_from_secs_f64(nodes / self.speed).ok());
        let extent = position.extent();
        let work = extent.as_ref().and_then(|extent| {
            // Where nobody can be told of a misfit, as in mid-game, the tree's own method stands in.
            let own = Some(self.spec.kind.method()).filter(|method| extent.methods.contains(method));
            let (method, simulations) = (own.unwrap_or(extent.methods[0]), self.spec.nodes);
            let depth = self.spec.depth.unwrap_or(extent.height);
            position.work(&Task { method, options: self.options, depth, simulations, only: only.clone() })
        });
        if let Some(work) = &work {
            let conventions = Switch::ALL.iter().filter(|switch| switch.is_convention());
            options = conventions.fold(Options::textbook(work.algorithm), |plain, &switch| {
                plain.set(switch, options.has(switch))
            });
            limits = Limits { nodes: self.spec.nodes, ..Limits::depth(self.base_depth(position)) };
        }
        Plan {
            legend: work
                .as_ref()
                .map(|work| Arc::clone(&work.account.legend))
                .or(extent.and_then(|extent| extent.legend)),
            work: work.map(Arc::new),
            only,
            decision,
            steering,
            options,
            limits,
            expected_time,
            carries_table: false,
            spent: began.elapsed(),
        }
    }
}
