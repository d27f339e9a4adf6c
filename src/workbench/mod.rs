//! All that the user is working on, and the actions on it. It knows no terminal.

mod analysis;
mod autosave;
mod clerk;
mod curve;
mod document;
mod editing;
mod files;
mod insight;
mod lab;
mod notebook;
mod play;
mod ratings;
mod reviewing;
mod saving;
mod setup;
mod steering;
mod stepping;
mod steps;
mod switching;
mod walk;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use analysis::{Analysis, Status};
pub use autosave::{Resumed, Stored, stored_work};
pub use clerk::Errand;
pub use curve::CurvePoint;
pub use document::Document;
pub use files::{FileProblem, Reach, read_games};
pub use insight::Insight;
pub use lab::{Lab, News, Offer, Stage};
pub use play::{Activity, Attempt, Bout, GameClock, Hint, Item, Menu, Pairing, Quest, Task, clock_text};
pub use saving::Overwrite;
pub use setup::{Setup, Touch};
pub use steps::{Answer, Motion, Steps};
pub use walk::Walk;
pub use worker::Waker;

use crate::any::AnyGame;
use crate::any::{GameSettings, Position};
use crate::engine::{Engine, EngineError, SpecError};
use crate::game::History;
use crate::record::{TagError, TreeLimit};
use crate::study::{Critic, Yardstick};
use crate::trace::TraceError;
use autosave::{Autosave, ShelfError};
use clerk::Clerk;
use curve::Curve;
use notebook::Notebook;
use play::{Coach, Solved};
use reviewing::Reviewer;
use steps::Inquirer;
use worker::Worker;

/// The log of an outside engine that analyses, in the state folder.
pub const ENGINE_LOG: &str = "engine.log";

