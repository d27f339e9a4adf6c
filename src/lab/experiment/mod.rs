//! The papers' experiments. Each is some matches or searches, and tables that set our results beside the published ones.

mod alphabeta_uct;
mod depth_policies;
mod dlmc;
mod findings;
mod genetic_fml;
mod vacancy_ranking;

use std::ops::ControlFlow;
use std::path::Path;

pub use findings::{Chart, Findings, Table};

use super::{Conditions, LabError, Match, Openings, Results, Sight};
use crate::engine::{Engine, Spec, Spoken};
use crate::game::connect6::Connect6;
use crate::game::nogo::NoGo;
use crate::game::surakarta::Surakarta;
use crate::game::tubstap::Tubstap;
use crate::game::{Game, History};
use crate::settings::Settings;
use crate::text::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    DepthPolicies,
    AlphaBetaUct,
    VacancyRanking,
    GeneticFml,
    Dlmc,
}

/// How large to make an experiment. What is not set is at the experiment's own default.
#[derive(Clone, Debug, Default)]
pub struct Scale {
    /// For each match; where there are none, the number of positions.
    pub games: Option<u32>,
    pub engine: Option<Spec>,
    /// The shortest time for a move, in milliseconds.
    pub time: Option<u32>,
    pub concurrency: usize,
}

/// How far an experiment has come.
pub enum Moment<'a, G: Spoken> {
    /// A match, under its title.
    Match(&'a str, Sight<'a, G>),
    /// Work that has no games to show.
    Counted { done: usize, total: usize, unit: &'static str },
    /// What has been found so far.
    Interim(&'a Findings),
}

/// Is shown each moment, and may stop the experiment.
pub type Watcher<'a, G> = &'a mut dyn FnMut(Moment<G>) -> ControlFlow<()>;

/// Plays an experiment's matches, each into a folder of its own.
struct Bench<'a, G: Spoken> {
    scale: &'a Scale,
    settings: &'a Settings,
    folder: &'a Path,
    watcher: Watcher<'a, G>,
}

impl Experiment {
    pub const ALL: &[Experiment] = &[
        Experiment::DepthPolicies,
        Experiment::AlphaBetaUct,
        Experiment::VacancyRanking,
        Experiment::GeneticFml,
        Experiment::Dlmc,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Experiment::DepthPolicies => "depth-policies",
            Experiment::AlphaBetaUct => "alphabeta-uct",
            Experiment::VacancyRanking => "vacancy-ranking",
            Experiment::GeneticFml => "genetic-fml",
            Experiment::Dlmc => "dlmc",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Experiment::DepthPolicies => "fuzzy depth against fixed and linear (Qiu et al.)",
            Experiment::AlphaBetaUct => "alpha-beta against UCT at three times (Zhang et al.)",
            Experiment::VacancyRanking => "ranked search against the full one (Zhang et al.)",
            Experiment::GeneticFml => "evolved fuzzy models against Monte-Carlo (Lee et al.)",
            Experiment::Dlmc => "depth-limited Monte-Carlo against UCT (Fujiki)",
        }
    }

    /// The name of the game that its paper is about.
    pub fn game(self) -> &'static str {
        match self {
            Experiment::DepthPolicies | Experiment::AlphaBetaUct => Surakarta::NAME,
            Experiment::VacancyRanking => Connect6::NAME,
            Experiment::GeneticFml => NoGo::NAME,
            Experiment::Dlmc => Tubstap::NAME,
        }
    }

    pub fn named(name: &str) -> Result<Experiment, String> {
        let found = Experiment::ALL.iter().find(|experiment| experiment.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            unknown("experiment", name, &Experiment::ALL.iter().map(|each| each.name()).collect::<Vec<_>>())
        })
    }

    /// Plays whatever games `folder` lacks.
    pub fn run<G: Spoken>(
        self,
        scale: &Scale,
        settings: &Settings,
        folder: &Path,
        watcher: Watcher<G>,
    ) -> Result<Findings, LabError> {
        if G::NAME != self.game() {
            return Err(LabError::Unfit(format!(
                "{} is an experiment on {}, not {}",
                self.name(),
                self.game(),
                G::NAME
            )));
        }
        let mut bench = Bench { scale, settings, folder, watcher };
        match self {
            Experiment::DepthPolicies => depth_policies::run(&mut bench),
            Experiment::AlphaBetaUct => alphabeta_uct::run(&mut bench),
            Experiment::VacancyRanking => vacancy_ranking::run(&mut bench),
            Experiment::GeneticFml => genetic_fml::run(&mut bench),
            Experiment::Dlmc => dlmc::run(&mut bench),
        }
    }
}

impl<G: Spoken> Bench<'_, G> {
    /// The spec that the user chose, or else the paper's.
    fn engine_or(&self, paper: &str) -> Result<Spec, LabError> {
        Ok(self.scale.engine.clone().map_or_else(|| Spec::parse(paper, self.settings), Ok)?)
    }

    fn named(&self, name: &str, spec: Spec) -> Result<Engine<G>, LabError> {
        Ok(Engine::new(Spec { name: Some(name.to_owned()), ..spec }, self.settings)?)
    }

    /// Plays a whole match between two named engines, from random openings.
    fn play(&mut self, engines: [(&str, Spec); 2], conditions: Conditions) -> Result<Results, LabError> {
        let [first, second] = engines.map(|(name, spec)| self.named(name, spec));
        let openings = Openings::random(History::new(G::new_game(self.settings)), self.settings)?;
        self.play_from([first?, second?], openings, conditions)
    }

    fn play_from(
        &mut self,
        engines: [Engine<G>; 2],
        openings: Openings<G>,
        conditions: Conditions,
    ) -> Result<Results, LabError> {
        let title = format!("{} against {}", engines[0].spec().label(), engines[1].spec().label());
        let contest = Match::new(engines, openings, conditions, self.settings)?;
        let folder = self.folder.join(contest.folder_name(&title));
        let results = contest.run(&folder, self.scale.concurrency, &mut |sight| {
            (self.watcher)(Moment::Match(&title, sight))
        })?;
        if results.is_complete() { Ok(results) } else { Err(LabError::Interrupted) }
    }
}
