//! A file of JSON lines that survives `kill -9`: a header that says what the work is, then each result.
//! A line that starts as a header does is one, and replaces the first.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use super::LabError;

const FORMAT_KEY: &str = "plyscope_format";
const LONGEST_ENTRY_MIB: u64 = 16;

/// What says which work a journal is of.
pub trait Header: Serialize + DeserializeOwned {
    const FORMAT: u32 = 1;

    /// How it differs from a stored one, if so that the work cannot go on.
    fn conflict(&self, stored: &Self) -> Option<String> {
        difference(stored, self)
    }
}

/// It is locked while it is open.
pub struct Journal {
    file: File,
    path: PathBuf,
}

/// What a journal holds. A last line that was cut off in mid-write does not count.
struct Pages<T> {
    /// The latest: a later one amends the first.
    header: Option<Value>,
    entries: Vec<T>,
    bytes: u64,
    /// Whether the last line is whole but for its line end.
    is_unended: bool,
}

fn read_pages<T: DeserializeOwned>(file: &File, path: &Path, known: u32) -> Result<Pages<T>, LabError> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let mut pages = Pages { header: None, entries: Vec::new(), bytes: 0, is_unended: false };
    for number in 1.. {
        let damaged = |cause: &dyn std::fmt::Display| LabError::Damaged {
            path: path.to_owned(),
            cause: format!("line {number}: {cause}"),
        };
        line.clear();
        reader
            .by_ref()
            .take(LONGEST_ENTRY_MIB << 20)
            .read_until(b'\n', &mut line)
            .map_err(LabError::at(path))?;
        if line.len() as u64 == LONGEST_ENTRY_MIB << 20 {
            return Err(damaged(&format!("it is longer than {LONGEST_ENTRY_MIB} MiB")));
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        let could_be_ours = number > 1 || text.is_empty() || text.starts_with(b"{");
        let is_unended = !line.ends_with(b"\n");
        if is_unended && could_be_ours && serde_json::from_slice::<IgnoredAny>(text).is_err() {
            break;
        }
        pages.is_unended = is_unended;
        pages.bytes += line.len() as u64;
        match &pages.header {
            _ if text.is_empty() => {}
            Some(_) if !text.starts_with(format!("{{\"{FORMAT_KEY}\"").as_bytes()) => {
                pages.entries.push(serde_json::from_slice(text).map_err(|cause| damaged(&cause))?)
            }
            _ => {
                let header: Value = serde_json::from_slice(text).unwrap_or_default();
                let found =
                    header[FORMAT_KEY].as_u64().ok_or_else(|| damaged(&"it is not plyscope's header"))?;
                if found > known.into() {
                    return Err(LabError::Newer { path: path.to_owned(), found, known });
                }
                pages.header = Some(header);
            }
        }
    }
    Ok(pages)
}

fn parse_header<H: DeserializeOwned>(header: Value, path: &Path) -> Result<H, LabError> {
    serde_json::from_value(header)
        .map_err(|cause| LabError::Damaged { path: path.to_owned(), cause: format!("line 1: {cause}") })
}

/// The first field in which two headers differ, in words.
pub fn difference<H: Serialize>(there: &H, here: &H) -> Option<String> {
    fn first(name: &str, there: &Value, here: &Value) -> Option<String> {
        match (there, here) {
            _ if there == here => None,
            (Value::Object(old), Value::Object(new)) => old
                .keys()
                .chain(new.keys())
                .find_map(|key| first(format!("{name} {key}").trim(), &there[key], &here[key])),
            _ => {
                let [there, here] = [there, here]
                    .map(|value| if value.is_null() { "not set".to_owned() } else { value.to_string() });
                Some(format!("{name} is {there} there, and {here} here"))
            }
        }
    }
    first("", &serde_json::json!(there), &serde_json::json!(here))
}

impl Journal {
    /// Reads a journal that may be in use.
    pub fn read<H: Header, T: DeserializeOwned>(path: &Path) -> Result<(H, Vec<T>), LabError> {
        let pages = read_pages(&File::open(path).map_err(LabError::at(path))?, path, H::FORMAT)?;
        let header = pages
            .header
            .ok_or_else(|| LabError::Damaged { path: path.to_owned(), cause: "it is empty".to_owned() })?;
        Ok((parse_header(header, path)?, pages.entries))
    }

    /// Starts a journal, or takes one up. Returns the header that it has, and its entries.
    pub fn open<H: Header, T: DeserializeOwned>(
        path: &Path,
        header: &H,
        remedy: &'static str,
    ) -> Result<(Journal, Option<H>, Vec<T>), LabError> {
        let failed = LabError::at(path);
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(&failed)?;
        // Some network file systems have no locks, and must do without.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(LabError::Busy(path.to_owned()));
        }
        let pages = read_pages(&file, path, H::FORMAT)?;
        let stored = pages.header.map(|stored| parse_header::<H>(stored, path)).transpose()?;
        if let Some(difference) = stored.as_ref().and_then(|stored| header.conflict(stored)) {
            return Err(LabError::Different { path: path.to_owned(), difference, remedy });
        }
        file.set_len(pages.bytes).and_then(|()| file.seek(SeekFrom::End(0))).map_err(&failed)?;
        if pages.is_unended {
            file.write_all(b"\n").map_err(&failed)?;
        }
        let mut journal = Journal { file, path: path.to_owned() };
        if stored.is_none() {
            journal.amend(header)?;
        }
        Ok((journal, stored, pages.entries))
    }

    /// From here on the journal is of this work.
    pub fn amend<H: Header>(&mut self, header: &H) -> Result<(), LabError> {
        let mut fields = serde_json::Map::from_iter([(FORMAT_KEY.to_owned(), H::FORMAT.into())]);
        fields.extend(serde_json::json!(header).as_object().cloned().unwrap_or_default());
        self.append([fields])
    }

    /// Returns once the entries are on the disk.
    pub fn append(&mut self, entries: impl IntoIterator<Item = impl Serialize>) -> Result<(), LabError> {
        let whole = self.file.stream_position().map_err(LabError::at(&self.path))?;
        let write = || {
            for entry in entries {
                self.file.write_all((serde_json::to_string(&entry)? + "\n").as_bytes())?;
            }
            self.file.sync_data()
        };
        write().map_err(LabError::at(&self.path)).inspect_err(|_| {
            // Half a line must not end up in the middle of the file.
            let _ = self.file.set_len(whole).and_then(|()| self.file.seek(SeekFrom::Start(whole)));
        })
    }
}
