//! An engine's search, depth policy and limits. An outside engine is planned for in the same way.

mod error;
mod model;
mod parameters;
mod plan;
mod width;

use std::sync::Arc;

pub use error::EngineError;
pub use model::PAPER_MODEL;
pub use plan::Plan;

use super::{Controls, Kind, Share, Spec, Tablebase, Width};
use crate::any::{AnyGame, Onlooker};
use crate::any::{GameSettings, Judge, Move, Position};
use crate::any::{Kit, KitError};
use crate::book::Book;
use crate::dials::Parameter;
use crate::fuzzy::{ModelError, System};
use crate::game::History;
use crate::search::Statistics;
use crate::search::depth::{LiveModel, Planner, Policy};
use crate::search::{Limits, Observer, Options, Report, Request, Sampling, Switch, Table};
use crate::settings::{Expand, Patience, Playout, Uct};
use model::{Models, load_models};

#[derive(Clone)]
pub struct Engine {
    game: AnyGame,
    spec: Spec,
    policy: Policy,
    options: Options,
    planner: Planner,
    live: Arc<LiveModel>,
    has_own_live_model: bool,
    /// The nodes a second that it is assumed to search.
    speed: f64,
    /// The simulations that UCT makes unless a limit says otherwise.
    simulations: u64,
    evaluator: Judge,
    /// Of the model's text, if that is the user's own.
    model_digest: Option<u64>,
    weights_digest: Option<u64>,
    book: Option<Arc<Book>>,
    /// On a game clock, what this move is worth; the spec has the most that it may take.
    share: Option<Share>,
    patience: Patience,
    /// Another engine to play a game's very first turn.
    opener: Option<Box<Engine>>,
    /// Kept if its spec has set some, since their ranges are those that they had before.
    parameters: Option<Arc<[Parameter]>>,
}

fn sampling(spec: &Spec, uct: Uct, seed: u64) -> Sampling {
    Sampling {
        exploration: spec.exploration.unwrap_or(uct.c),
        expand_all: spec.expand.unwrap_or(uct.expand) == Expand::All,
        ripe: uct.ripe,
        rave_bias: uct.rave_bias as f32,
        prior_weight: uct.prior_weight as f32,
        solver_moves: uct.solver_moves,
        guided: spec.playout.unwrap_or(uct.playout) == Playout::Guided,
        longest_playout: spec.longest.unwrap_or(uct.longest),
        seed,
    }
}

impl Engine {
    /// An engine that may be another program. That is looked for, but not started.
    pub fn any(spec: Spec, settings: &GameSettings) -> Result<Self, EngineError> {
        if spec.is_external() {
            let program = spec.program.command.first().ok_or(EngineError::NoCommand)?;
            spec.program.protocol.check(settings.game)?;
            which::which(program).map_err(|_| EngineError::NoProgram(program.clone()))?;
        }
        Self::build(spec, settings)
    }

    /// A built-in engine.
    pub fn new(spec: Spec, settings: &GameSettings) -> Result<Self, EngineError> {
        if spec.is_external() { Err(EngineError::Opaque) } else { Self::build(spec, settings) }
    }

    fn build(spec: Spec, settings: &GameSettings) -> Result<Self, EngineError> {
        let game = settings.game;
        if !spec.kind.plays(game) {
            return Err(EngineError::NotPlayed(spec.kind.name(), game.name));
        }
        let defaults = spec.kind.defaults(&settings.local.engines);
        let mut options = spec
            .switches
            .iter()
            .fold(spec.kind.options(game), |options, &(switch, on)| options.set(switch, on));
        options.hash_mib = spec.hash.unwrap_or(settings.analysis.hash) as usize;
        // Asking now turns a size that the system would refuse into an error, and not an abort in mid-search.
        Vec::<u8>::new()
            .try_reserve_exact(options.hash_mib.saturating_mul(1 << 20))
            .or(Err(EngineError::NoMemory(options.hash_mib)))?;
        let uct = settings.sampling(spec.kind.name());
        options.sampling = sampling(&spec, uct, settings.seed);
        options.trials = settings.local.trials;
        options.threads = spec.threads.unwrap_or(1) as usize;
        if !game.pairs && (spec.width.is_some() || spec.shrink.is_some()) {
            return Err(EngineError::NoWidth(game.name));
        }
        options.width = match spec.width {
            Some(Width::All) => None,
            Some(Width::Best(count)) => Some(count as usize),
            None => defaults.width.map(|width| width.get().into()),
        };
        options.shrink = spec.shrink.unwrap_or(defaults.shrink.into()) as usize;
        let tablebase = spec.tablebase.as_ref().and_then(Tablebase::path);
        let kit = Kit { weights: spec.weights.as_deref(), tablebase: tablebase.as_deref() };
        let (mut evaluator, weights_digest) =
            settings.local.judge.equipped(kit)?.unwrap_or((settings.local.judge.clone(), None));
        let Models { once, live, has_own_live_model, digest: model_digest } =
            load_models(game, &spec, &options, &mut evaluator)?;
        let mut planner = Planner::new(defaults.depth, Arc::new(once), defaults.cost);
        planner.linear = settings.linear;
        let policy = spec.effective_policy(settings);
        let book = spec.book.as_ref().map_or(Ok(None), |choice| choice.open(game))?;
        let engine = Engine {
            game,
            spec,
            policy,
            options,
            planner,
            has_own_live_model,
            live,
            speed: defaults.speed,
            simulations: uct.simulations.into(),
            evaluator,
            model_digest,
            weights_digest,
            book,
            share: None,
            patience: settings.external,
            opener: None,
            parameters: None,
        };
        if engine.spec.params.is_empty() { Ok(engine) } else { engine.tuned() }
    }

