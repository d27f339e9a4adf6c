//! Taking saved work up again.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::format::{SavedActivity, SavedDraft, Work};
use super::shelf::{self, ShelfError, Slot, Snapshot};
use crate::any::Rules;
use crate::any::{self, Catalogue, GameSettings, game_named};
use crate::board::{Draft, Piece};
use crate::engine::{Engine, Spec, Tablebase};
use crate::game::Side;
use crate::record::PGN;
use crate::settings::MOST_LINES;
use crate::text::Decoded;
use crate::text::counted;
use crate::workbench::Mode;
use crate::workbench::clerk::{Errand, Finish};
use crate::workbench::{Activity, Document, Done, GameClock, Puzzle, Reach, Refusal, View, Workbench};

fn side(index: usize) -> Side {
    if index == 0 { Side::First } else { Side::Second }
}

/// Work that has been read from the shelf, and found whole.
pub struct Resumed {
    folder: PathBuf,
    document: Document,
    snapshot: Snapshot,
}

impl Resumed {
    /// It may be of any of the settings' games.
    pub fn load(folder: &Path, settings: &GameSettings) -> Result<Self, ShelfError> {
        let snapshot = shelf::load(folder, &|start| any::encoding_hint(&settings.games, start))?;
        let document = game_named(&settings.games, &snapshot.heading.game)
            .and_then(|game| rebuild(&snapshot, settings.for_game(game).rules()))
            .map_err(|cause| ShelfError::Damaged { path: folder.to_owned(), cause })?;
        Ok(Resumed { folder: folder.to_owned(), document, snapshot })
    }
}

fn rebuild(Snapshot { heading, work, source, .. }: &Snapshot, rules: &Rules) -> Result<Document, String> {
    let last = Reach::Entry(work.games.keys().fold(work.index, |last, &index| last.max(index)));
    let mut document = match source {
        Some(text) => Document::parse(&heading.name, text.clone(), work.format.as_deref(), rules, last)
            .map_err(|cause| cause.to_string())?,
        None => Document::starting_at(&heading.name, rules.start(Side::First)),
    };
    for (&index, text) in &work.games {
        let read = Catalogue::list(Decoded::of_text(text), Some(PGN), rules, &|_| true)
            .map_err(|cause| cause.to_string())?;
        if let Some(fault) = read.first_fault() {
            return Err(format!("game {}: {fault}", index + 1));
        }
        let entry = document.hold(index).ok_or("it names a game that its file lacks")?;
        entry.record = read.records().next().ok_or("a game is missing")?;
    }
    (document.file, document.is_loose) = (work.file.clone(), work.loose);
    document.changed = work.games.keys().copied().filter(|index| work.changed.contains(index)).collect();
    if document.select(work.index) {
        document.go_to(document.record().node_at(&work.address));
    }
    Ok(document)
}

impl Workbench {
    pub fn resume_from(&mut self, folder: &Path) -> Done {
        let (folder, settings) = (folder.to_owned(), self.settings().clone());
        self.run_errand(Errand::Opening, shelf::size(&folder), move |_| {
            let resumed = Resumed::load(&folder, &settings)?;
            Ok(Box::new(move |bench: &mut Workbench| bench.resume(resumed, true)) as Finish)
        })
    }

    /// If the workbench that saved it is still running, perhaps on a dead link, this one goes on in a copy.
    pub fn resume(&mut self, Resumed { folder, document, snapshot }: Resumed, with_engine: bool) -> Done {
        self.replace_document(document)?;
        self.autosave.scribe.move_to(Slot::take(&folder));
        let Snapshot { work, notebook, .. } = snapshot;
        (self.notebook, self.autosave.blank, self.mode) = (notebook, None, Mode::Analysis(None));
        if with_engine {
            self.restore_engine(&work).unwrap_or_else(|refusal| self.complain(refusal));
        }
        (self.analysis.lines, self.analysis.insight.is_on) =
            (work.lines.clamp(1, MOST_LINES as usize), work.insight);
        self.follow_document();
        self.play.activity = self.restore_activity(&work).unwrap_or_else(|refusal| {
            self.complain(refusal);
            None
        });
        self.recall_pairing();
        match work.view {
            View::Analysis | View::Lab => {}
            View::Steps => self.show_steps()?,
            View::Review => self.show_review(),
            View::Play => self.show_play(),
        }
        if let Some(SavedDraft { pieces, kinds, side_to_move }) = work.draft {
            let kinds = kinds.into_iter().chain(std::iter::repeat((0, false)));
            let piece =
                |((point, index), (kind, has_right))| (point, Piece { side: side(index), kind, has_right });
            let pieces = pieces.into_iter().zip(kinds).map(piece).collect();
            self.set_up(Draft { pieces, side_to_move: side(side_to_move) });
        }
        self.keep_now()?;
        let others = match self.other_work().iter().filter(|stored| stored.folder != folder).count() {
            0 => String::new(),
            count => format!("; :resume lists {}", counted(count, "other")),
        };
        self.say(format!("resumed {}{others}", self.document.name));
        Ok(())
    }

    fn restore_engine(&mut self, work: &Work) -> Done {
        let mut spec = Spec::parse(&work.engine, self.settings())?;
        // The cache may have been emptied since.
        let was_cached = spec.tablebase.take_if(|tables| *tables == Tablebase::Cache).is_some();
        let engine = Engine::any(spec, self.settings())?;
        self.analysis.use_engine(if was_cached { engine.with_cached_tables()? } else { engine });
        self.analysis.unlimited = work.unlimited;
        Ok(())
    }

    /// A game on the clock comes back paused.
    fn restore_activity(&self, work: &Work) -> Result<Option<Activity>, Refusal> {
        Ok(match &work.activity {
            Some(SavedActivity::Game { opponent, side: index, seed, clock }) => {
                let mut playing = self.seat_players(opponent.as_deref(), side(*index), *seed)?;
                playing.clock = clock.as_ref().map(|saved| {
                    let mut clock = GameClock::new(saved.control);
                    clock.banked = saved.left.map(Duration::from_millis);
                    clock
                });
                playing.is_paused = clock.is_some() && self.document.record().outcome().is_none();
                Some(Activity::GameInPlay(Box::new(playing)))
            }
            Some(SavedActivity::Puzzle) => Puzzle::of(self.document.record()).map(Activity::Puzzle),
            None => None,
        })
    }
}
