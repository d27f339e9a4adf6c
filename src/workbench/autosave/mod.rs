//! Saving all work as it goes, in the state folder, and taking it up again.

mod format;
mod restore;
mod scribe;
mod shelf;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use restore::Resumed;
pub use shelf::{ShelfError, Stored, list as stored_work};

use super::files::FileProblem;
use super::notebook::Notebook;
use super::{Activity, Done, Refusal, View, Waker, Workbench};
use crate::record::ROOT;
use crate::text::{Decoded, clip, counted, figures};
use format::{Heading, SavedActivity, SavedClock, SavedDraft, VERSION, Work};
use scribe::Scribe;
use shelf::Snapshot;

/// The least time between two looks for changes; and between two saves for the sake of analysis alone.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);
const ANALYSIS_INTERVAL: Duration = Duration::from_millis(700);
/// A larger file is copied only once it has been changed. Until then, the file itself will do.
const LARGEST_IDLE_COPY: usize = 1 << 20;
/// In cells.
const LONGEST_DESCRIPTION: usize = 200;

pub(super) struct Autosave {
    scribe: Scribe,
    /// The latest snapshot, and when it was taken.
    last: Option<(Snapshot, Instant)>,
    /// The work as it was at a plain start, which is not worth a place on the shelf.
    blank: Option<Work>,
    /// When the user last pressed a key, for [`Heading::touched`].
    touched: u64,
    is_failing: bool,
    next_look: Instant,
    /// When to look again even if nothing more happens.
    pub due: Option<Instant>,
}

impl Autosave {
    pub fn new(state_folder: &Path, wake: Waker) -> Autosave {
        let scribe = Scribe::spawn(state_folder.to_owned(), wake);
        Autosave {
            scribe,
            last: None,
            blank: None,
            touched: shelf::now(),
            is_failing: false,
            next_look: Instant::now(),
            due: None,
        }
    }
}

impl Workbench {
    /// For each key and click of the user's.
    pub fn attend(&mut self) {
        (self.notice, self.autosave.touched) = (None, shelf::now().max(self.autosave.touched));
    }

    /// Saves what has changed, now or by [`Self::deadline`]. Returns whether that has begun or ceased to fail.
    pub fn keep(&mut self) -> bool {
        let now = Instant::now();
        if now < self.autosave.next_look {
            self.autosave.due = Some(self.autosave.next_look);
        } else {
            self.autosave.next_look = now + LOOK_INTERVAL;
            self.autosave.due = self.take_snapshot(ANALYSIS_INTERVAL);
        }
        let Some(written) = self.autosave.scribe.news() else { return false };
        self.autosave.is_failing = written.is_err();
        written.unwrap_or_else(|problem| self.complain(format!("your work is not being kept: {problem}")));
        true
    }

    pub fn is_kept(&self) -> bool {
        !self.autosave.is_failing
    }

    /// Saves what has changed, and waits for that. Returns the folder, if there was anything to keep.
    pub fn keep_now(&mut self) -> Result<Option<PathBuf>, FileProblem> {
        self.take_snapshot(Duration::ZERO);
        self.autosave.scribe.flush()
    }

    /// Leaves the present work on the shelf, so that what comes next has a place of its own.
    pub(super) fn shelve(&mut self) -> Done {
        match self.keep_now() {
            Err(problem) if self.document.is_changed() => {
                return Err(Refusal::because(format!(
                    "{problem}. So as not to lose your changes, :save them first"
                )));
            }
            Ok(_) if self.document.is_changed() => {
                self.say(format!("your changes to {} are kept; :resume lists them", self.document.name));
            }
            _ => {}
        }
        self.autosave.scribe.move_to(None);
        // The same key starts the next work, which must count as the later.
        self.autosave.touched += 1;
        (self.autosave.last, self.notebook) = (None, Notebook::default());
        Ok(())
    }

    /// Marks the present state as that of a plain start.
    pub fn start_blank(&mut self) {
        self.autosave.blank = Some(self.work());
    }

    pub fn mention_earlier_work(&mut self) {
        let stored: Vec<_> =
            self.other_work().into_iter().filter(|stored| stored.is_of(self.game().name)).collect();
        if let Some((latest, heading)) =
            stored.iter().find_map(|stored| Some((stored, stored.heading.as_ref().ok()?)))
        {
            let age = figures::age(latest.age());
            self.say(format!(":resume, or plyscope --resume, takes up {} from {age}", heading.name));
        }
    }

