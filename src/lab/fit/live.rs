//! Making a live model: SPSA aims its rules by games, and matches against the fixed policy then set what it spends.

use std::path::Path;

use crate::any::GameSettings;
use crate::engine::{Engine, Spec};
use crate::fuzzy::System;
use crate::game::History;
use crate::lab::{
    Conditions, Knob, LabError, Match, Moment, Openings, Results, Schedule, Tuner, USUAL_PAIRS, Watcher,
};
use crate::search::depth::Policy;
use crate::text::write_file;

const START: &str = include_str!("start.fml");
const START_FILE: &str = "start.fml";
const FORMULAS: &str = "fml.extra_effort.";
/// In doublings of the nodes: how far SPSA pushes a constant, and a coefficient over its input's whole domain.
/// Much more, and the two engines differ so in their nodes that the price drowns the games' results.
const PUSHES: [f64; 2] = [0.5, 0.7];
/// The matches that set the budget. One more measures the result.
const ROUNDS: u64 = 3;
/// The tuning has so many games for each of a match's.
const GAMES_RATIO: u32 = 12;
/// A game whose players draw lots may have no opening at all, but a search that deepens would play one game over and over.
const LEAST_OPENING_PLIES: u32 = 3;

pub struct LiveFit<'a> {
    /// With its base depth, and a live model to start from if it has one of its own.
    pub spec: Spec,
    pub games: u32,
    /// As a multiple of the fixed policy's nodes.
    pub budget: f64,
    pub node_price: f64,
    pub settings: &'a GameSettings,
    pub concurrency: usize,
}

pub struct Fitted {
    pub fml: String,
    /// The tuned numbers, by their names as parameters.
    pub values: Vec<(String, f64)>,
    /// Its match against the fixed policy, on openings of its own.
    pub results: Results,
}

impl LiveFit<'_> {
    /// All its games are kept in `folder`, so it resumes.
    pub fn run(&self, folder: &Path, watcher: Watcher) -> Result<Fitted, LabError> {
        std::fs::create_dir_all(folder).map_err(LabError::at(folder))?;
        write_file(&folder.join(START_FILE), START).map_err(LabError::at(folder))?;
        let model = self.spec.model.clone().or(Some(folder.join(START_FILE)));
        let spec = Spec { policy: Some(Policy::Fuzzy), time: None, nodes: None, model, ..self.spec.clone() };
        let engine = &Engine::new(spec, self.settings)?;
        if !engine.decides_live() {
            return Err(LabError::Unfit(format!(
                "{} does not deepen under a live model; leave out --live",
                self.spec
            )));
        }
        let knobs = self.knobs(engine);
        let (openings, conditions) =
            (&self.openings(self.settings)?, Conditions { games: self.games, ..Conditions::default() });
        let tuner =
            Tuner { engine, openings, conditions, settings: self.settings, concurrency: self.concurrency };
        let schedule = Schedule { knobs: knobs.clone(), pairs: 2 * USUAL_PAIRS, node_price: self.node_price };
        let mut values = tuner.tune(schedule, folder, watcher)?.values;
        let mut round = 0;
        loop {
            round += 1;
            let mut spec = engine.spec().clone();
            values.iter().for_each(|(name, value)| spec.set_param(name, *value));
            let tuned = Engine::new(spec, self.settings)?;
            let results = self.measure(&tuned, round, folder, watcher)?;
            if round > ROUNDS {
                return Ok(Fitted { fml: self.described(&tuned), values, results });
            }
            let excess = (results.standing.node_ratio().unwrap_or(self.budget) / self.budget).log2();
            for ((_, value), knob) in
                values.iter_mut().zip(&knobs).filter(|(_, knob)| is_constant(&knob.name))
            {
                *value = knob.nearest(*value - excess);
            }
        }
    }

    /// The conclusions alone, so that the sets stay as a reader expects them.
    fn knobs(&self, engine: &Engine) -> Vec<Knob> {
        let push = |name: &str| {
            let input =
                engine.model().inputs().iter().find(|input| name.ends_with(&format!(".{}", input.name)));
            input.map_or(PUSHES[0], |input| PUSHES[1] / (input.domain.end() - input.domain.start()))
        };
        let own = engine.parameters().into_iter().filter(|parameter| parameter.name.starts_with(FORMULAS));
        own.map(|parameter| Knob {
            c_end: push(&parameter.name),
            ..Knob::of(&parameter, Knob::r_end_for(self.games))
        })
        .collect()
    }

    fn openings(&self, settings: &GameSettings) -> Result<Openings, LabError> {
        let mut settings = settings.clone();
        settings.level_openings();
        settings.openings.plies = settings.openings.plies.max(LEAST_OPENING_PLIES);
        Openings::random(History::new(settings.new_game()), &settings)
    }

    fn measure(
        &self,
        tuned: &Engine,
        round: u64,
        folder: &Path,
        watcher: Watcher,
    ) -> Result<Results, LabError> {
        let mut settings = self.settings.clone();
        settings.seed = settings.seed.wrapping_add(round);
        let fixed = Spec {
            policy: Some(Policy::Fixed),
            model: None,
            params: self.spec.params.clone(),
            ..tuned.spec().clone()
        };
        let conditions = Conditions {
            games: self.games.div_ceil(GAMES_RATIO).next_multiple_of(2).min(crate::lab::MOST_GAMES),
            ..Conditions::default()
        };
        let contest = Match::new(
            [tuned.clone(), Engine::new(fixed, &settings)?],
            self.openings(&settings)?,
            conditions,
            &settings,
        )?;
        let title = format!("match {round} of {}", ROUNDS + 1);
        let results =
            contest.run(&folder.join(format!("match-{round}")), self.concurrency, &mut |sight| {
                watcher(Moment::Match(&title, sight))
            })?;
        if results.is_complete() { Ok(results) } else { Err(LabError::Interrupted) }
    }

    fn described(&self, tuned: &Engine) -> String {
        let depth = tuned.base_depth(&self.settings.new_game());
        let LiveFit { spec, games, budget, node_price, .. } = self;
        let model: System =
            tuned.model().clone().named(&format!("live, tuned for {} at depth {depth}", spec.kind.name()));
        model.to_fml(&format!("Made by plyscope fit, live, for {spec}: {games} games, budget {budget}, node price {node_price}, seed {}.", self.settings.seed))
    }
}

fn is_constant(name: &str) -> bool {
    name.strip_prefix(FORMULAS).is_some_and(|rest| !rest.contains('.'))
}