    /// This engine with the cache's end-game tables, if there are any and its spec names no others.
    pub fn with_cached_tables(&self) -> Result<Self, EngineError> {
        let (mut engine, cache) = (self.clone(), Tablebase::Cache.path());
        if self.spec.tablebase.is_none() && !self.spec.is_external() {
            match self.evaluator.equipped(Kit { weights: None, tablebase: cache.as_deref() }) {
                Ok(Some((evaluator, _))) => {
                    (engine.evaluator, engine.spec.tablebase) = (evaluator, Some(Tablebase::Cache))
                }
                Ok(None) | Err(KitError::NoTables(_) | KitError::NotTaken(..)) => {}
                Err(refusal) => return Err(refusal.into()),
            }
        }
        Ok(engine)
    }

    /// This engine under a referee's controls; with no limit from either, under the default one.
    pub fn under(&self, controls: Controls, settings: &GameSettings) -> Self {
        let spec = self.spec.clone().under(controls).settled(settings);
        Engine { policy: spec.effective_policy(settings), spec, ..self.clone() }.paced(&self.spec, controls)
    }

    /// This engine with another move model.
    pub fn rating_by(&self, system: System) -> Result<Self, ModelError> {
        Ok(Engine { evaluator: self.evaluator.rating_by(system)?, ..self.clone() })
    }

    /// This engine, leaving a game's very first turn to another.
    pub fn opening_with(self, opener: Engine) -> Self {
        Engine { opener: Some(Box::new(opener)), ..self }
    }

    /// The engine that plays in a game as it stands.
    pub(super) fn in_charge(&self, game: &History<Position>) -> &Self {
        self.opener.as_deref().filter(|_| game.moves().is_empty()).unwrap_or(self)
    }

    pub fn switched(mut self, switch: Switch, on: bool) -> Self {
        self.spec.switch(switch, on);
        Engine { options: self.options.set(switch, on), ..self }
    }

    /// This engine with a seed of its own, and at most a share of its clock.
    pub(super) fn for_one_move(&self, share: Option<Share>, seed: u64) -> Self {
        let controls = Controls { share, ..Controls::default() };
        let mut engine = Engine { spec: self.spec.clone().under(controls), ..self.clone() };
        engine.options.sampling.seed = seed;
        engine.paced(&self.spec, controls)
    }

    /// Whether its fuzzy policy decides after each iteration, and not once. A live model of its own makes it deepen.
    pub fn decides_live(&self) -> bool {
        let deepens = match self.spec.is_external() {
            true => self.spec.program.protocol.tells_iterations(),
            false => self.options.has(Switch::Deepening) || self.has_own_live_model,
        };
        let has_model =
            self.has_own_live_model || self.spec.model.is_none() && self.game.live_model.is_some();
        deepens && has_model && self.spec.kind.takes_depth(self.game) && !self.options.algorithm.samples()
    }

    /// If it deepens until its time is up and may pace itself, the usual share is no longer a hard limit.
    fn paced(mut self, own: &Spec, controls: Controls) -> Self {
        let paces = self.options.has(Switch::Pacing)
            && (self.policy == Policy::None
                || self.policy == Policy::Fuzzy && self.decides_live() && self.spec.depth.is_none())
            && self.spec.kind.takes_depth(self.game)
            && !self.spec.is_external();
        if let Some(share) = controls.share.filter(|_| paces) {
            let Spec { time, nodes, .. } =
                own.clone().under(Controls { share: Some(share.stretched()), ..controls });
            (self.spec.time, self.spec.nodes, self.share) = (time, nodes, Some(share));
        }
        self
    }

    /// Forgets the last game, and does what would otherwise hold up the first search of the next.
    pub fn get_ready(&self, table: &mut Table, start: &Position) {
        if self.options.algorithm.samples() {
            table.wipe(0);
        } else if self.options.has(Switch::Table) {
            table.page_in(self.options.hash_mib);
            if self.options.has(Switch::Carry) {
                table.wipe(self.options.hash_mib);
            }
        }
        if self.options.has(Switch::Endings) {
            self.evaluator.prepare(start);
        }
    }

