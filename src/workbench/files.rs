//! Opening files, examples and pasted text.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clerk::{Errand, Finish, LARGE_BYTES};
use super::{Document, Done, Refusal, View, Workbench};
use crate::any;
use crate::any::Example;
use crate::any::{AnyGame, GameSettings, game_named, identify};
use crate::any::{Catalogue, Rules};
use crate::record::game_tag;
use crate::record::{self, LARGEST_FILE_MIB, ReadError, bare_moves};
use crate::text::{Decoded, Encoding, FileError, Unencodable, counted, decode, read_bytes};
use crate::trace::{TraceFile, looks_like_trace};
use crate::workbench::Mode;

/// So many further games of a large file are listed along with the one that is wanted.
const LISTED_AHEAD: usize = 100;
/// So many bare moves can show that a text is of another game.
const FEWEST_TELLING_MOVES: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: FileError },
    /// A doubt about the encoding may be the real cause.
    #[error("{name}: {cause}{}", .doubt.as_ref().map_or(String::new(), |doubt| format!(". Note that {doubt}")))]
    Invalid { name: String, cause: Box<ReadError>, doubt: Option<String> },
    #[error(
        "game {game} cannot be saved in the file's encoding, since {cause}; :recode saves the whole file in UTF-8"
    )]
    Unencodable { game: usize, cause: Unencodable },
    #[error(
        "recoding would drop the bytes that could not be read; :encoding NAME reads the file in another way"
    )]
    StrayBytes,
    #[error("cannot write {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} exists; choose another name, or replace it by adding ! to the command", .0.display())]
    Exists(PathBuf),
    #[error("{} has changed on disk; choose another name, or replace it with :save!", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error("saving would drop what could not be read of game {0}; :save! does so")]
    PartlyRead(usize),
    #[error("{} is the open file, and this is only a part of it; choose another name", .0.display())]
    IsOpen(PathBuf),
}

/// How much of a large file is listed. A small one always is to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Whole,
    /// Up to the entry with this index, and a few more.
    Entry(usize),
}

impl Document {
    /// Reads the text of the file called `name`.
    pub fn parse(
        name: &str,
        source: Decoded,
        format: Option<&str>,
        rules: &Rules,
        reach: Reach,
    ) -> Result<Self, FileProblem> {
        let (doubt, is_large) = (source.notice(), source.bytes().len() > LARGE_BYTES);
        let goes_on = |listed| !matches!(reach, Reach::Entry(index) if is_large && listed > index.saturating_add(LISTED_AHEAD));
        match Catalogue::list(source, format, rules, &goes_on) {
            Ok(catalogue) => Ok(Document::listed_in(name, catalogue.into())),
            Err(cause) => Err(FileProblem::Invalid { name: name.to_owned(), cause: cause.into(), doubt }),
        }
    }

    pub(super) fn of_example(
        Example { name, text, .. }: Example,
        rules: &Rules,
    ) -> Result<Self, FileProblem> {
        let mut document = Document::parse(name, Decoded::of_text(text), None, rules, Reach::Entry(0))?;
        document.is_loose = false;
        Ok(document)
    }

    /// Reads a text as one of the settings' game, unless it is plainly of another.
    fn parse_any(name: &str, source: Decoded, settings: &GameSettings) -> Result<Self, FileProblem> {
        let (text, present) = (source.text(), settings.game);
        let read = |game| {
            Document::parse(name, source.clone(), None, settings.for_game(game).rules(), Reach::Entry(0))
        };
        if let Some(game) = game_tag(text).and_then(|name| game_named(&settings.games, &name).ok()) {
            return read(game);
        }
        // A few stray words, or moves with a slip among them, are no reason to leave a game.
        let is_stray = |words: Vec<&str>| {
            let is_board = |word: &&str| word.contains('/') && !(present.looks_like_move)(word);
            !words.first().is_some_and(is_board)
                && (words.len() < FEWEST_TELLING_MOVES || words.into_iter().any(present.looks_like_move))
        };
        if (present.claims)(text) || bare_moves(text, present.looks_like_move).is_some_and(is_stray) {
            return read(present);
        }
        if let Some(game) = identify(&settings.games, text) {
            return read(game);
        }
        let is_sound = |read: &Result<Document, _>| {
            read.as_ref().is_ok_and(|document| document.fault().is_none() || document.record().size() > 0)
        };
        let own = read(present);
        if is_sound(&own) {
            own
        } else {
            settings.games.iter().copied().map(read).find(is_sound).unwrap_or(own)
        }
    }
}

