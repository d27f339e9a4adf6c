//! A place in a search, and moving it: on the tape if that reaches, and by replay if not.

use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use super::replay::{News, Range, Replay};
use super::tape::Tape;
use crate::trace::{Breakpoint, Goal, Source, TraceError, Tracker};
use crate::workbench::worker::Worker;

/// The most steps that are gone through again for each drawing.
const MOST_RECALLED: u64 = 50_000;

pub enum Seek {
    Next(Goal),
    Previous(Goal),
    Node(u64),
}

/// What a seek has come to.
pub enum Sought {
    Found(Box<Tracker>),
    Missing,
    /// A replay is under way; [`Player::collect`] will tell.
    Pending,
}

pub struct Player {
    source: Arc<Source>,
    tape: Tape,
    worker: Worker<News>,
    /// The line to a replay that waits at the end of the tape, or runs on from there.
    waiting: Option<Sender<Goal>>,
    /// The nodes that the replay under way has passed.
    progress: Option<u64>,
    damage: Option<TraceError>,
}

impl Player {
    pub fn new(source: Source, worker: Worker<News>) -> Self {
        Player {
            source: Arc::new(source),
            tape: Tape::default(),
            worker,
            waiting: None,
            progress: None,
            damage: None,
        }
    }

    pub fn load(&mut self, source: Source) {
        self.cancel();
        (self.source, self.tape) = (Arc::new(source), Tape::default());
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn progress(&self) -> Option<u64> {
        self.progress
    }

    /// What was wrong with the file, once, after a replay has come upon it.
    pub fn take_damage(&mut self) -> Option<TraceError> {
        self.damage.take()
    }

    pub fn cancel(&mut self) {
        self.worker.cancel();
        (self.waiting, self.progress) = (None, None);
    }

    pub fn seek(&mut self, from: &Tracker, seek: Seek) -> Sought {
        let is_covered = self.tape.covers(from.index);
        let found = |tracker| Sought::Found(Box::new(tracker));
        match seek {
            Seek::Next(goal) if !is_covered => self.replay(goal, Range::After(from.index)),
            Seek::Next(goal) => self
                .tape
                .find_after(from, |tracker| goal.is_met(tracker))
                .map_or_else(|| self.run_on(goal), found),
            Seek::Previous(_) if from.index <= 1 => Sought::Missing,
            Seek::Previous(goal) if !is_covered => self.replay(goal, Range::Before(from.index)),
            Seek::Previous(goal) => match (
                self.tape.find_before(from.index, &goal),
                self.tape.first().map_or(0, |first| first.index),
            ) {
                (Some(tracker), _) => found(tracker),
                (None, 0) => Sought::Missing,
                (None, first) => self.replay(goal, Range::Before(from.index.min(first + 1))),
            },
            Seek::Node(id) => {
                let goal = Goal::Break(vec![Breakpoint::Node(id)]);
                match self
                    .tape
                    .first()
                    .filter(|first| first.index == 0 || first.totals.nodes < id && !self.source.is_file())
                    .cloned()
                {
                    Some(first) => self.seek(&first, Seek::Next(goal)),
                    None => self.replay(goal, Range::After(0)),
                }
            }
        }
    }

    /// Looks for a goal past the end of the tape.
    fn run_on(&mut self, goal: Goal) -> Sought {
        if self.tape.is_final() {
            return Sought::Missing;
        }
        if self.waiting.as_ref().is_none_or(|replay| replay.send(goal.clone()).is_err()) {
            return self.replay(goal, Range::After(self.tape.end()));
        }
        self.progress = Some(self.tape.first().map_or(0, |first| first.totals.nodes));
        Sought::Pending
    }

    fn replay(&mut self, goal: Goal, range: Range) -> Sought {
        self.cancel();
        let (source, (sender, further)) = (Arc::clone(&self.source), mpsc::channel());
        self.worker
            .submit(move |link, table| Replay { source: &source, link, table }.run(goal, range, &further));
        (self.waiting, self.progress) = (Some(sender), Some(0));
        Sought::Pending
    }

    /// Takes in the replay's news, if it has any.
    pub fn collect(&mut self) -> Option<Sought> {
        let (arrival, damage) = match self.worker.take_news()? {
            News::Progress(nodes) => {
                self.progress = Some(nodes);
                return Some(Sought::Pending);
            }
            News::Finished(arrival, damage) => (arrival, damage),
        };
        (self.progress, self.damage) = (None, damage);
        let Some((tape, tracker)) = arrival.map(|arrival| *arrival) else {
            self.waiting = None;
            return Some(Sought::Missing);
        };
        self.tape = tape;
        Some(Sought::Found(Box::new(tracker)))
    }

    /// Shows `visit` every state from the start up to `at`, if those are few and at hand; else `at` alone.
    pub fn recall(&self, at: &Tracker, mut visit: impl FnMut(&Tracker)) {
        match self.tape.first().filter(|first| first.index == 0 && (1..=MOST_RECALLED).contains(&at.index)) {
            Some(first) => drop(self.tape.find_after(first, |tracker| {
                visit(tracker);
                tracker.index == at.index
            })),
            None => visit(at),
        }
    }
}
