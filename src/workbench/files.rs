//! Opening and saving, without ever losing a game.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use atomic_write_file::AtomicWriteFile;

use super::{Document, Done, Refusal, Studied, Workbench};
use crate::game::Notation;
use crate::record::{self, Collection, LARGEST_FILE_MIB, ReadError, Record, Recorded, write_epd, write_pgn};
use crate::text::{FileError, counted, read_file};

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
    let write = || {
        // Renaming over a link, a device or a read-only file would defeat its purpose.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if fs::metadata(&target).is_ok_and(|about| !about.is_file() || about.permissions().readonly()) {
            return Err(io::Error::other("it is read-only, or not a plain file"));
        }
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|cause| FileProblem::Unwritable { path: path.to_owned(), cause })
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
        // Each new game gets a toss of its own.
        self.around.seed = self.around.seed.wrapping_add(1);
        self.open(Document::starting_at("new game", G::new_game(self.settings(), self.around.seed)))
    }

    /// Pasted moves that are legal here are played; anything else is opened like a file.
    pub fn paste(&mut self, text: &str) -> Done {
        let is_moves = !text.trim().is_empty() && text.split_whitespace().all(G::looks_like_move);
        if is_moves && self.play_text(text).is_ok() { Ok(()) } else { self.open_text("pasted text", text) }
    }

    fn parse(&self, name: &str, text: &str) -> Result<Document<G>, FileProblem> {
        Ok(Document::new(name, read_collection(name, text, None, &G::configured_rules(self.settings()))?))
    }

    fn open(&mut self, document: Document<G>) -> Done {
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

    /// Writes any unsaved games to a new file in the rescue folder, and says which.
    pub fn rescue(&mut self) -> Result<Option<PathBuf>, FileProblem> {
        if !self.document.is_changed() {
            return Ok(None);
        }
        let folder = &self.around.rescue_folder;
        fs::create_dir_all(folder)
            .map_err(|cause| FileProblem::Unwritable { path: folder.clone(), cause })?;
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let path = folder.join(format!("{}-{}.pgn", now.as_micros(), std::process::id()));
        write_atomically(&path, &self.document.unsaved_pgn())?;
        self.document.changed.clear();
        Ok(Some(path))
    }
}
