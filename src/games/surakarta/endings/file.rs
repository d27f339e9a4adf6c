//! Tables as a file: the quiet limit, the stalled rule and the number of pieces; a checksum for each block of
//! entries; and then the entries.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};
use std::time::SystemTime;
use std::{fs, io};

use memmap2::Mmap;

use super::MOST_PIECES;
use super::entries::{BLOCK, Entries};
use super::tables::{Tables, Terms, total_len};
use crate::game::surakarta::Stalled;
use crate::text::sealed::{self, HEADER_BYTES, Seal, SealError};
use crate::text::write_parts;

const SEAL: Seal = Seal { name: "end-game table", magic: *b"PLYSENDS", version: 2 };
const PREFIX: &str = "surakarta-";
const EXTENSION: &str = ".endings";
const ABOUT_BYTES: usize = 4;
/// All of the tables of six pieces. It takes a hundredth of a second.
const CHECKED_AT_ONCE: usize = 32 << 20;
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
        let checksums: Vec<u8> =
            self.entries.chunks(BLOCK).map(crc32fast::hash).flat_map(u32::to_le_bytes).collect();
        write_parts(path, &[&SEAL.close(&[&about, &checksums]), &self.entries])
    }

    /// Maps a file. Only its first entries are checked now, and the others as they are needed.
    pub fn read(path: &Path) -> Result<Tables, SealError> {
        // SAFETY: a mapped file must not change. Ours are only ever replaced whole, which leaves the old one as it is.
        let map = unsafe { Mmap::map(&sealed::open(path)?) }?;
        let version = SEAL.version_of(&map)?;
        let (terms, pieces) = match map[HEADER_BYTES..] {
            [low, high, stalled @ 0..=1, pieces, ..] if (2..=MOST_PIECES).contains(&pieces.into()) => {
                let (quiet_plies, stalled) =
                    (u16::from_le_bytes([low, high]), STALLED[usize::from(stalled)].0);
                (Terms { quiet_plies, stalled }, pieces.into())
            }
            _ => return Err(SealError::Damaged("its rules make no sense")),
        };
        // Version 1 has one checksum, of the entries too.
        let blocks = if version == 1 { 0 } else { total_len(pieces).div_ceil(BLOCK) };
        let start = HEADER_BYTES + ABOUT_BYTES + blocks * size_of::<u32>();
        let sealed = SEAL.open(&map[..if version == 1 { map.len() } else { start.min(map.len()) }])?;
        let checksums = sealed[ABOUT_BYTES..].as_chunks().0.iter().take(blocks);
        let blocks = checksums.map(|&checksum| (u32::from_le_bytes(checksum), OnceLock::new())).collect();
        let tables = Tables::new(terms, pieces, Entries::Mapped { start: start.min(map.len()), map, blocks });
        tables.ok_or(SealError::Damaged("its size is wrong"))?.checked(CHECKED_AT_ONCE)
    }

    /// Fails if any of the first so many entries is damaged.
    pub fn checked(self, entries: usize) -> Result<Tables, SealError> {
        if self.entries.are_sound(entries) {
            Ok(self)
        } else {
            Err(SealError::Damaged("its checksum is wrong"))
        }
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
