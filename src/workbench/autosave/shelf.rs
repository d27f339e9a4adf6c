//! The folder of saved work. Each piece has a folder there, which one workbench at a time writes to.

use std::cmp::Reverse;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::de::DeserializeOwned;

use super::format::{Heading, VERSION, Work};
use crate::record::LARGEST_FILE_MIB;
use crate::text::{Decoded, FileError, Hinter, Incoming, decode, lines_of, read_bytes, write_file};
use crate::workbench::notebook::Notebook;

const FOLDER: &str = "work";
const WORK_FILE: &str = "work.jsonl";
const LOCK_FILE: &str = "lock";
const COPY_PREFIX: &str = "source-";
/// Of the work that has nothing unsaved, only so many pieces are kept.
const MOST_WITHOUT_CHANGES: usize = 20;
/// Recoding can triple a text, and annotating lengthens it.
const LARGEST_STORED_MIB: u64 = 8 * LARGEST_FILE_MIB;

#[derive(Debug, thiserror::Error)]
pub enum ShelfError {
    #[error("cannot read {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{} is damaged: {cause}", .path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} was written by a newer plyscope, in format {found}; this one reads format {VERSION}", .path.display())]
    Newer { path: PathBuf, found: u64 },
}

/// All of one piece of work.
#[derive(Clone)]
pub struct Snapshot {
    pub heading: Heading,
    pub work: Work,
    pub notebook: Notebook,
    pub source: Option<Decoded>,
}

/// A piece of work on the shelf.
pub struct Stored {
    pub folder: PathBuf,
    pub heading: Result<Heading, ShelfError>,
    /// In milliseconds since 1970.
    touched: u64,
}

impl Stored {
    pub fn age(&self) -> Duration {
        Duration::from_millis(now().saturating_sub(self.touched))
    }

    /// Work whose game cannot be told counts for every game, so that its error is seen.
    pub fn is_of(&self, game: &str) -> bool {
        self.heading.as_ref().map_or(true, |heading| heading.game.eq_ignore_ascii_case(game))
    }
}

pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

fn parse<T: DeserializeOwned>(line: Option<&str>, path: &Path) -> Result<T, ShelfError> {
    serde_json::from_str(line.unwrap_or_default())
        .map_err(|cause| ShelfError::Damaged { path: path.to_owned(), cause: cause.to_string() })
}

fn parse_heading(line: Option<&str>, path: &Path) -> Result<Heading, ShelfError> {
    match parse::<serde_json::Value>(line, path)?["plyscope_format"].as_u64() {
        Some(found) if found > VERSION.into() => Err(ShelfError::Newer { path: path.to_owned(), found }),
        _ => parse(line, path),
    }
}

fn first_line(path: &Path) -> Option<String> {
    match lines_of(BufReader::new(File::open(path).ok()?)).next()? {
        Incoming::Line(line) => Some(line),
        Incoming::TooLong => None,
    }
}

/// All the work in a state folder, the latest first.
pub fn list(state_folder: &Path) -> Vec<Stored> {
    let stored = |folder: PathBuf| {
        let path = folder.join(WORK_FILE);
        let written = path.metadata().ok().filter(|about| about.is_file())?.modified().ok()?;
        let heading = parse_heading(first_line(&path).as_deref(), &path);
        let written = written.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        Some(Stored { touched: heading.as_ref().map_or(written, |heading| heading.touched), folder, heading })
    };
    let entries = fs::read_dir(state_folder.join(FOLDER)).into_iter().flatten().flatten();
    let mut all: Vec<Stored> = entries.filter_map(|entry| stored(entry.path())).collect();
    all.sort_by_key(|stored| Reverse(stored.touched));
    all
}

pub fn load(folder: &Path, hinter: Hinter) -> Result<Snapshot, ShelfError> {
    let read = |path: &Path, encoding| {
        let text = read_bytes(path, LARGEST_STORED_MIB).and_then(|bytes| decode(bytes, encoding, hinter));
        text.map_err(|cause| ShelfError::Unreadable { path: path.to_owned(), cause })
    };
    let path = folder.join(WORK_FILE);
    let text = read(&path, None)?;
    let mut lines = text.text().lines();
    let (heading, work): (_, Work) = (parse_heading(lines.next(), &path)?, parse(lines.next(), &path)?);
    let copy = heading.copy.as_ref().map(|name| folder.join(name));
    let mut source = copy.or(work.file.clone()).map(|path| read(&path, work.encoding)).transpose()?;
    // Version 1 did not keep the bytes, but the file may still have them.
    if let (None, Some(copy), Some(file)) =
        (work.encoding, &source, work.file.as_ref().filter(|file| file.is_file()))
    {
        source = read(file, None).ok().filter(|own| own.text() == copy.text()).or(source);
    }
    // Analysis can be done again, so damage to it alone is no reason to withhold the games.
    Ok(Snapshot { heading, work, notebook: parse(lines.next(), &path).unwrap_or_default(), source })
}

