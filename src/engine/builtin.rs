//! An engine's search, depth policy and limits. An outside engine is planned for in the same way.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{Controls, Kind, Spec, Spoken};
use crate::game::{History, digest, mixed};
use crate::players::Form;
use crate::search::depth::{Decision, DepthModel, Features, ModelError, Planner, Policy};
use crate::search::{Limits, MAX_DEPTH, Observer, Options, Report, Request, Switch, Table};
use crate::settings::{Configured, Expand, Patience, Settings};
use crate::text::{FileError, quoted, read_file};

/// The value of `model` that names the built-in model in the paper's own form.
pub const PAPER_MODEL: &str = "paper";
const LARGEST_MODEL_MIB: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot read the model {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{}: {cause}", .path.display())]
    BadModel { path: PathBuf, cause: ModelError },
    #[error("there is no room for {0} MiB; set a smaller hash")]
    NoMemory(usize),
    #[error("an external engine needs a command, as in external,protocol=ugi,cmd=./engine")]
    NoCommand,
    #[error("there is no program {} that can be run; it must be executable, be on the PATH or have a path such as ./NAME, and cmd must be the last key", quoted(.0))]
    NoProgram(String),
    #[error("the protocol {0} has no way to write the moves of {1}; use ugi")]
    NotSpoken(&'static str, &'static str),
    #[error("an external engine's search cannot be looked into; choose a built-in one")]
    Opaque,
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
    /// Of the model's text, if that is the user's own.
    model_digest: Option<u64>,
    patience: Patience,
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

    /// The nodes that this engine's limits allow.
    fn budget(&self) -> Option<u64> {
        let in_time = self.spec.time.map(|time| (f64::from(time) / 1000.0 * self.speed) as u64);
        [in_time, self.spec.nodes].into_iter().flatten().min()
    }

    /// Every input that a depth model could ask for.
    pub fn probed_features(&self, history: &History<G>) -> Features {
        let mut features = history.position().features(&self.evaluator);
        features.probe(
            history,
            &self.evaluator,
            &self.options,
            self.base_depth(history.position()),
            self.budget(),
        );
        features
    }

    /// What a policy decides for a position, with this engine's limits as its budget.
    pub fn decide(&self, history: &History<G>, policy: Policy) -> Decision {
        self.decide_with(history, policy, true)
    }

    fn decide_with(&self, history: &History<G>, policy: Policy, may_probe: bool) -> Decision {
        let position = history.position();
        let probes = may_probe && self.planner.model.needs_probe();
        let features =
            if probes { self.probed_features(history) } else { position.features(&self.evaluator) };
        let mut planner = self.planner.clone();
        planner.base_depth = self.base_depth(position);
        planner.decide(
            if self.spec.kind.takes_depth() { policy } else { Policy::None },
            features,
            self.budget(),
        )
    }

    /// A plan whose decision also says what the other policies would choose.
    pub fn plan(
        &self,
        history: &History<G>,
        policy: Policy,
        lines: usize,
        only: &[G::Move],
    ) -> Plan<G::Move> {
        self.plan_for(history.position(), self.decide(history, policy), policy, lines, only)
    }

    /// A plan for a game. It probes only if its own policy needs that, and then out of its own time.
    pub fn plan_to_play(&self, history: &History<G>, lines: usize, only: &[G::Move]) -> Plan<G::Move> {
        let may_probe = self.policy == Policy::Fuzzy && self.spec.kind.takes_depth();
        let decision = self.decide_with(history, self.policy, may_probe);
        let mut plan = self.plan_for(history.position(), decision, self.policy, lines, only);
        let probing =
            Duration::try_from_secs_f64(plan.decision.probe_cost() as f64 / self.speed).unwrap_or_default();
        plan.limits.time = plan.limits.time.map(|time| time.saturating_sub(probing));
        plan
    }

    fn plan_for(
        &self,
        position: &G,
        mut decision: Decision,
        policy: Policy,
        lines: usize,
        only: &[G::Move],
    ) -> Plan<G::Move> {
        let (samples, mut only) = (self.spec.kind == Kind::Uct, only.to_vec());
        let mut options = self.options;
        options.lines = lines;
        if self.spec.kind == Kind::Random {
            // A search of one move to one ply, so that all that watches a search can watch this too.
            let moves = if only.is_empty() { position.legal_moves() } else { only };
            let lot = mixed([options.sampling.seed, position.key()]) % moves.len().max(1) as u64;
            (only, decision.depth) = (moves.into_iter().skip(lot as usize).take(1).collect(), 1);
        } else if decision.policy == Policy::None {
            options = options.with(Switch::Deepening);
            decision.depth =
                self.spec.depth.or(position.extent().map(|extent| extent.height)).unwrap_or(MAX_DEPTH);
        }
        let mut limits = Limits::depth(decision.depth);
        limits.time = self.spec.time.map(|time| Duration::from_millis(time.into()));
        let runs_on_time = policy == Policy::None && limits.time.is_some();
        let nodes = self.spec.nodes.map(|nodes| nodes - decision.probe_cost());
        limits.nodes = nodes.or((samples && !runs_on_time).then_some(self.simulations));
        let expected_time =
            decision.expected_nodes.and_then(|nodes| Duration::try_from_secs_f64(nodes / self.speed).ok());
        Plan { only, decision, options, limits, expected_time }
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

/// The model, and its digest if it is the user's own.
fn load_model<G: Configured>(
    spec: &Spec,
    options: &Options,
) -> Result<(DepthModel, Option<u64>), EngineError> {
    let path = || spec.model.clone().unwrap_or_else(|| "the built-in model".into());
    let built_in = |form| (G::depth_model(form, options.has(Switch::Quiescence)).to_owned(), None);
    let (text, digest) = match &spec.model {
        None => built_in(Form::Probed),
        Some(name) if name == Path::new(PAPER_MODEL) => built_in(Form::Paper),
        Some(file) => {
            let text = read_file(file, LARGEST_MODEL_MIB)
                .map_err(|cause| EngineError::Unreadable { path: path(), cause })?;
            let digest = digest(&text);
            (text, Some(digest))
        }
    };
    let inputs: Vec<_> = G::DEPTH_INPUTS.iter().map(|input| input.name).collect();
    let model = DepthModel::from_fml(&text, &inputs)
        .map_err(|cause| EngineError::BadModel { path: path(), cause })?;
    Ok((model, digest))
}
