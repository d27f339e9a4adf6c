//! The Lab view's work: one match, tournament, tuning, experiment or evolution, on threads of its own.

mod actions;
mod work;

use std::path::PathBuf;
use std::sync::Arc;

pub use actions::Offer;
use work::{Contest, Fixture, Work};

use super::Surroundings;
use super::worker::Worker;
use crate::any::{AnyGame, GameSettings};
use crate::lab::{Findings, Live, Played, Results, Sight};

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

    /// What the work is called, if it is more than one match.
    pub fn series(&self) -> Option<&'static str> {
        match &self.task.as_ref()?.0 {
            Work::Experiment(experiment, _) => Some(experiment.name),
            Work::Games(Contest::Gauntlet, _) => Some("Gauntlet"),
            Work::Games(Contest::Sweep(_), _) => Some("Sweep"),
            Work::Games(_, fixture) => (fixture.engines.len() > 2).then_some("Tournament"),
            Work::Evolution(_) => None,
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