    pub(super) fn mention_kept_edits(&mut self) {
        let Some(file) = self.document.file.clone() else { return };
        let is_about_it = |heading: &Heading| {
            let is_named_alike = heading.plyscope_format == 1 && heading.name == self.document.name;
            heading.unsaved && (heading.file.as_ref() == Some(&file) || is_named_alike)
        };
        if let Some(kept) =
            self.other_work().iter().find(|stored| stored.heading.as_ref().is_ok_and(is_about_it))
        {
            self.say(format!(
                "unsaved edits to this file from {} are kept; :resume lists them",
                figures::age(kept.age())
            ));
        }
    }

    /// The work on the shelf, but for the present, the latest first.
    pub fn other_work(&self) -> Vec<Stored> {
        let own = self.autosave.scribe.flush().ok().flatten();
        let mut all = shelf::list(&self.around.state_folder);
        all.retain(|stored| Some(&stored.folder) != own.as_ref());
        all
    }

    /// Returns when to come back, if a change to the analysis had to wait.
    fn take_snapshot(&mut self, patience: Duration) -> Option<Instant> {
        let (work, document) = (self.work(), &self.document);
        let is_blank = |blank: &Work| Work { view: work.view, ..blank.clone() } == work;
        if self.autosave.last.is_none() && self.autosave.blank.as_ref().is_some_and(is_blank) {
            return None;
        }
        let needs_copy = |source: &&Decoded| {
            source.bytes().len() <= LARGEST_IDLE_COPY || work.file.is_none() || document.is_changed()
        };
        let source = document.source().filter(needs_copy).cloned();
        let has_source = |last: &Snapshot| match (&last.source, &source) {
            (Some(old), Some(new)) => old.is(new),
            (old, new) => old.is_none() && new.is_none(),
        };
        let untouched = self.autosave.last.as_ref().filter(|(last, _)| last.work == work && has_source(last));
        match untouched {
            Some((last, _)) if last.notebook == self.notebook => return None,
            Some((_, taken)) if taken.elapsed() < patience => return Some(*taken + patience),
            _ => {}
        }
        let record = document.record();
        let plies = counted(record.ply(record.line_end(ROOT)), "ply");
        let about = record.title().map_or(plies.clone(), |title| format!("{plies} · {title}"));
        let heading = Heading {
            plyscope_format: VERSION,
            game: self.game().name.to_owned(),
            name: clip(&document.name, LONGEST_DESCRIPTION),
            about: clip(&about, LONGEST_DESCRIPTION),
            unsaved: document.is_changed() || work.loose || work.draft.is_some(),
            touched: self.autosave.touched,
            copy: None,
            file: work.file.clone(),
        };
        let snapshot = Snapshot { heading, work, notebook: self.notebook.clone(), source };
        self.autosave.scribe.write(snapshot.clone());
        self.autosave.last = Some((snapshot, Instant::now()));
        None
    }

    fn work(&self) -> Work {
        let document = &self.document;
        let activity = match &self.play.activity {
            Some(Activity::GameInPlay(playing)) => Some(SavedActivity::Game {
                opponent: playing.opponent().map(ToString::to_string),
                side: playing.side.index(),
                seed: playing.seed,
                clock: playing.clock.map(|clock| SavedClock {
                    control: clock.control,
                    left: clock.banked.map(|left| left.as_millis() as u64),
                }),
            }),
            Some(Activity::Puzzle(puzzle)) if puzzle.is_of_file() => Some(SavedActivity::Puzzle),
            Some(Activity::Puzzle(_)) | None => None,
        };
        let draft = self.setup().map(|setup| SavedDraft {
            pieces: setup.draft.pieces.iter().map(|(&point, piece)| (point, piece.side.index())).collect(),
            kinds: (setup.draft.pieces.values().filter(|_| !self.game().piece_kinds.is_empty()))
                .map(|piece| (piece.kind, piece.has_right))
                .collect(),
            side_to_move: setup.draft.side_to_move.index(),
        });
        let is_retrying = self.puzzle().is_some() && activity.is_none();
        Work {
            format: document.format().map(str::to_owned),
            encoding: document.source().map(|source| source.encoding),
            // JSON cannot hold a name that is not UTF-8.
            file: document.file.clone().filter(|path| path.to_str().is_some()),
            loose: document.is_loose,
            games: document.edited().map(|(index, entry)| (index, entry.record.to_pgn())).collect(),
            changed: document.changed.clone(),
            index: document.index(),
            address: document.record().address(document.node()),
            view: if is_retrying { View::Review } else { self.view() },
            engine: self.analysis.engine().spec().to_string(),
            lines: self.analysis.lines,
            unlimited: self.analysis.unlimited,
            insight: self.analysis.insight.is_on,
            activity,
            draft,
        }
    }
}
