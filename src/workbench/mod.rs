//! All that the user is working on, and the actions on it. It knows no terminal.

mod analysis;
mod autosave;
mod clerk;
mod document;
mod editing;
mod explorer;
mod files;
mod lab;
mod layout;
mod mode;
mod notebook;
mod play;
mod reviewing;
mod saving;
mod setup;
mod stepping;
mod steps;
mod switching;
mod walk;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use analysis::{Analysis, CurvePoint, Status};
pub use autosave::{Resumed, Stored, stored_work};
pub use clerk::Errand;
pub use document::Document;
pub use explorer::{Candidate, Collection, Explorer};
pub use files::{FileProblem, Reach, read_games};
pub use lab::{Lab, Offer, Stage};
pub use mode::{Mode, View};
use play::Play;
pub use play::{
    Activity, Attempt, GameClock, GameInPlay, Hint, Item, Menu, Pairing, Puzzle, Task, clock_text,
};
pub use saving::Overwrite;
pub use setup::{Setup, Touch};
use steps::Stepper;
pub use steps::{Answer, Link, Motion, Steps, lesson_names};
pub use walk::Walk;
pub use worker::Waker;

use crate::any::AnyGame;
use crate::any::{GameSettings, Position};
use crate::engine::{Engine, EngineError, SpecError};
use crate::game::History;
use crate::record::{TagError, TreeLimit};
use crate::settings::Layout;
use crate::study::{Critic, Yardstick};
use crate::trace::TraceError;
use autosave::{Autosave, ShelfError};
use clerk::Clerk;
use notebook::Notebook;
use reviewing::Reviewer;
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
    /// Is called from another thread when there is news for [`Workbench::poll`].
    pub wake: Waker,
}

pub struct Workbench {
    around: Surroundings,
    document: Document,
    /// The position being analysed: that of the document's current node, and then any moves made in a puzzle.
    history: History<Position>,
    mode: Mode,
    layout: Layout,
    /// When autoplay takes its next step.
    autoplay: Option<Instant>,
    notice: Option<Notice>,
    critic: Critic,
    notebook: Notebook,
    autosave: Autosave,
    clerk: Clerk,
    // Each view's own state.
    analysis: Analysis,
    explorer: Explorer,
    stepper: Stepper,
    reviewer: Reviewer,
    lab: Lab,
    play: Play,
}

impl Surroundings {
    fn worker<News: Send + 'static>(&self) -> Worker<News> {
        Worker::spawn(Arc::clone(&self.wake), Duration::from_secs(1) / self.settings.workbench.refresh)
    }
}

impl Workbench {
    /// Starts analysing at once.
    pub fn new(around: Surroundings, document: Document, engine: Engine, critic: Critic) -> Self {
        let history = document.history();
        let mut workbench = Workbench {
            mode: Mode::Analysis(None),
            layout: around.remembered_layout(),
            autoplay: None,
            notice: None,
            notebook: Notebook::default(),
            autosave: Autosave::new(&around.state_folder, Arc::clone(&around.wake)),
            clerk: Clerk::new(around.worker()),
            analysis: Analysis::start(engine, &history, &around),
            explorer: Explorer::new(around.worker()),
            stepper: Stepper::new(around.worker()),
            reviewer: Reviewer::new(around.worker()),
            lab: Lab::new(&around),
            play: Play::new(&around),
            around,
            document,
            history,
            critic,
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
        let clock = self.game_in_play().and_then(GameInPlay::deadline);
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
        let analysed = (has_lines | self.analysis.curve.collect() | self.collect_insight())
            && self.view() == View::Analysis;
        let reviewed = (self.collect_review() | has_lines) && self.view() == View::Review;
        let played = self.lab.collect() && self.view() == View::Lab;
        let stepped = self.advance_autoplay() | self.poll_steps() | self.stepper.inquirer.collect();
        analysed
            | reviewed
            | played
            | stepped
            | self.collect_explorer()
            | self.poll_play()
            | self.poll_clerk()
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn view(&self) -> View {
        self.mode.view()
    }

    /// Every other view is reached by way of this one, which stops what the last one was doing.
    pub fn show_analysis(&mut self) {
        self.halt_steps();
        let walk = self.mode.set_walk(None);
        if std::mem::replace(&mut self.mode, Mode::Analysis(walk)).view() == View::Play {
            self.play.leave();
            self.follow_document();
        }
    }

    /// Analyses the document's current position afresh.
    fn follow_document(&mut self) {
        if self.view() == View::Lab {
            self.mode = Mode::Analysis(None);
        }
        self.history = self.document.history();
        self.history.extend(self.puzzle().map_or(Vec::new(), |puzzle| puzzle.played.clone()));
        self.mode.set_walk(None);
        self.analysis.only.clear();
        self.play.coach.dismiss();
        match self.suited(self.analysis.engine()) {
            Ok(engine) => engine.into_iter().for_each(|engine| self.analysis.use_engine(engine)),
            Err(refusal) => self.complain(refusal),
        }
        if self.history.position().check_points("").is_err() {
            self.analysis.insight.is_on = false;
            self.mode = match std::mem::replace(&mut self.mode, Mode::Analysis(None)) {
                Mode::Review(_) => Mode::Analysis(None),
                mode => mode,
            };
        }
        self.restart();
        self.renew_steps();
        self.follow_with_insight();
        self.follow_with_explorer();
    }

    /// The Steps view follows the position at once if it is on show, or else when it next is.
    fn renew_steps(&mut self) {
        self.stepper.is_current = false;
        if self.view() == View::Steps {
            self.show_steps().unwrap_or_else(|refusal| self.complain(refusal));
        }
    }

    fn restart(&mut self) {
        if self.view() == View::Play {
            self.analysis.curve.rest();
            return self.analysis.rest();
        }
        self.analysis.restart(&self.history);
        self.analysis.recall(&self.history, &self.notebook);
        self.follow_game();
    }

    /// Brings up to date what is about the whole game, and not one position.
    fn follow_game(&mut self) {
        self.analysis.follow_line(&self.document);
        if self.view() == View::Review {
            self.follow_with_review();
        }
    }

    /// Waits for the engine, and makes its times follow from its node counts.
    #[cfg(test)]
    pub fn settle(&mut self) {
        while self.poll_clerk() || self.errand().is_some() {
            std::thread::sleep(Duration::from_millis(1));
        }
        if self.view() != View::Play {
            self.analysis.settle();
            self.analysis.note(self.history.position(), &mut self.notebook);
        }
        while self
            .steps()
            .and_then(Steps::progress)
            .or(self.answer().and_then(|answer| answer.progress))
            .is_some()
            || self.steps().and_then(Steps::audit).is_some_and(|audit| audit.verdict().is_err())
            || !self.analysis.curve.is_complete
            || self.explorer.is_reading
            || self.lab.is_running()
            || self.is_reviewing()
            || self.awaits_engine()
            || self.insight().is_some_and(|insight| insight.findings.is_none())
        {
            std::thread::sleep(Duration::from_millis(1));
            self.poll();
        }
    }
}
