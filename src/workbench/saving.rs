//! Saving to the user's own files, without ever losing a game.

use std::ops::Range;
use std::path::Path;

use super::files::FileProblem;
use super::{Document, Done, Studied, Workbench};
use crate::game::Notation;
use crate::record::{LARGEST_FILE_MIB, PGN, write_pgn};
use crate::text::{counted, read_file, write_file};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only the file that the document came from, and only if nobody else has changed it.
    Own,
    Any,
}

impl<G: Notation> Document<G> {
    /// The text of which the unchanged parts are kept: a PGN file's, or a paste that was not wholly read.
    fn kept_source(&self) -> Option<&str> {
        let is_worth_keeping = self.file.is_some() || !self.collection.is_whole_pgn();
        self.source.as_deref().filter(|_| self.collection.format == PGN && is_worth_keeping)
    }

    /// The whole file as PGN, and where each entry lies in it.
    fn whole_pgn(&self) -> (String, Vec<Range<usize>>) {
        let source = self.kept_source();
        let (mut text, mut spans, mut copied) = (String::new(), Vec::new(), 0);
        for (index, entry) in self.collection.entries.iter().enumerate() {
            text += source.map_or("", |source| &source[copied..entry.span.start]);
            let kept =
                source.filter(|_| !self.changed.contains(&index)).map(|source| &source[entry.span.clone()]);
            if kept.is_none() && !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            let start = text.len();
            match kept {
                Some(kept) => text += kept,
                None => text += write_pgn(&entry.record).trim_end(),
            }
            spans.push(start..text.len());
            text += if source.is_some() { "" } else { "\n\n" };
            copied = entry.span.end;
        }
        (text + source.map_or("", |source| &source[copied..]), spans)
    }

    fn check_replacing(&self, path: &Path) -> Result<(), FileProblem> {
        if self.home().is_none_or(|home| !is_same_file(home, path)) {
            check_absent(path)?;
            if self.file.is_some() {
                return Ok(());
            }
        // Comparing the text, unlike a time stamp, misses no change and raises no false alarm.
        } else if !path.is_file()
            || read_file(path, LARGEST_FILE_MIB).ok().as_deref() != self.source.as_deref()
        {
            return Err(FileProblem::ChangedOnDisk(path.to_owned()));
        }
        let partly_read = self.changed.iter().find(|&&index| self.collection.entries[index].fault.is_some());
        partly_read.map_or(Ok(()), |index| Err(FileProblem::PartlyRead(index + 1)))
    }
}

fn is_same_file(canonical: &Path, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| path == canonical)
}

fn check_absent(path: &Path) -> Result<(), FileProblem> {
    if path.exists() { Err(FileProblem::Exists(path.to_owned())) } else { Ok(()) }
}

fn write(path: &Path, text: &str) -> Result<(), FileProblem> {
    write_file(path, text).map_err(|cause| FileProblem::Unwritable { path: path.to_owned(), cause })
}

impl<G: Studied> Workbench<G> {
    /// Saves every game of the document as PGN.
    pub fn save(&mut self, path: &Path, overwrite: Overwrite) -> Done {
        let document = &mut self.document;
        if overwrite == Overwrite::Own {
            document.check_replacing(path)?;
        }
        let (text, spans) = document.whole_pgn();
        write(path, &text)?;
        let has_kept = document.kept_source().is_some();
        for (index, (entry, span)) in document.collection.entries.iter_mut().zip(spans).enumerate() {
            entry.fault.take_if(|_| !has_kept || document.changed.contains(&index));
            entry.span = span;
        }
        document.name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        (document.source, document.file) = (Some(text.into()), path.canonicalize().ok());
        (document.collection.format, document.is_loose) = (PGN, false);
        document.forget_changes();
        let saved = counted(document.collection.entries.len(), "game");
        self.say(format!("saved {saved} to {}", path.display()));
        Ok(())
    }

    /// Writes a text that stands for part of the document, such as a picture of the position.
    pub fn export(&mut self, what: &str, text: &str, path: &Path, overwrite: Overwrite) -> Done {
        if self.document.file.as_ref().is_some_and(|file| is_same_file(file, path)) {
            Err(FileProblem::IsOpen(path.to_owned()))?;
        }
        if overwrite == Overwrite::Own {
            check_absent(path)?;
        }
        write(path, text)?;
        self.say(format!("saved {what} to {}", path.display()));
        Ok(())
    }
}