    /// A sentence for each switch or parameter of its spec that changes nothing.
    pub fn idle_switches(&self) -> Vec<String> {
        let idle = |&(switch, _): &(Switch, bool)| {
            let whom = match self.spec.kind {
                Kind::Random | Kind::External => format!("the engine {}", self.spec.kind.name()),
                Kind::Expectimax | Kind::MaxN if !switch.is_convention() => {
                    format!("the engine {}", self.spec.kind.name())
                }
                kind if !switch.serves(self.options.algorithm) => format!("the engine {}", kind.name()),
                kind if !self.game.has_use_for(switch, self.options.algorithm) => {
                    format!("{} in {}", kind.name(), self.game.name)
                }
                _ => return None,
            };
            Some(format!("the switch {} does nothing for {whom}", switch.name()))
        };
        let switches = self.spec.switches.iter().filter(|switch| !self.spec.inherited.contains(switch));
        switches.filter_map(idle).chain(self.idle_parameters()).collect()
    }

    /// Whether its model is a file of the user's.
    pub fn has_own_model(&self) -> bool {
        self.model_digest.is_some()
    }

    /// Of the user's own model and network, so that a change to either is noticed.
    pub fn model_digest(&self) -> Option<u64> {
        self.model_digest.into_iter().chain(self.weights_digest).reduce(|model, weights| model ^ weights)
    }

    pub fn game(&self) -> AnyGame {
        self.game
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

    pub fn base_depth(&self, position: &Position) -> u32 {
        let to_leaves = position.extent().map(|extent| extent.height.max(1));
        self.spec.depth.or(to_leaves).unwrap_or(self.planner.base_depth)
    }

    /// The book to show beside its analysis: the game's own, unless its spec names another or none.
    pub fn book_to_show(&self) -> Option<Arc<Book>> {
        if self.spec.book.is_some() { self.book.clone() } else { Book::shipped(self.game) }
    }

    pub fn evaluator(&self) -> &Judge {
        &self.evaluator
    }

    pub fn run(
        &self,
        table: &mut Table,
        history: &History<Position>,
        plan: &Plan,
        observer: &mut dyn Observer<Position>,
    ) -> Report<Move> {
        match &plan.work {
            Some(work) => work.replay(history.position(), observer),
            None => self.evaluator.search(&plan.request(history), table, observer),
        }
    }

    /// The same search, with its statistics.
    pub fn measure(
        &self,
        table: &mut Table,
        history: &History<Position>,
        plan: &Plan,
        onlooker: Onlooker,
    ) -> (Report<Move>, Statistics<Move>) {
        let Some(work) = &plan.work else {
            return self.evaluator.measure(&plan.request(history), table, onlooker);
        };
        let mut statistics = Statistics::default();
        (work.replay(history.position(), &mut statistics), statistics)
    }

    /// Searches to one depth, whatever the policy and the limits.
    pub fn run_to(
        &self,
        depth: u32,
        table: &mut Table,
        history: &History<Position>,
        observer: &mut dyn Observer<Position>,
    ) -> Report<Move> {
        self.evaluator.search(&Request::new(history, self.options, Limits::depth(depth)), table, observer)
    }

    /// The engine that runs a plan's search alike on any machine: it has no probe, no clock
    /// and one thread. `reached` is the node at which the clock or the user stopped it, if either did.
    pub fn pinned(&self, plan: &Plan, reached: Option<u64>) -> Self {
        let nodes = reached.map(|nodes| nodes.max(1)).or(plan.limits.nodes);
        if let Some(steering) = plan.steering.as_ref().filter(|_| plan.decision.policy == Policy::Fuzzy) {
            let spec = Spec {
                policy: Some(Policy::Fuzzy),
                depth: Some(steering.base_depth),
                time: None,
                threads: None,
                nodes,
                ..self.spec.clone()
            };
            let mut pinned = Engine { spec, policy: Policy::Fuzzy, share: None, ..self.clone() };
            pinned.options.threads = 1;
            return pinned;
        }
        let rates_moves = self.spec.kind.rates_moves(self.game);
        let spec = Spec {
            policy: None,
            depth: None,
            time: None,
            model: self.spec.model.clone().filter(|_| rates_moves),
            threads: None,
            nodes,
            params: self
                .spec
                .params
                .iter()
                .filter(|(name, _)| rates_moves || !name.starts_with(System::DIAL_PREFIX))
                .cloned()
                .collect(),
            ..self.spec.clone()
        };
        let mut pinned = Engine { spec, policy: Policy::None, share: None, ..self.clone() };
        pinned.options.threads = 1;
        if self.spec.kind.takes_depth(self.game) {
            let depth = plan.limits.depth.max(1);
            (pinned.policy, pinned.spec.depth) = (Policy::Fixed, Some(depth));
            if plan.options.has(Switch::Deepening)
                && !self.options.algorithm.samples()
                && !self.options.has(Switch::Deepening)
            {
                pinned.spec.switch(Switch::Deepening, true);
                pinned.options = pinned.options.with(Switch::Deepening);
            }
        }
        pinned
    }
}
