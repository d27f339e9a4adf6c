//! The papers' experiments. Each is some matches or searches, and tables that set our results beside the published ones.

use std::path::Path;

use super::{Conditions, Findings, LabError, Match, Moment, Openings, Results, Watcher};
use crate::any::{AnyGame, GameSettings};
use crate::engine::{Engine, Spec};
use crate::game::History;
use crate::text::unknown;

/// A game has its experiments among its extras.
#[derive(Clone, Copy, Debug)]
pub struct Experiment {
    pub name: &'static str,
    pub about: &'static str,
    /// The name of the game that its paper is about.
    pub game: &'static str,
    pub method: fn(&mut Bench) -> Result<Findings, LabError>,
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

/// Plays an experiment's matches, each into a folder of its own.
pub struct Bench<'a> {
    pub scale: &'a Scale,
    pub settings: &'a GameSettings,
    pub folder: &'a Path,
    pub watcher: Watcher<'a>,
}

impl Experiment {
    pub fn all(games: &[AnyGame]) -> impl Iterator<Item = Experiment> {
        games.iter().flat_map(|game| game.profile().extras().copied())
    }

    pub fn named(games: &[AnyGame], name: &str) -> Result<Experiment, String> {
        let found = Experiment::all(games).find(|experiment| experiment.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            unknown("experiment", name, &Experiment::all(games).map(|each| each.name).collect::<Vec<_>>())
        })
    }

    /// Plays whatever games `folder` lacks.
    pub fn run(
        self,
        scale: &Scale,
        settings: &GameSettings,
        folder: &Path,
        watcher: Watcher,
    ) -> Result<Findings, LabError> {
        let (Experiment { name, game, .. }, given) = (self, settings.game.name);
        if given != game {
            return Err(LabError::Unfit(format!("{name} is an experiment on {game}, not {given}")));
        }
        (self.method)(&mut Bench { scale, settings, folder, watcher })
    }
}

impl Bench<'_> {
    /// The spec that the user chose, or else the paper's.
    pub fn engine_or(&self, paper: &str) -> Result<Spec, LabError> {
        Ok(self.scale.engine.clone().map_or_else(|| Spec::parse(paper, self.settings), Ok)?)
    }

    pub fn named(&self, name: &str, spec: Spec) -> Result<Engine, LabError> {
        Ok(Engine::new(Spec { name: Some(name.to_owned()), ..spec }, self.settings)?)
    }

    /// Plays a whole match between two named engines, from random openings.
    pub fn play(&mut self, engines: [(&str, Spec); 2], conditions: Conditions) -> Result<Results, LabError> {
        let [first, second] = engines.map(|(name, spec)| self.named(name, spec));
        let openings = Openings::random(History::new(self.settings.new_game()), self.settings)?;
        self.play_from([first?, second?], openings, conditions)
    }

    pub fn play_from(
        &mut self,
        engines: [Engine; 2],
        openings: Openings,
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
