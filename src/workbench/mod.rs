//! All that the user is working on, and the actions on it. It knows no terminal.

mod analysis;
mod curve;
mod document;
mod examples;
mod files;
mod lab;
mod steering;
mod stepping;
mod steps;
mod walk;
mod worker;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use analysis::{Analysis, Status};
pub use curve::CurvePoint;
pub use document::Document;
pub use examples::Studied;
pub use files::{Overwrite, read_collection};
pub use lab::{Lab, News, Offer, Stage};
pub use steps::{Answer, Motion, Steps};
pub use walk::Walk;
pub use worker::Waker;

use crate::engine::{Engine, EngineError, SpecError};
use crate::game::History;
use crate::record::TreeLimit;
use crate::settings::Settings;
use crate::trace::TraceError;
use curve::Curve;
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Analysis,
    Steps,
    Lab,
}

/// A message that stays until the user's next action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

/// What a workbench needs from the program around it.
pub struct Surroundings {
    pub settings: Settings,
    /// The settings file that the command line named.
    pub settings_file: Option<PathBuf>,
    /// Where it keeps what the user has not named a place for.
    pub state_folder: PathBuf,
}

pub struct Workbench<G: Studied> {
    around: Surroundings,
    document: Document<G>,
    /// The position being analysed: that of the document's current node.
    history: History<G>,
    analysis: Analysis<G>,
    curve: Curve,
    lab: Lab<G>,
    walk: Option<Walk<G>>,
    /// When autoplay takes its next step.
    autoplay: Option<Instant>,
    notice: Option<Notice>,
    view: View,
    steps: Option<Steps<G>>,
    /// Whether the position is still the one that `steps` was opened on.
    steps_are_current: bool,
    inquirer: Inquirer<G>,
    wake: Waker,
}

impl Surroundings {
    /// Where unsaved games go when they are left.
    fn rescue_folder(&self) -> PathBuf {
        self.state_folder.join("unsaved")
    }

    fn lab_folder(&self) -> PathBuf {
        self.state_folder.join("lab")
    }

    /// The least time between two reports of progress.
    fn refresh_interval(&self) -> Duration {
        Duration::from_secs(1) / self.settings.workbench.refresh
    }
}

impl<G: Studied> Workbench<G> {
    /// Starts analysing at once. `wake` is called from another thread when there is news for [`Self::poll`].
    pub fn new(around: Surroundings, document: Document<G>, engine: Engine<G>, wake: Waker) -> Self {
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
            lab: Lab::new(Worker::spawn(Arc::clone(&wake), refresh)),
            inquirer: Inquirer::new(Worker::spawn(Arc::clone(&wake), refresh)),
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
        workbench.plot_curve();
        workbench.announce_document();
        workbench
    }

    pub fn settings(&self) -> &Settings {
        &self.around.settings
    }

    pub fn document(&self) -> &Document<G> {
        &self.document
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn analysis(&self) -> &Analysis<G> {
        &self.analysis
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

    pub fn dismiss_notice(&mut self) {
        self.notice = None;
    }

    /// When [`Self::poll`] must next be called even if nothing wakes the workbench.
    pub fn deadline(&self) -> Option<Instant> {
        self.autoplay.or(self.steps().and_then(Steps::deadline))
    }

    /// Takes in what the engine has found and what time has brought. Returns whether anything changed.
    pub fn poll(&mut self) -> bool {
        let analysed = (self.analysis.collect() | self.curve.collect()) && self.view == View::Analysis;
        let played = self.lab.collect() && self.view == View::Lab;
        analysed | played | self.advance_autoplay() | self.poll_steps() | self.inquirer.collect()
    }

    /// Analyses the document's current position afresh.
    fn follow_document(&mut self) {
        if self.view == View::Lab {
            self.view = View::Analysis;
        }
        self.history = self.document.history();
        self.walk = None;
        self.analysis.only.clear();
        self.restart();
        self.renew_steps();
    }

    /// The Steps view follows the position at once if it is on show, or else when it next is.
    fn renew_steps(&mut self) {
        self.steps_are_current = false;
        if self.view == View::Steps {
            self.show_steps().unwrap_or_else(|refusal| self.complain(refusal));
        }
    }

    fn restart(&mut self) {
        self.analysis.restart(&self.history);
        self.plot_curve();
    }

    fn plot_curve(&mut self) {
        self.curve.follow(self.document.record(), self.document.node(), self.analysis.engine());
    }

    /// Waits for the engine, and makes its times follow from its node counts.
    #[cfg(test)]
    pub fn settle(&mut self) {
        self.analysis.settle();
        while self
            .steps()
            .and_then(Steps::progress)
            .or(self.answer().and_then(|answer| answer.progress))
            .is_some()
            || !self.curve.is_complete
            || self.lab.is_running()
        {
            std::thread::sleep(Duration::from_millis(1));
            self.poll_steps();
            self.inquirer.collect();
            self.curve.collect();
            self.lab.collect();
        }
    }
}