/// About how many bytes [`load`] will read.
pub fn size(folder: &Path) -> usize {
    let heading =
        first_line(&folder.join(WORK_FILE)).and_then(|line| serde_json::from_str::<Heading>(&line).ok());
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let files = files.chain(heading.and_then(|heading| heading.file));
    files.filter_map(|path| path.metadata().ok()).map(|about| about.len() as usize).sum()
}

/// A folder of the shelf that no other workbench writes to for as long as this lasts.
pub struct Slot {
    pub folder: PathBuf,
    _lock: File,
    /// The source that has been copied there, and the copy's name.
    copied: Option<(Decoded, String)>,
}

impl Slot {
    /// Nothing, if a workbench that is still running has it.
    pub fn take(folder: &Path) -> Option<Slot> {
        let lock = File::create(folder.join(LOCK_FILE)).ok()?;
        // Where the file system has no locks nothing can be known, so it counts as taken.
        lock.try_lock().ok()?;
        Some(Slot { folder: folder.to_owned(), _lock: lock, copied: None })
    }

    pub fn create(state_folder: &Path) -> io::Result<Slot> {
        let shelf = state_folder.join(FOLDER);
        let mut builder = fs::DirBuilder::new();
        // Other users of the machine have no business reading it.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&shelf)?;
        let mut number = now();
        // Creating the folder claims its name, even against another workbench.
        let folder = loop {
            let folder = shelf.join(number.to_string());
            match fs::create_dir(&folder) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
                created => break created.map(|()| folder)?,
            }
        };
        let lock = File::create(folder.join(LOCK_FILE))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(io::ErrorKind::ResourceBusy.into());
        }
        prune(state_folder);
        Ok(Slot { folder, _lock: lock, copied: None })
    }

    /// The copy is written before the file that names it, and the old copy is removed after, so that the
    /// folder is whole at every moment.
    pub fn write(&mut self, snapshot: &Snapshot) -> io::Result<()> {
        let is_copied = |source: &&Decoded| self.copied.as_ref().is_some_and(|(old, _)| old.is(source));
        let new_source = snapshot.source.as_ref().filter(|source| !is_copied(source));
        if let Some(source) = new_source {
            let name = format!(
                "{COPY_PREFIX}{:x}-{:08x}.txt",
                source.bytes().len(),
                crc32fast::hash(source.bytes())
            );
            write_file(&self.folder.join(&name), source.bytes())?;
            self.copied = Some((source.clone(), name));
        }
        self.copied.take_if(|_| snapshot.source.is_none());
        let copy = self.copied.as_ref().map(|(_, name)| name.clone());
        let lines = [
            serde_json::to_string(&Heading { copy: copy.clone(), ..snapshot.heading.clone() })?,
            serde_json::to_string(&snapshot.work)?,
            serde_json::to_string(&snapshot.notebook)?,
        ];
        write_file(&self.folder.join(WORK_FILE), lines.join("\n") + "\n")?;
        for name in
            fs::read_dir(&self.folder)?.flatten().filter_map(|entry| entry.file_name().into_string().ok())
        {
            if name.starts_with(COPY_PREFIX) && Some(&name) != copy.as_ref() {
                let _ = fs::remove_file(self.folder.join(name));
            }
        }
        Ok(())
    }
}

/// Work with unsaved changes is never removed, nor is any that cannot be read.
fn prune(state_folder: &Path) {
    let is_spare = |stored: &Stored| stored.heading.as_ref().is_ok_and(|heading| !heading.unsaved);
    for stored in list(state_folder).into_iter().filter(is_spare).skip(MOST_WITHOUT_CHANGES) {
        if let Some(slot) = Slot::take(&stored.folder) {
            let _ = fs::remove_dir_all(&slot.folder);
        }
    }
}
