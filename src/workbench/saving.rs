//! Saving to the user's own files, without ever losing a game or changing one that was not edited.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clerk::{Errand, Finish};
use super::files::FileProblem;
use super::{Document, Done, Workbench};
use crate::any::{Catalogue, Position, Rules};
use crate::record::{Entry, LARGEST_FILE_MIB, PGN};
use crate::text::{Decoded, Encoding, counted, decode, read_bytes, write_file};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only the file that the document came from, and only if nobody else has changed it.
    Own,
    Any,
}

/// A document as it stood when it was to be saved.
struct Draft {
    catalogue: Option<Arc<Catalogue>>,
    /// The text of which the unchanged parts are kept: a PGN file's, or a paste that was not wholly read.
    kept: Option<Decoded>,
    /// The entries that are not as in the catalogue.
    edited: BTreeMap<usize, Entry<Position>>,
    file: Option<PathBuf>,
}

impl Draft {
    fn of(document: &Document) -> Self {
        let is_worth_keeping = |catalogue: &&Arc<Catalogue>| {
            catalogue.format == PGN
                && (document.file.is_some() || !catalogue.is_complete || catalogue.first_fault().is_some())
        };
        Draft {
            catalogue: document.catalogue.clone(),
            kept: document
                .catalogue
                .as_ref()
                .filter(is_worth_keeping)
                .map(|catalogue| catalogue.source.clone()),
            edited: document.edited().map(|(index, entry)| (index, entry.clone())).collect(),
            file: document.file.clone(),
        }
    }

    /// Every game, written afresh in UTF-8.
    fn rewritten(&self) -> Vec<u8> {
        let whole = self.catalogue.as_ref().and_then(|catalogue| catalogue.relist(&|_| true).ok());
        let entry = |index| self.edited.get(&index).cloned().or_else(|| whole.as_ref()?.entry(index));
        (0..).map_while(entry).map(|entry| entry.record.to_pgn()).collect::<String>().into_bytes()
    }

    /// The source's own bytes, but for the games that were edited. Those take its encoding and line ends.
    fn spliced(&self, source: &Decoded) -> Result<Vec<u8>, FileProblem> {
        let (mut bytes, mut copied, mut copied_text) = (Vec::new(), 0, 0);
        for (index, Entry { record, span, .. }) in &self.edited {
            let start = source.advance(copied, span.start - copied_text);
            let is_mid_line = span.start > 0 && !source.text()[..span.start].ends_with('\n');
            let game = format!("{}{}", if is_mid_line { "\n" } else { "" }, record.to_pgn().trim_end());
            let game = source.encoding.encode(&game.replace('\n', source.line_end()));
            bytes.extend(&source.bytes()[copied..start]);
            bytes.extend(game.map_err(|cause| FileProblem::Unencodable { game: index + 1, cause })?);
            (copied, copied_text) = (source.advance(start, span.len()), span.end);
        }
        bytes.extend(&source.bytes()[copied..]);
        Ok(bytes)
    }

    fn check_replacing(&self, path: &Path) -> Result<(), FileProblem> {
        match self.kept.as_ref().filter(|_| self.file.as_ref().is_some_and(|file| is_same_file(file, path))) {
            None if self.file.is_some() => return check_absent(path),
            None => check_absent(path)?,
            // Comparing the bytes, unlike a time stamp, misses no change and raises no false alarm.
            Some(source)
                if path.is_file()
                    && read_bytes(path, LARGEST_FILE_MIB).is_ok_and(|bytes| bytes == source.bytes()) => {}
            Some(_) => return Err(FileProblem::ChangedOnDisk(path.to_owned())),
        }
        let has_strays = |entry: &Entry<Position>| {
            self.kept.as_ref().is_some_and(|source| source.has_strays(entry.span.clone()))
        };
        let partly_read = self.edited.iter().find(|(_, entry)| entry.fault.is_some() || has_strays(entry));
        partly_read.map_or(Ok(()), |(index, _)| Err(FileProblem::PartlyRead(index + 1)))
    }

    /// Returns what the file now holds.
    fn write(&self, path: &Path, in_utf8: bool, rules: &Rules) -> Result<Catalogue, FileProblem> {
        let (bytes, encoding) = match &self.kept {
            Some(source) if in_utf8 && source.has_strays(0..source.text().len()) => {
                return Err(FileProblem::StrayBytes);
            }
            Some(source) if in_utf8 => (self.spliced(&Decoded::of_text(source.text()))?, Encoding::UTF_8),
            Some(source) => (self.spliced(source)?, source.encoding),
            None => (self.rewritten(), Encoding::UTF_8),
        };
        let name = path.display().to_string();
        let saved = decode(bytes, Some(encoding), &|_| None)
            .map_err(|cause| FileProblem::Unreadable { name: name.clone(), cause })?;
        let saved = Catalogue::list(saved, Some(PGN), rules, &|_| true)
            .map_err(|cause| FileProblem::Invalid { name, cause: cause.into(), doubt: None })?;
        write(path, saved.source.bytes()).map(|()| saved)
    }
}

fn is_same_file(canonical: &Path, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| path == canonical)
}

fn check_absent(path: &Path) -> Result<(), FileProblem> {
    if path.exists() { Err(FileProblem::Exists(path.to_owned())) } else { Ok(()) }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileProblem> {
    write_file(path, bytes).map_err(|cause| FileProblem::Unwritable { path: path.to_owned(), cause })
}

impl Workbench {
    /// Saves every game of the document as PGN.
    pub fn save(&mut self, path: &Path, overwrite: Overwrite) -> Done {
        self.start_saving(path, overwrite, false)
    }

    /// The same with the whole file in UTF-8, which holds any text.
    pub fn save_in_utf8(&mut self, path: &Path) -> Done {
        self.start_saving(path, Overwrite::Own, true)
    }

    fn start_saving(&mut self, path: &Path, overwrite: Overwrite, in_utf8: bool) -> Done {
        let (draft, path) = (Draft::of(&self.document), path.to_owned());
        let rules = draft
            .catalogue
            .as_ref()
            .map_or_else(|| self.settings().rules().clone(), |catalogue| catalogue.rules().clone());
        let bytes = self.document.source().map_or(0, |source| source.bytes().len());
        self.run_errand(Errand::Saving, bytes, move |_| {
            if overwrite == Overwrite::Own {
                draft.check_replacing(&path)?;
            }
            let saved = draft.write(&path, in_utf8, &rules)?;
            Ok(Box::new(move |bench: &mut Workbench| {
                bench.say(format!("saved {} to {}", counted(saved.len(), "game"), path.display()));
                bench.document.rest_on(saved, &draft.edited, &path);
                Ok(())
            }) as Finish)
        })
    }

    /// Writes a text that stands for part of the document, such as a picture of the position.
    pub fn export(&mut self, what: &str, text: &str, path: &Path, overwrite: Overwrite) -> Done {
        if self.document.file.as_ref().is_some_and(|file| is_same_file(file, path)) {
            Err(FileProblem::IsOpen(path.to_owned()))?;
        }
        if overwrite == Overwrite::Own {
            check_absent(path)?;
        }
        write(path, text.as_bytes())?;
        self.say(format!("saved {what} to {}", path.display()));
        Ok(())
    }
}
