//! Tables as a file: the quiet limit, the stalled rule and the number of pieces, then the entries.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::SystemTime;
use std::{fs, io};

use super::MOST_PIECES;
use super::tables::{Tables, Terms};
use crate::game::surakarta::Stalled;
use crate::text::sealed::{self, Seal, SealError};
use crate::text::write_file;

const SEAL: Seal = Seal { name: "end-game table", magic: *b"PLYSENDS", version: 1 };
const PREFIX: &str = "surakarta-";
const EXTENSION: &str = ".endings";
/// Above the size of the largest tables.
const MOST_BYTES: usize = 320 << 20;
const STALLED: [(Stalled, &str); 2] = [(Stalled::Count, "count"), (Stalled::Draw, "draw")];

impl Terms {
    fn stalled_code(self) -> usize {
        usize::from(self.stalled != STALLED[0].0)
    }

    pub fn file_name(self) -> String {
        format!("{PREFIX}{}-{}{EXTENSION}", self.quiet_plies, STALLED[self.stalled_code()].1)
    }
}

/// The files of tables in a folder, in order.
pub fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_ours = |name: &str| name.starts_with(PREFIX) && name.ends_with(EXTENSION);
    let entries =
        fs::read_dir(folder)?.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
    let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    Ok(paths)
}

impl Tables {
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let [low, high] = self.terms.quiet_plies.to_le_bytes();
        let about = [low, high, self.terms.stalled_code() as u8, self.pieces as u8];
        write_file(path, SEAL.close(&[&about, &self.entries]))
    }

    pub fn read(path: &Path) -> Result<Tables, SealError> {
        let mut bytes = sealed::read(path, MOST_BYTES)?;
        let (terms, pieces, length) = match *SEAL.open(&bytes)? {
            [low, high, stalled @ 0..=1, pieces, ref entries @ ..]
                if (2..=MOST_PIECES).contains(&pieces.into()) =>
            {
                let terms = Terms {
                    quiet_plies: u16::from_le_bytes([low, high]),
                    stalled: STALLED[usize::from(stalled)].0,
                };
                (terms, pieces, entries.len())
            }
            _ => return Err(SealError::Damaged("its rules make no sense")),
        };
        bytes.drain(..bytes.len() - length);
        Tables::new(terms, pieces.into(), bytes).ok_or(SealError::Damaged("its size is wrong"))
    }

    /// The same, but an unchanged file that some engine is using is not read again.
    pub fn shared(path: &Path) -> Result<Arc<Tables>, SealError> {
        type Stamp = (PathBuf, Option<SystemTime>);
        static IN_USE: Mutex<Vec<(Stamp, Weak<Tables>)>> = Mutex::new(Vec::new());
        let stamp = (path.to_owned(), fs::metadata(path)?.modified().ok());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|(_, tables)| tables.strong_count() > 0);
        if let Some(tables) =
            in_use.iter().filter(|(other, _)| *other == stamp).find_map(|(_, tables)| tables.upgrade())
        {
            return Ok(tables);
        }
        let tables = Arc::new(Tables::read(path)?);
        in_use.push((stamp, Arc::downgrade(&tables)));
        Ok(tables)
    }
}
