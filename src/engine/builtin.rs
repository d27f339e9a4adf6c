//! A built-in engine: a search, its depth policy and its limits.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Spec;
use crate::game::History;
use crate::search::depth::{Decision, DepthModel, ModelError, Planner, Policy};
use crate::search::{Limits, MAX_DEPTH, Observer, Options, Report, Switch, Table, search_in};
use crate::settings::{Configured, Settings};
use crate::text::{FileError, read_file};

const LARGEST_MODEL_MIB: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot read the model {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{}: {cause}", .path.display())]
    BadModel { path: PathBuf, cause: ModelError },
}

#[derive(Clone, Debug)]
pub struct Engine<G: Configured> {
    spec: Spec,
    policy: Policy,
    options: Options,
    planner: Planner,
    /// The nodes a second that it is assumed to search.
    speed: f64,
    evaluator: G::Evaluator,
}

/// All that determines one search of a position.
#[derive(Clone, Debug)]
pub struct Plan {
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
            evaluator: G::evaluator(settings),
        })
    }

    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    pub fn policy(&self) -> Policy {
        self.policy
    }

    pub fn base_depth(&self) -> u32 {
        self.planner.base_depth
    }

    pub fn evaluator(&self) -> &G::Evaluator {
        &self.evaluator
    }

    /// What a policy decides for a position, with this engine's limits as its budget.
    pub fn decide(&self, position: &G, policy: Policy) -> Decision {
        let in_time = self.spec.time.map(|time| (f64::from(time) / 1000.0 * self.speed) as u64);
        let budget = [in_time, self.spec.nodes].into_iter().flatten().min();
        self.planner.decide(policy, position.features(&self.evaluator), budget)
    }

    pub fn plan(&self, position: &G, policy: Policy, lines: usize) -> Plan {
        let mut decision = self.decide(position, policy);
        let mut options = self.options;
        options.lines = lines;
        if policy == Policy::None {
            options = options.with(Switch::Deepening);
            decision.depth = self.spec.depth.unwrap_or(MAX_DEPTH);
        }
        let mut limits = Limits::depth(decision.depth);
        (limits.nodes, limits.time) =
            (self.spec.nodes, self.spec.time.map(|time| Duration::from_millis(time.into())));
        let expected_time =
            decision.expected_nodes.and_then(|nodes| Duration::try_from_secs_f64(nodes / self.speed).ok());
        Plan { decision, options, limits, expected_time }
    }

    pub fn run(
        &self,
        table: &mut Table,
        history: &History<G>,
        plan: &Plan,
        observer: &mut impl Observer<G>,
    ) -> Report<G::Move> {
        search_in(table, history, &self.evaluator, &plan.options, &plan.limits, observer)
    }
}

impl Plan {
    /// The same search, deepening until it is stopped.
    pub fn unlimited(mut self) -> Plan {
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
