//! An engine's search, depth policy and limits. An outside engine is planned for in the same way.

mod error;
mod model;
mod plan;

use std::sync::Arc;
use std::time::Duration;

pub use error::EngineError;
pub use model::PAPER_MODEL;
pub use plan::Plan;

use super::{Controls, Spec, Spoken};
use crate::game::History;
use crate::search::depth::{Planner, Policy};
use crate::search::{Limits, Observer, Options, Report, Request, Switch, Table};
use crate::settings::{Configured, Expand, Patience, Settings};
use model::load_model;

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
    /// Of the model's text, if that is the user's own.
    model_digest: Option<u64>,
    patience: Patience,
}

impl<G: Spoken> Engine<G> {
    /// An engine that may be another program. That is looked for, but not started.
    pub fn any(spec: Spec, settings: &Settings) -> Result<Self, EngineError> {
        if spec.is_external() {
            let program = spec.program.command.first().ok_or(EngineError::NoCommand)?;
            spec.program.protocol.check::<G>()?;
            which::which(program).map_err(|_| EngineError::NoProgram(program.clone()))?;
        }
        Self::build(spec, settings)
    }
}

impl<G: Configured> Engine<G> {
    /// A built-in engine.
    pub fn new(spec: Spec, settings: &Settings) -> Result<Self, EngineError> {
        if spec.is_external() { Err(EngineError::Opaque) } else { Self::build(spec, settings) }
    }

    fn build(spec: Spec, settings: &Settings) -> Result<Self, EngineError> {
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
        let (model, model_digest) = load_model::<G>(&spec, &options)?;
        let mut planner = Planner::new(defaults.depth, Arc::new(model), defaults.cost);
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
            model_digest,
            patience: settings.external,
        })
    }

    /// This engine under a referee's controls; with no limit from either, under the default one.
    pub fn under(&self, controls: Controls, settings: &Settings) -> Self {
        let spec = self.spec.clone().under(controls).settled(settings);
        Engine { policy: spec.effective_policy(settings), spec, ..self.clone() }
    }

    /// This engine with a seed of its own, and at most some time.
    pub(super) fn for_one_move(&self, time: Option<Duration>, seed: u64) -> Self {
        let mut engine = Engine {
            spec: self.spec.clone().under(Controls { time, ..Controls::default() }),
            ..self.clone()
        };
        engine.options.sampling.seed = seed;
        engine
    }

    pub fn model_digest(&self) -> Option<u64> {
        self.model_digest
    }

    pub fn patience(&self) -> Patience {
        self.patience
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
        let to_leaves = position.extent().map(|extent| extent.height.max(1));
        self.spec.depth.or(to_leaves).unwrap_or(self.planner.base_depth)
    }

    pub fn evaluator(&self) -> &G::Evaluator {
        &self.evaluator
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

    /// Searches to one depth, whatever the policy and the limits.
    pub fn run_to(
        &self,
        depth: u32,
        table: &mut Table,
        history: &History<G>,
        observer: &mut impl Observer<G>,
    ) -> Report<G::Move> {
        Request::new(history, self.options, Limits::depth(depth)).run(&self.evaluator, table, observer)
    }

    /// The engine that runs exactly a plan's search, on any machine: it has no policy to consult and no
    /// clock. `reached` is the node at which the clock or the user stopped it, if either did.
    pub fn pinned(&self, plan: &Plan<G::Move>, reached: Option<u64>) -> Self {
        let nodes = reached.map(|nodes| nodes.max(1)).or(plan.limits.nodes);
        let spec = Spec { policy: None, depth: None, time: None, model: None, nodes, ..self.spec.clone() };
        let mut pinned = Engine { spec, policy: Policy::None, ..self.clone() };
        if self.spec.kind.takes_depth() {
            let depth = plan.limits.depth.max(1);
            (pinned.policy, pinned.spec.depth) = (Policy::Fixed, Some(depth));
            if plan.options.has(Switch::Deepening) && !self.options.has(Switch::Deepening) {
                pinned.spec.switch(Switch::Deepening, true);
                pinned.options = self.options.with(Switch::Deepening);
            }
        }
        pinned
    }
}