/// A file of games, in the encoding named or else in the one that its format suggests.
pub fn read_games(
    games: &[AnyGame],
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<Decoded, FileProblem> {
    let source = read_bytes(path, LARGEST_FILE_MIB)
        .and_then(|bytes| decode(bytes, encoding, &|start| any::encoding_hint(games, start)));
    source.map_err(|cause| FileProblem::Unreadable { name: path.display().to_string(), cause })
}

impl Workbench {
    /// A folder opens in the explorer.
    pub fn open_file(&mut self, path: &Path) -> Done {
        match path.is_dir() {
            true => self.explore(vec![path.to_owned()]),
            false => self.open_file_in(path, self.settings().input_encoding),
        }
    }

    /// Opens the open file again, in the encoding of this name.
    pub fn reopen_in(&mut self, encoding: &str) -> Done {
        let encoding = encoding.parse::<Encoding>().map_err(|cause| Refusal::because(cause.to_string()))?;
        let file = self.document.file.clone().ok_or_else(|| Refusal::because("no file is open"))?;
        self.open_file_in(&file, Some(encoding))
    }

    fn open_file_in(&mut self, path: &Path, encoding: Option<Encoding>) -> Done {
        // A pipe or a device could keep the screen waiting for ever.
        if path.exists() && !path.is_file() {
            return Err(Refusal::because(format!("{} is not a plain file", path.display())));
        }
        if let Some(file) = TraceFile::at(path) {
            return self.open_trace(file);
        }
        let (path, settings) = (path.to_owned(), self.settings().clone());
        self.run_errand(Errand::Opening, path.metadata().map_or(0, |about| about.len() as usize), move |_| {
            let source = read_games(&settings.games, &path, encoding)?;
            let document = Document::parse_any(&path.display().to_string(), source, &settings)?;
            Ok(Box::new(move |bench: &mut Workbench| bench.open(document.read_from(&path))) as Finish)
        })
    }

    pub fn open_example(&mut self, game: AnyGame, example: Example) -> Done {
        self.open(Document::of_example(example, self.settings().for_game(game).rules())?)
    }

    pub fn open_position(&mut self, text: &str) -> Done {
        let settings = self.settings();
        let position = settings.rules().parse_position(text).or_else(|cause| {
            let game = identify(&settings.games, text).ok_or(cause)?;
            settings.for_game(game).rules().parse_position(text)
        });
        self.open(Document::starting_at(
            "position",
            position.map_err(|cause| Refusal::because(format!("bad position: {cause}")))?,
        ))
    }

    pub fn new_game(&mut self) -> Done {
        self.open(Document::starting_at("new game", self.settings().new_game()))
    }

    /// Pasted moves go on from the current position, unless they are a whole game. Anything else is
    /// opened like a file.
    pub fn paste(&mut self, text: &str) -> Done {
        if looks_like_trace(text) {
            return Err(Refusal::because(
                "a trace is replayed from its file, which has one JSON object a line; save it first",
            ));
        }
        let mut document = Document::parse_any("pasted text", Decoded::of_text(text), self.settings());
        let is_pgn = document.as_ref().is_ok_and(|document| {
            document.format() == Some(record::PGN) && document.record().game() == self.game()
        });
        let Some(moves) = bare_moves(text, self.game().looks_like_move).filter(|_| is_pgn) else {
            return self.open(document?);
        };
        // No flag can name another reading of a paste.
        if let Some(catalogue) =
            document.as_mut().ok().and_then(|document| Arc::get_mut(document.catalogue.as_mut()?))
        {
            catalogue.notices.clear();
        }
        let is_whole = document
            .as_ref()
            .is_ok_and(|document| document.catalogue().and_then(Catalogue::first_fault).is_none());
        let first_number = text.trim_start().strip_prefix("1.");
        let has_moves = document.as_ref().is_ok_and(|document| document.record().size() > 0);
        let is_from_start = has_moves && first_number.is_some_and(|rest| !rest.starts_with('.'));
        let starts_over = is_from_start && (!is_whole || !self.history.moves().is_empty());
        if starts_over {
            return self.open(document?);
        }
        // In a game, a move that comes at the wrong moment must not open as a game of its own.
        let may_open = is_whole && self.activity().is_none();
        self.play_text(&moves.join(" "))
            .or_else(|refusal| if may_open { self.open(document?) } else { Err(refusal) })
    }

    pub(super) fn open(&mut self, document: Document) -> Done {
        self.replace_document(document)?;
        if self.view() != View::Steps {
            self.mode = Mode::Analysis(None);
        }
        self.end_lesson();
        self.follow_document();
        self.announce_document();
        Ok(())
    }

    /// The work so far stays where `:resume` finds it. The caller must follow the new document.
    pub(super) fn replace_document(&mut self, document: Document) -> Done {
        self.dismiss_clerk()?;
        if document.record().game() != self.game() {
            return self.switch_to(document.record().game(), document);
        }
        self.shelve()?;
        self.reviewer.forget();
        (self.document, self.autoplay, self.play.activity) = (document, None, None);
        self.cancel_setup();
        Ok(())
    }

    /// Opens another game or position of the same file, counted from 0.
    pub fn select_entry(&mut self, index: usize) -> Done {
        let old_index = self.document.index();
        if !self.document.select(index) {
            let (entries, so_far) = (counted(self.document.len(), "item"), self.document.is_partly_listed());
            let so_far = if so_far { " so far, and is still being read" } else { "" };
            return Err(Refusal::because(format!("{} has {entries}{so_far}", self.document.name)));
        }
        self.autoplay = None;
        self.follow_entry(old_index);
        self.announce_fault();
        Ok(())
    }

    pub fn announce_document(&mut self) {
        self.announce_fault();
        self.announce_reading();
        self.history
            .position()
            .extent()
            .and_then(|extent| extent.doubt)
            .into_iter()
            .for_each(|doubt| self.say(doubt));
        self.mention_kept_edits();
    }

    pub(super) fn announce_reading(&mut self) {
        let Some(catalogue) = self.document.catalogue.clone() else { return };
        if let Some(skipped) = &catalogue.skipped {
            self.complain(format!(
                "left out {}: {}",
                counted(skipped.count, "unreadable item"),
                skipped.first
            ));
        }
        if let Some(doubt) = &catalogue.source.doubt {
            self.say(format!("{doubt}; --input-encoding, or here :encoding NAME, names another"));
        }
        if let Some(notice) = catalogue.notices.first() {
            self.say(notice.clone());
        }
    }

    fn announce_fault(&mut self) {
        if let Some(fault) = self.document.fault() {
            self.complain(format!("opened the legal part only: {fault}"));
        }
    }
}
