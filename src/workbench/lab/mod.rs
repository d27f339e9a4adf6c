//! The Lab view's work: one match, experiment or evolution, on threads of its own.

mod actions;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use actions::Offer;

use super::Surroundings;
use super::worker::{Link, Worker};
use crate::any::AnyGame;
use crate::any::GameSettings;
use crate::engine::Engine;
use crate::game::History;
use crate::lab::{
    Conditions, Evolution, Experiment, Findings, LabError, Live, Match, Moment, Openings, Played, Results,
    Scale, Sight, all_cores,
};
use crate::search::Pulse;

#[derive(Clone)]
enum Work {
    /// The engines, the number of games, and the start of the folder's name.
    Match(Box<[Engine; 2]>, u32, String),
    Experiment(Experiment, Option<u32>),
    /// With its number of rounds.
    Evolution(Option<u32>),
}

#[derive(Clone, Debug)]
pub enum Stage {
    Running,
    Paused,
    /// With an experiment's findings.
    Finished(Option<Arc<Findings>>),
    Failed(String),
}

/// All that there is to show of the work.
#[derive(Clone)]
pub struct News {
    pub stage: Stage,
    /// The last is the one being played.
    pub matches: Vec<Arc<Results>>,
    /// Where the files are.
    pub folder: PathBuf,
    pub live: Option<Live>,
    /// For work that has no games to show: how far it has come, in words, and what it has found so far.
    pub count: Option<String>,
    pub interim: Option<Arc<Findings>>,
}

impl News {
    fn take_in(&mut self, sight: Sight) {
        let is_new = self.folder != sight.folder;
        if is_new || sight.ended.is_some() {
            self.matches.truncate(self.matches.len() - usize::from(!is_new));
            self.matches.push(Arc::new(sight.results.clone()));
            self.folder = sight.folder.to_owned();
        }
        // Between two games the board keeps the last one.
        self.live = sight.live.or(self.live.take().filter(|_| !is_new));
    }
}

pub struct Lab {
    settings: GameSettings,
    /// The folder for all its work.
    home: PathBuf,
    /// What to tell the user.
    remark: Option<String>,
    pub offers: Vec<Offer>,
    worker: Worker<News>,
    /// None while the menu is on show.
    task: Option<(Work, News)>,
    /// The row of the menu or of the games that the user has gone to.
    selected: Option<usize>,
}

impl Lab {
    pub(super) fn new(around: &Surroundings) -> Self {
        let (settings, home, worker) =
            (around.settings.clone(), around.state_folder.join("lab"), around.worker());
        Lab {
            offers: Offer::all(settings.game),
            settings,
            home,
            remark: None,
            worker,
            task: None,
            selected: None,
        }
    }

    pub fn game(&self) -> AnyGame {
        self.settings.game
    }

    pub fn news(&self) -> Option<&News> {
        self.task.as_ref().map(|(_, news)| news)
    }

    pub fn is_running(&self) -> bool {
        self.news().is_some_and(|news| matches!(news.stage, Stage::Running))
    }

    pub fn is_paused(&self) -> bool {
        self.news().is_some_and(|news| matches!(news.stage, Stage::Paused))
    }

    pub fn experiment(&self) -> Option<Experiment> {
        match self.task {
            Some((Work::Experiment(experiment, _), _)) => Some(experiment),
            _ => None,
        }
    }

    /// Every finished game, with its match.
    pub fn games(&self) -> impl Iterator<Item = (&Results, &Played)> {
        let matches = self.news().into_iter().flat_map(|news| &news.matches);
        matches.flat_map(|results| results.games.iter().map(move |game| (&**results, &**game)))
    }

    /// The selected row. Until the user chooses, it is the menu's first or the latest game.
    pub fn selection(&self) -> usize {
        let last = self.rows().saturating_sub(1);
        self.selected.unwrap_or(if self.task.is_some() { last } else { 0 }).min(last)
    }

    pub fn rows(&self) -> usize {
        self.news()
            .map_or(self.offers.len(), |news| news.matches.iter().map(|results| results.games.len()).sum())
    }

    pub(super) fn collect(&mut self) -> bool {
        let news = self.worker.take_news();
        self.task.as_mut().zip(news).map(|((_, old), new)| *old = new).is_some()
    }

    /// Starts the work, or goes on with it: its folder has the games so far.
    fn run(&mut self, work: Work) {
        let mut news = News {
            stage: Stage::Running,
            matches: Vec::new(),
            folder: self.home.clone(),
            live: None,
            count: None,
            interim: None,
        };
        let earlier = self.task.take().map(|(_, earlier)| News { stage: Stage::Running, ..earlier });
        self.task = Some((work.clone(), earlier.unwrap_or_else(|| news.clone())));
        let (settings, home) = (self.settings.clone(), self.home.clone());
        self.worker.submit(move |link, _| {
            news.stage = match work.carry_out(&settings, &home, &mut news, link) {
                Ok(findings) => Stage::Finished(findings.map(Arc::new)),
                Err(error) => Stage::Failed(error.to_string()),
            };
            link.post(News { live: None, ..news });
        });
    }
}

impl Work {
    fn carry_out(
        self,
        settings: &GameSettings,
        home: &Path,
        news: &mut News,
        link: &mut Link<News>,
    ) -> Result<Option<Findings>, LabError> {
        // One core is left for the screen and the analysis.
        let concurrency = all_cores().saturating_sub(1).max(1);
        let mut watch = |moment: Moment| {
            match moment {
                Moment::Match(_, sight) => news.take_in(sight),
                Moment::Counted { done, total, unit } => {
                    news.count = Some(format!("{done} of {total} {unit}"))
                }
                Moment::Interim(findings) => news.interim = Some(Arc::new(findings.clone())),
            }
            if link.check_in(|| news.clone()) == Pulse::Stop {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match self {
            Work::Match(engines, games, title) => {
                let openings = Openings::random(History::new(settings.new_game()), settings)?;
                let contest =
                    Match::new(*engines, openings, Conditions { games, ..Conditions::default() }, settings)?;
                let folder = home.join(contest.folder_name(&title));
                contest.run(&folder, concurrency, &mut |sight| watch(Moment::Match("", sight))).map(|_| None)
            }
            Work::Experiment(experiment, games) => {
                let (scale, folder) =
                    (Scale { games, concurrency, ..Scale::default() }, home.join(experiment.name));
                let findings = experiment.run(&scale, settings, &folder, &mut watch)?;
                findings.write(&folder)?;
                news.folder = folder;
                Ok(Some(findings))
            }
            Work::Evolution(rounds) => {
                let (mut settings, folder) =
                    (settings.clone(), home.join(format!("evolution-{}", settings.seed)));
                settings.evolution.rounds = rounds.unwrap_or(settings.evolution.rounds);
                let evolution = Evolution::new(None, &settings, concurrency)?;
                let findings = evolution.findings(&evolution.run(&folder, &mut watch)?);
                findings.write(&folder)?;
                news.folder = folder;
                Ok(Some(findings))
            }
        }
    }
}
