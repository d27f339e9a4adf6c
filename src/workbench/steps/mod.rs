//! Stepping through a search, forwards and back.

mod actions;
mod answers;
mod audit;
mod command_line;
mod controls;
mod inquiries;
mod lesson;
mod marking;
mod player;
mod replay;
mod tape;

use crate::board::figure::{MOST_NODES, Page};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

pub use audit::Audit;
use inquiries::Inquirer;
pub use inquiries::{Answer, Link};
use lesson::Course;
pub use lesson::lesson_names;
use marking::Pointer;

use super::worker::Worker;
use super::{Refusal, Surroundings};
use crate::engine::Engine;
use crate::search::Table;
use crate::trace::{
    Breakpoint, Diagram, Goal, Label, Question, Reading, Source, Step, Tour, Tracker, Voice, sentence,
};
use player::{Player, Seek, Sought};

/// More would push the tree off a small screen.
const MOST_NAMED_LEAVES: usize = 24;
/// The paces of autoplay, in milliseconds a step.
const PACES: [u64; 7] = [4_000, 2_000, 1_000, 500, 250, 100, 30];
const USUAL_PACE: usize = 2;
/// The most keys that wait behind a long jump.
const MOST_QUEUED: usize = 64;
/// The largest tree whose pruned leaves are listed at the end.
const MOST_LISTED_NODES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Into,
    Back,
    Over,
    Out,
    Start,
    End,
    /// To the end, with the verdict on an exercise left in sight.
    Key,
    NextCutoff,
    PreviousCutoff,
    NextBreakpoint,
    PreviousBreakpoint,
    Node(u64),
}

/// The score lasts as long as the game does, whether the quiz is on or off.
#[derive(Clone, Default)]
pub struct Quiz {
    pub is_on: bool,
    /// Skipped questions count too.
    pub asked: u32,
    pub right: u32,
    /// Whether the last answer was right, and why. It stays until the next step.
    pub verdict: Option<(bool, String)>,
}

impl Quiz {
    fn mark(&mut self, is_right: bool, why: String) {
        (self.asked, self.right) = (self.asked + 1, self.right + u32::from(is_right));
        self.verdict = Some((is_right, why));
    }
}

/// The Steps view's own state.
pub(super) struct Stepper {
    steps: Option<Steps>,
    /// Whether the position is still the one that `steps` was opened on.
    pub is_current: bool,
    pub inquirer: Inquirer,
    course: Option<Course>,
}

impl Stepper {
    pub fn new(worker: Worker<Answer>) -> Stepper {
        Stepper { steps: None, is_current: false, inquirer: Inquirer::new(worker), course: None }
    }
}

pub struct Steps {
    /// What the search is made from when the position changes.
    pub(super) engine: Engine,
    pub(super) reading: Reading,
    pub(super) breakpoints: Vec<(String, Breakpoint)>,
    player: Player,
    audit: Audit,
    at: Tracker,
    /// The motion that a replay is working on, then those that were asked for meanwhile.
    motions: VecDeque<Option<Motion>>,
    tour: Option<Tour>,
    pointer: Option<Pointer>,
    quiz: Quiz,
    /// The question on show, and the step that answers it.
    question: Option<(Question, Tracker)>,
    pace: usize,
    /// When autoplay takes its next step.
    autoplay: Option<Instant>,
    /// What to tell the user.
    remark: Option<String>,
}

impl Steps {
    fn new(engine: Engine, source: Source, around: &Surroundings) -> Self {
        Steps {
            engine,
            reading: Reading::MaxMin,
            breakpoints: Vec::new(),
            at: source.start(),
            tour: Self::tour(&source),
            pointer: None,
            audit: Audit::new(&source, around.worker()),
            player: Player::new(source, around.worker()),
            motions: VecDeque::new(),
            quiz: Quiz::default(),
            question: None,
            pace: USUAL_PACE,
            autoplay: None,
            remark: None,
        }
    }

    fn tour(source: &Source) -> Option<Tour> {
        source.root()?.extent().filter(|extent| extent.nodes <= MOST_LISTED_NODES)?;
        Tour::of(source, &mut Table::default())
    }

    fn load(&mut self, source: Source) {
        (self.at, self.tour, self.pointer) = (source.start(), Self::tour(&source), None);
        self.audit.load(&source);
        self.player.load(source);
        self.halt();
        self.question = None;
        self.quiz.verdict = None;
    }

    /// Loads another search of the same position, and goes to the same node of it if it has one.
    fn reload_in_place(&mut self, source: Source) {
        let place = self
            .at
            .frames
            .first()
            .filter(|_| self.at.ply() > 0)
            .map(|root| Goal::Place(self.at.path().collect(), root.depth));
        self.load(source);
        place.into_iter().for_each(|place| self.seek_from_start(place));
    }

    fn seek_from_start(&mut self, goal: Goal) {
        self.halt();
        self.motions.push_back(None);
        let sought = self.player.seek(&self.source().start(), Seek::Next(goal));
        self.arrive(sought);
    }

    fn seek_path(&mut self, path: Vec<Label>) {
        self.seek_from_start(Goal::Break(vec![Breakpoint::Path(path)]));
    }

    pub fn source(&self) -> &Source {
        self.player.source()
    }

    pub fn at(&self) -> &Tracker {
        &self.at
    }

