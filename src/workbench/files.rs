//! Opening files, examples and pasted text.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Document, Done, Refusal, Studied, View, Workbench};
use crate::record::{self, LARGEST_FILE_MIB, ReadError, Recorded, bare_moves};
use crate::text::{FileError, counted, read_file};
use crate::trace::is_trace;

#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: FileError },
    #[error("{name}: {cause}")]
    Invalid { name: String, cause: ReadError },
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

impl<G: Recorded> Document<G> {
    /// Reads the text of the file called `name`.
    pub fn parse(
        name: &str,
        text: Arc<str>,
        format: Option<&str>,
        rules: &G::Rules,
    ) -> Result<Self, FileProblem> {
        match record::read(&text, format, rules) {
            Ok(collection) => Ok(Document::read(name, text, collection)),
            Err(cause) => Err(FileProblem::Invalid { name: name.to_owned(), cause }),
        }
    }
}

impl<G: Studied> Workbench<G> {
    pub fn open_file(&mut self, path: &Path) -> Done {
        // A pipe or a device could keep the screen waiting for ever.
        if path.exists() && !path.is_file() {
            return Err(Refusal::because(format!(
                "{} is not a plain file; o lists a folder",
                path.display()
            )));
        }
        if is_trace(path) {
            return self.open_trace(path);
        }
        let name = path.display().to_string();
        let text = read_file(path, LARGEST_FILE_MIB)
            .map_err(|cause| FileProblem::Unreadable { name: name.clone(), cause })?;
        self.open(self.parse(&name, &text)?.read_from(path))
    }

    /// Opens an example.
    pub fn open_text(&mut self, name: &str, text: &str) -> Done {
        let mut document = self.parse(name, text)?;
        document.is_loose = false;
        self.open(document)
    }

    pub fn open_position(&mut self, text: &str) -> Done {
        let position = G::parse_position(text, &G::configured_rules(self.settings()));
        self.open(Document::starting_at(
            "position",
            position.map_err(|cause| Refusal::because(format!("bad position: {cause}")))?,
        ))
    }

    pub fn new_game(&mut self) -> Done {
        self.open(Document::starting_at("new game", G::new_game(self.settings())))
    }

    /// Pasted moves go on from the current position, unless they are a whole game. Anything else is
    /// opened like a file.
    pub fn paste(&mut self, text: &str) -> Done {
        let document = self.parse("pasted text", text).map(|mut document| {
            document.collection.notices.retain(|_| document.collection.format != record::PGN);
            document
        });
        let is_pgn = document.as_ref().is_ok_and(|document| document.collection.format == record::PGN);
        let Some(moves) = bare_moves(text).filter(|_| is_pgn) else { return self.open(document?) };
        let is_whole = document.as_ref().is_ok_and(|document| document.collection.is_whole_pgn());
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

    pub(super) fn parse(&self, name: &str, text: &str) -> Result<Document<G>, FileProblem> {
        Document::parse(name, text.into(), None, &G::configured_rules(self.settings()))
    }

    pub(super) fn open(&mut self, document: Document<G>) -> Done {
        self.replace_document(document)?;
        if self.view != View::Steps {
            self.view = View::Analysis;
        }
        self.follow_document();
        self.announce_document();
        Ok(())
    }

    /// The work so far stays where `:resume` finds it. The caller must follow the new document.
    pub(super) fn replace_document(&mut self, document: Document<G>) -> Done {
        self.shelve()?;
        self.reviewer.forget();
        (self.document, self.autoplay, self.activity, self.setup) = (document, None, None, None);
        Ok(())
    }

    /// Opens another game or position of the same file, counted from 0.
    pub fn select_entry(&mut self, index: usize) -> Done {
        let old_index = self.document.index();
        if !self.document.select(index) {
            let entries = counted(self.document.collection.entries.len(), "item");
            return Err(Refusal::because(format!("{} has {entries}", self.document.name)));
        }
        self.autoplay = None;
        self.follow_entry(old_index);
        self.announce_fault();
        Ok(())
    }

    pub(super) fn announce_document(&mut self) {
        self.announce_fault();
        if let [first, ..] = &self.document.collection.skipped[..] {
            self.complain(format!(
                "left out {}: {first}",
                counted(self.document.collection.skipped.len(), "unreadable item")
            ));
        }
        if let Some(notice) = self.document.collection.notices.first() {
            self.say(notice.clone());
        }
    }

    fn announce_fault(&mut self) {
        if let Some(fault) = &self.document.collection.entries[self.document.index()].fault {
            self.complain(format!("opened the legal part only: {fault}"));
        }
    }
}
