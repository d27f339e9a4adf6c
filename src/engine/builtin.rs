//! A built-in engine: a search, its depth policy and its limits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{Kind, Spec};
use crate::game::History;
use crate::search::depth::{Decision, DepthModel, ModelError, Planner, Policy};
use crate::search::{Limits, MAX_DEPTH, Observer, Options, Report, Request, Switch, Table};
use crate::settings::{Configured, Expand, Settings};
use crate::text::{FileError, read_file};

const LARGEST_MODEL_MIB: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot read the model {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{}: {cause}", .path.display())]
    BadModel { path: PathBuf, cause: ModelError },
    #[error("there is no room for {0} MiB; set a smaller hash")]
    NoMemory(usize),
}

#[derive(Clone, Debug)]
pub struct Engine<G: Configured> {
    spec: Spec,
    policy: Policy,
    options: Options,
    planner: Planner,
    /// The nodes a second that it is assumed to search.
    speed: f64,
    /// The simulations that UCT makes unless a limit says otherwise.
    simulations: u64,
    evaluator: G::Evaluator,
}

/// All that determines one search of a position.
#[derive(Clone, Debug)]
pub struct Plan<M> {
    /// The root moves to search; none for all.
    pub only: Vec<M>,
    pub decision: Decision,
    pub options: Options,
    pub limits: Limits,
    pub expected_time: Option<Duration>,
}

impl<G: Configured> Engine<G> {
    pub fn new(spec: Spec, settings: &Settings) -> Result<Self, EngineError> {
        let defaults = spec.kind.defaults(G::engines(settings));
        let mut options =
            spec.switches.iter().fold(spec.kind.options(), |options, &(switch, on)| options.set(switch, on));
        options.hash_mib = spec.hash.unwrap_or(settings.analysis.hash) as usize;
        // Asking now turns a size that the system would refuse into an error, and not an abort in mid-search.
        Vec::<u8>::new()
            .try_reserve_exact(options.hash_mib.saturating_mul(1 << 20))
            .or(Err(EngineError::NoMemory(options.hash_mib)))?;
        options.sampling.exploration = spec.exploration.unwrap_or(settings.uct.c);
        options.sampling.expand_all = spec.expand.unwrap_or(settings.uct.expand) == Expand::All;
        options.sampling.seed = settings.seed;
        let mut planner = Planner::new(
            spec.depth.unwrap_or(defaults.depth),
            Arc::new(load_model::<G>(&spec)?),
            defaults.cost,
        );
        planner.linear = settings.linear;
        let policy = spec.effective_policy(settings);
        Ok(Engine {
            spec,
            policy,
            options,
            planner,
            speed: defaults.speed,
            simulations: settings.uct.simulations.into(),
            evaluator: G::evaluator(settings),
        })
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    pub fn policy(&self) -> Policy {
        self.policy
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn base_depth(&self, position: &G) -> u32 {
        let to_leaves = position.extent().filter(|_| self.spec.depth.is_none());
        to_leaves.map_or(self.planner.base_depth, |extent| extent.height.max(1))
    }

    pub fn evaluator(&self) -> &G::Evaluator {
        &self.evaluator
    }

    /// What a policy decides for a position, with this engine's limits as its budget.
    pub fn decide(&self, position: &G, policy: Policy) -> Decision {
        let in_time = self.spec.time.map(|time| (f64::from(time) / 1000.0 * self.speed) as u64);
        let budget = [in_time, self.spec.nodes].into_iter().flatten().min();
        let mut planner = self.planner.clone();
        planner.base_depth = self.base_depth(position);
        planner.decide(policy, position.features(&self.evaluator), budget)
    }

    pub fn plan(&self, position: &G, policy: Policy, lines: usize, only: &[G::Move]) -> Plan<G::Move> {
        let samples = self.spec.kind == Kind::Uct;
        let mut decision = self.decide(position, if samples { Policy::None } else { policy });
        let mut options = self.options;
        options.lines = lines;
        if decision.policy == Policy::None {
            options = options.with(Switch::Deepening);
            decision.depth =
                self.spec.depth.or(position.extent().map(|extent| extent.height)).unwrap_or(MAX_DEPTH);
        }
        let mut limits = Limits::depth(decision.depth);
        limits.time = self.spec.time.map(|time| Duration::from_millis(time.into()));
        let runs_on_time = policy == Policy::None && limits.time.is_some();
        limits.nodes = self.spec.nodes.or((samples && !runs_on_time).then_some(self.simulations));
        let expected_time =
            decision.expected_nodes.and_then(|nodes| Duration::try_from_secs_f64(nodes / self.speed).ok());
        Plan { only: only.to_vec(), decision, options, limits, expected_time }
    }

    pub fn run(
        &self,
        table: &mut Table,
        history: &History<G>,
        plan: &Plan<G::Move>,
        observer: &mut impl Observer<G>,
    ) -> Report<G::Move> {
        let mut request = Request::new(history, plan.options, plan.limits);
        request.only = &plan.only;
        request.run(&self.evaluator, table, observer)
    }

    /// The engine that runs exactly a plan's search, on any machine: it has no policy to consult and no
    /// clock. `reached` is the node at which the clock or the user stopped it, if either did.
    pub fn pinned(&self, plan: &Plan<G::Move>, reached: Option<u64>) -> Self {
        let nodes = reached.map(|nodes| nodes.max(1)).or(plan.limits.nodes);
        let spec = Spec { policy: None, depth: None, time: None, model: None, nodes, ..self.spec.clone() };
        let mut pinned = Engine { spec, policy: Policy::None, ..self.clone() };
        if self.spec.kind != Kind::Uct {
            let depth = plan.limits.depth.max(1);
            (pinned.policy, pinned.spec.depth, pinned.planner.base_depth) =
                (Policy::Fixed, Some(depth), depth);
            if plan.options.has(Switch::Deepening) && !self.options.has(Switch::Deepening) {
                pinned.spec.switch(Switch::Deepening, true);
                pinned.options = self.options.with(Switch::Deepening);
            }
        }
        pinned
    }
}

impl<M> Plan<M> {
    /// The same search, deepening until it is stopped.
    pub fn unlimited(mut self) -> Self {
        (self.decision.policy, self.decision.depth, self.decision.expected_nodes) =
            (Policy::None, MAX_DEPTH, None);
        Plan {
            options: self.options.with(Switch::Deepening),
            limits: Limits::default(),
            expected_time: None,
            ..self
        }
    }
}

fn load_model<G: Configured>(spec: &Spec) -> Result<DepthModel, EngineError> {
    let path = || spec.model.clone().unwrap_or_else(|| "the built-in model".into());
    let text = match &spec.model {
        Some(file) => read_file(file, LARGEST_MODEL_MIB)
            .map_err(|cause| EngineError::Unreadable { path: path(), cause })?,
        None => G::DEPTH_MODEL.to_owned(),
    };
    DepthModel::from_fml(&text, G::DEPTH_INPUTS)
        .map_err(|cause| EngineError::BadModel { path: path(), cause })
}