/// Why an action was not carried out.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Limit(#[from] TreeLimit),
    #[error(transparent)]
    File(#[from] files::FileProblem),
    #[error(transparent)]
    Shelf(#[from] ShelfError),
    #[error(transparent)]
    Tag(#[from] TagError),
    #[error(transparent)]
    Trace(#[from] TraceError),
    #[error("{0}")]
    Because(String),
}

impl Refusal {
    pub fn because(reason: impl Into<String>) -> Refusal {
        Refusal::Because(reason.into())
    }
}

pub type Done = Result<(), Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Analysis,
    Steps,
    Review,
    Lab,
    Play,
}

/// A message that stays until the user's next action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What a workbench needs from the program around it.
#[derive(Clone)]
pub struct Surroundings {
    pub settings: GameSettings,
    /// The settings file that the command line named.
    pub settings_file: Option<PathBuf>,
    /// Where it keeps what the user has not named a place for.
    pub state_folder: PathBuf,
}

pub struct Workbench {
    around: Surroundings,
    document: Document,
    /// The position being analysed: that of the document's current node.
    history: History<Position>,
    analysis: Analysis,
    curve: Curve,
    lab: Lab,
    walk: Option<Walk>,
    /// When autoplay takes its next step.
    autoplay: Option<Instant>,
    notice: Option<Notice>,
    view: View,
    steps: Option<Steps>,
    /// Whether the position is still the one that `steps` was opened on.
    steps_are_current: bool,
    inquirer: Inquirer,
    critic: Critic,
    reviewer: Reviewer,
    insight: Insight,
    setup: Option<Setup>,
    menu: Menu,
    activity: Option<Activity>,
    rules_page: Option<usize>,
    coach: Coach,
    solved: Solved,
    notebook: Notebook,
    autosave: Autosave,
    clerk: Clerk,
    wake: Waker,
}

impl Surroundings {
    fn lab_folder(&self) -> PathBuf {
        self.state_folder.join("lab")
    }

    /// The least time between two reports of progress.
    fn refresh_interval(&self) -> Duration {
        Duration::from_secs(1) / self.settings.workbench.refresh
    }
}

impl Workbench {
    /// Starts analysing at once. `wake` is called from another thread when there is news for [`Self::poll`].
    pub fn new(
        around: Surroundings,
        document: Document,
        engine: Engine,
        critic: Critic,
        wake: Waker,
    ) -> Self {
        let history = document.history();
        // Further lines keep alpha lower at the root, so a textbook tree would not prune as in the book.
        let lines =
            if history.position().extent().is_some() { 1 } else { around.settings.workbench.lines as usize };
        let refresh = around.refresh_interval();
        let mut workbench = Workbench {
            analysis: Analysis::start(
                engine,
                &history,
                lines,
                Worker::spawn(Arc::clone(&wake), refresh),
                around.state_folder.join(ENGINE_LOG),
            ),
            curve: Curve::new(Worker::spawn(Arc::clone(&wake), refresh)),
            lab: Lab::new(around.settings.game, Worker::spawn(Arc::clone(&wake), refresh)),
            inquirer: Inquirer::new(Worker::spawn(Arc::clone(&wake), refresh)),
            reviewer: Reviewer::new(Worker::spawn(Arc::clone(&wake), refresh)),
            insight: Insight::new(Worker::spawn(Arc::clone(&wake), refresh)),
            coach: Coach::new(Worker::spawn(Arc::clone(&wake), refresh)),
            clerk: Clerk::new(Worker::spawn(Arc::clone(&wake), refresh)),
            menu: Menu::new(&around.settings),
            solved: Solved::load(around.state_folder.clone()),
            autosave: Autosave::new(&around.state_folder, Arc::clone(&wake)),
            notebook: Notebook::default(),
            critic,
            setup: None,
            activity: None,
            rules_page: None,
            around,
            document,
            history,
            walk: None,
            autoplay: None,
            notice: None,
            view: View::Analysis,
            steps: None,
            steps_are_current: false,
            wake,
        };
        workbench.analysis.recall(&workbench.history, &workbench.notebook);
        workbench.follow_game();
        workbench
    }

    pub fn settings(&self) -> &GameSettings {
        &self.around.settings
    }

    pub fn game(&self) -> AnyGame {
        self.settings().game
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn history(&self) -> &History<Position> {
        &self.history
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn yardstick(&self) -> Yardstick {
        self.critic.yardstick
    }

    pub fn curve(&self) -> &[CurvePoint] {
        &self.curve.points
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.add_notice(text.into(), false);
    }

    pub fn complain(&mut self, problem: impl ToString) {
        self.add_notice(problem.to_string(), true);
    }

    fn add_notice(&mut self, text: String, is_error: bool) {
        self.notice = Some(match self.notice.take() {
            Some(old) => {
                Notice { text: format!("{} · {text}", old.text), is_error: old.is_error || is_error }
            }
            None => Notice { text, is_error },
        });
    }

    /// When [`Self::poll`] must next be called even if nothing wakes the workbench.
    pub fn deadline(&self) -> Option<Instant> {
        let clock = self.bout().and_then(Bout::deadline);
        [self.autoplay, self.steps().and_then(Steps::deadline), clock, self.autosave.due]
            .into_iter()
            .flatten()
            .min()
    }

    /// Takes in what the engines have found and what time has brought. Returns whether the screen has changed.
    pub fn poll(&mut self) -> bool {
        let has_lines = self.analysis.collect();
        if has_lines {
            self.analysis.note(self.history.position(), &mut self.notebook);
        }
        let analysed =
            (has_lines | self.curve.collect() | self.insight.collect()) && self.view == View::Analysis;
        let reviewed = (self.collect_review() | has_lines) && self.view == View::Review;
        let played = self.lab.collect() && self.view == View::Lab;
        let stepped = self.advance_autoplay() | self.poll_steps() | self.inquirer.collect();
        analysed | reviewed | played | stepped | self.poll_play() | self.poll_clerk()
    }

    pub fn view(&self) -> View {
        self.view
    }

    /// Every other view is reached by way of this one, which stops what the last one was doing.
    pub fn show_analysis(&mut self) {
        self.steps.iter_mut().for_each(|steps| _ = steps.halt());
        if std::mem::replace(&mut self.view, View::Analysis) == View::Play {
            self.leave_play();
            self.follow_document();
        }
    }

    pub fn show_review(&mut self) {
        self.show_analysis();
        (self.view, self.walk, self.setup) = (View::Review, None, None);
        self.follow_game();
    }

    /// Analyses the document's current position afresh.
    fn follow_document(&mut self) {
        if self.view == View::Lab {
            self.view = View::Analysis;
        }
        self.history = self.document.history();
        self.walk = None;
        self.analysis.only.clear();
        self.coach.dismiss();
        self.restart();
        self.renew_steps();
        self.follow_with_insight();
    }

    /// The Steps view follows the position at once if it is on show, or else when it next is.
    fn renew_steps(&mut self) {
        self.steps_are_current = false;
        if self.view == View::Steps {
            self.show_steps().unwrap_or_else(|refusal| self.complain(refusal));
        }
    }

    fn restart(&mut self) {
        if self.view == View::Play {
            return self.analysis.rest();
        }
        self.analysis.restart(&self.history);
        self.analysis.recall(&self.history, &self.notebook);
        self.follow_game();
    }

    /// Brings up to date what is about the whole game, and not one position.
    fn follow_game(&mut self) {
        self.curve.follow(self.document.record(), self.document.node(), self.analysis.engine());
        if self.view == View::Review {
            self.follow_with_review();
        }
    }

    /// Waits for the engine, and makes its times follow from its node counts.
    #[cfg(test)]
    pub fn settle(&mut self) {
        while self.poll_clerk() || self.errand().is_some() {
            std::thread::sleep(Duration::from_millis(1));
        }
        if self.view != View::Play {
            self.analysis.settle();
            self.analysis.note(self.history.position(), &mut self.notebook);
        }
        while self
            .steps()
            .and_then(Steps::progress)
            .or(self.answer().and_then(|answer| answer.progress))
            .is_some()
            || !self.curve.is_complete
            || self.lab.is_running()
            || self.is_reviewing()
            || self.awaits_engine()
            || self.insight().is_some_and(|insight| insight.findings.is_none())
        {
            std::thread::sleep(Duration::from_millis(1));
            self.poll_steps();
            self.inquirer.collect();
            self.curve.collect();
            self.lab.collect();
            self.insight.collect();
            self.collect_review();
            self.poll_play();
        }
    }
}
