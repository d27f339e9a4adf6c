//! Opening and saving, without ever losing a game.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Document, Done, Refusal, Studied, Workbench};
use crate::game::Notation;
use crate::record::{
    self, Collection, LARGEST_FILE_MIB, ReadError, Record, Recorded, bare_moves, write_epd, write_pgn,
};
use crate::text::{FileError, counted, read_file, write_file};
use crate::trace::is_trace;

/// How much of a document's name goes into that of its rescue file.
const RESCUE_STEM_CHARS: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: FileError },
    #[error("{name}: {cause}")]
    Invalid { name: String, cause: ReadError },
    #[error("cannot write {}: {cause}", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} exists; choose another name, or replace it with :save!", .0.display())]
    Exists(PathBuf),
    #[error("{} has changed on disk; choose another name, or replace it with :save!", .0.display())]
    ChangedOnDisk(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only the file that the document came from, and only if nobody else has changed it.
    Own,
    Any,
}

/// A PGN file that a document holds the whole of, as it was last seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    modified: Option<SystemTime>,
    length: u64,
}

impl Origin {
    fn of(path: &Path) -> Option<Origin> {
        let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Origin {
            path: fs::canonicalize(path).ok()?,
            modified: about.modified().ok(),
            length: about.len(),
        })
    }
}

/// Reads the text of the file called `name`.
pub fn read_collection<G: Recorded>(
    name: &str,
    text: &str,
    format: Option<&str>,
    rules: &G::Rules,
) -> Result<Collection<G>, FileProblem> {
    record::read(text, format, rules).map_err(|cause| FileProblem::Invalid { name: name.to_owned(), cause })
}

fn write_atomically(path: &Path, text: &str) -> Result<(), FileProblem> {
    write_file(path, text).map_err(|cause| FileProblem::Unwritable { path: path.to_owned(), cause })
}

impl<G: Notation> Document<G> {
    /// Marks the document as read from a file.
    pub fn read_from(mut self, path: &Path) -> Self {
        self.name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        self.origin = Origin::of(path).filter(|_| self.collection.is_whole_pgn());
        self
    }

    /// Where saving goes if no name is given.
    pub fn home(&self) -> Option<&Path> {
        self.origin.as_ref().map(|origin| origin.path.as_path())
    }

    /// The games with unsaved changes, as PGN.
    pub fn unsaved_pgn(&self) -> String {
        self.changed.iter().map(|&index| write_pgn(&self.collection.entries[index].record)).collect()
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

    /// Opens text that has no file: an example, or something pasted.
    pub fn open_text(&mut self, name: &str, text: &str) -> Done {
        self.open(self.parse(name, text)?)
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
        let starts_over = is_whole
            && first_number.is_some_and(|rest| !rest.starts_with('.'))
            && !self.history.moves().is_empty();
        if starts_over {
            return self.open(document?);
        }
        self.play_text(&moves.join(" "))
            .or_else(|refusal| if is_whole { self.open(document?) } else { Err(refusal) })
    }

    fn parse(&self, name: &str, text: &str) -> Result<Document<G>, FileProblem> {
        Ok(Document::new(name, read_collection(name, text, None, &G::configured_rules(self.settings()))?))
    }

    pub(super) fn open(&mut self, document: Document<G>) -> Done {
        if let Some(path) = self.rescue()? {
            self.say(format!("your unsaved moves are in {}", path.display()));
        }
        (self.document, self.autoplay) = (document, None);
        self.follow_document();
        self.announce_document();
        Ok(())
    }

    /// Opens another game or position of the same file, counted from 0.
    pub fn select_entry(&mut self, index: usize) -> Done {
        if !self.document.select(index) {
            let entries = counted(self.document.collection.entries.len(), "item");
            return Err(Refusal::because(format!("{} has {entries}", self.document.name)));
        }
        self.autoplay = None;
        self.follow_document();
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

    /// Saves every game of the document as PGN or, under a name in `.epd`, the current position alone.
    pub fn save(&mut self, path: &Path, overwrite: Overwrite) -> Done {
        match (Origin::of(path), &self.document.origin) {
            (Some(now), Some(seen)) if now == *seen => {}
            _ if overwrite == Overwrite::Any => {}
            (Some(now), Some(seen)) if now.path == seen.path => {
                Err(FileProblem::ChangedOnDisk(path.to_owned()))?
            }
            (Some(_), _) => Err(FileProblem::Exists(path.to_owned()))?,
            (None, _) => {}
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("epd")) {
            write_atomically(path, &write_epd(&Record::new(self.history.position().clone())))?;
            self.say(format!("saved the position to {}", path.display()));
            return Ok(());
        }
        let document = &mut self.document;
        let entries = &document.collection.entries;
        write_atomically(path, &entries.iter().map(|entry| write_pgn(&entry.record)).collect::<String>())?;
        let saved = counted(entries.len(), "game");
        document.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        document.origin = Origin::of(path);
        document.changed.clear();
        self.say(format!("saved {saved} to {}", path.display()));
        Ok(())
    }

    pub fn rescue_folder(&self) -> PathBuf {
        self.around.rescue_folder()
    }

    /// Writes any unsaved games to a new file in the rescue folder, and says which.
    pub fn rescue(&mut self) -> Result<Option<PathBuf>, FileProblem> {
        if !self.document.is_changed() {
            return Ok(None);
        }
        let folder = &self.rescue_folder();
        fs::create_dir_all(folder)
            .map_err(|cause| FileProblem::Unwritable { path: folder.clone(), cause })?;
        let stem: String = self
            .document
            .name
            .chars()
            .take_while(|letter| letter.is_alphanumeric())
            .take(RESCUE_STEM_CHARS)
            .collect();
        let name = |number: u32| folder.join(format!("{stem}-{number}.pgn"));
        // Creating the file claims its name, even against another workbench.
        let is_taken = |path: &PathBuf| {
            fs::File::create_new(path).is_err_and(|cause| cause.kind() == io::ErrorKind::AlreadyExists)
        };
        let path = (1..).map(name).find(|path| !is_taken(path)).unwrap_or_default();
        write_atomically(&path, &self.document.unsaved_pgn())?;
        self.document.changed.clear();
        Ok(Some(path))
    }
}