    pub fn voice(&self) -> Voice<'_> {
        self.source().voice(self.reading)
    }

    /// None unless the search is from a file.
    pub fn audit(&self) -> Option<&Audit> {
        self.source().is_file().then_some(&self.audit)
    }

    /// The nodes that a long jump has passed so far.
    pub fn progress(&self) -> Option<u64> {
        self.player.progress()
    }

    pub fn quiz(&self) -> &Quiz {
        &self.quiz
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref().map(|(question, _)| question)
    }

    /// The time between steps, while autoplay is on.
    pub fn playing(&self) -> Option<Duration> {
        self.autoplay.map(|_| self.pace())
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }

    pub fn breakpoint_count(&self) -> usize {
        self.breakpoints.len()
    }

    /// The tree with the steps so far written in, as far as they are at hand.
    pub fn diagram(&self) -> Option<Diagram<'_>> {
        let mut diagram = Diagram::blank(self.source(), self.voice())?;
        if !self.is_marking() {
            self.player.recall(&self.at, |tracker| diagram.note(tracker));
            diagram.stand_at(&self.at);
        }
        self.pointer.iter().for_each(|pointer| pointer.show(&mut diagram.subject));
        Some(diagram)
    }

    /// The same tree for a file, with this step's sentence. None if the search is not drawn as one.
    pub fn page(&self) -> Option<Result<Page, Refusal>> {
        let Some(figure) = self.diagram()?.subject.whole() else {
            return Some(Err(Refusal::because(format!("a picture may have at most {MOST_NODES} nodes"))));
        };
        let mut page = Page::default();
        page.add(
            &self.source().name,
            &figure,
            &if self.at.index > 0 { self.sentence() } else { String::new() },
        );
        Some(Ok(page))
    }

    pub fn sentence(&self) -> String {
        let (voice, sentence) = (self.voice(), sentence(&self.at, self.voice()));
        let lists_leaves = voice.account.is_none_or(|account| voice.has_window() && !account.has_cases);
        match self.tour.as_ref().filter(|_| lists_leaves && matches!(self.at.step, Step::End { .. })) {
            Some(tour) => format!("{sentence} {}", tour.sentence(MOST_NAMED_LEAVES)),
            None => sentence,
        }
    }

    /// Moves at once if it can, or else once the motions before it are done.
    fn go(&mut self, motion: Motion) {
        if self.motions.len() < MOST_QUEUED {
            self.motions.push_back(Some(motion));
        }
        if self.motions.len() == 1 {
            let sought = self.begin(motion);
            self.arrive(sought);
        }
    }

    fn begin(&mut self, motion: Motion) -> Sought {
        let cutoff = || Goal::Break(vec![Breakpoint::Event("cutoff")]);
        let breakpoints =
            || Goal::Break(self.breakpoints.iter().map(|(_, breakpoint)| breakpoint.clone()).collect());
        let seek = match motion {
            Motion::Start => return Sought::Found(Box::new(self.source().start())),
            Motion::Back if self.at.index == 1 => return Sought::Found(Box::new(self.source().start())),
            Motion::Into => Seek::Next(Goal::ANY),
            Motion::Back => Seek::Previous(Goal::ANY),
            Motion::Over => Seek::Next(Goal::over(&self.at)),
            Motion::Out => Seek::Next(Goal::Return(self.at.ply())),
            Motion::End | Motion::Key => Seek::Next(Goal::End),
            Motion::NextCutoff => Seek::Next(cutoff()),
            Motion::PreviousCutoff => Seek::Previous(cutoff()),
            Motion::NextBreakpoint => Seek::Next(breakpoints()),
            Motion::PreviousBreakpoint => Seek::Previous(breakpoints()),
            Motion::Node(id) => Seek::Node(id),
        };
        self.player.seek(&self.at, seek)
    }

    /// Finishes the first motion with what it came to, and goes on with any that wait behind it.
    fn arrive(&mut self, mut sought: Sought) {
        while !matches!(sought, Sought::Pending) {
            let motion = self.motions.pop_front().flatten();
            match sought {
                Sought::Found(there) => self.step_to(*there, motion),
                _ => (self.remark, self.autoplay) = (why_missing(motion).map(str::to_owned), None),
            }
            let Some(&Some(next)) = self.motions.front() else { return };
            sought = self.begin(next);
        }
    }

    fn step_to(&mut self, there: Tracker, motion: Option<Motion>) {
        self.quiz.verdict.take_if(|_| motion != Some(Motion::Key));
        match Question::between(&self.at, &there, self.voice())
            .filter(|_| motion == Some(Motion::Into) && self.quiz.is_on)
        {
            Some(question) => {
                self.question = Some((question, there));
                self.motions.clear();
                self.autoplay = None;
            }
            None => (self.at, self.question) = (there, None),
        }
    }

    /// Stops autoplay and any long jump. Returns whether there was either.
    pub(super) fn halt(&mut self) -> bool {
        let was_jumping = self.progress().is_some();
        if was_jumping {
            self.player.cancel();
        }
        self.motions.clear();
        self.autoplay.take().is_some() || was_jumping
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.autoplay.filter(|_| self.motions.is_empty())
    }

    fn poll(&mut self) -> bool {
        let has_news = self.player.collect().map(|sought| self.arrive(sought)).is_some();
        let is_due = self.deadline().is_some_and(|due| due <= Instant::now());
        if is_due {
            self.autoplay = Some(Instant::now() + self.pace());
            self.go(Motion::Into);
        }
        self.audit.collect() || has_news || is_due
    }
}

/// Running into either end needs no words.
fn why_missing(motion: Option<Motion>) -> Option<&'static str> {
    match motion {
        Some(Motion::NextCutoff) => Some("there is no later cut-off"),
        Some(Motion::PreviousCutoff) => Some("there is no earlier cut-off"),
        Some(Motion::NextBreakpoint) => Some("no breakpoint is hit after this step"),
        Some(Motion::PreviousBreakpoint) => Some("no breakpoint is hit before this step"),
        Some(Motion::Node(_)) => Some("the search has no node with that number"),
        None => Some("this search never enters the node that you were at"),
        Some(_) => None,
    }
}
