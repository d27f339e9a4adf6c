//! The bytes of the tables: in memory while they are built, and else mapped from their file.

use std::ops::Deref;
use std::sync::OnceLock;

use memmap2::Mmap;

/// A file has a checksum for so many entries, so that a look-up reads no more than that from the disk.
pub const BLOCK: usize = 16 << 10;

pub enum Entries {
    Built(Vec<u8>),
    Mapped {
        map: Mmap,
        start: usize,
        /// For each block: its checksum, and whether it has that, once it has been looked at. A file of version 1 has none.
        blocks: Box<[(u32, OnceLock<bool>)]>,
    },
}

impl Deref for Entries {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Entries::Built(bytes) => bytes,
            Entries::Mapped { map, start, .. } => &map[*start..],
        }
    }
}

impl Entries {
    /// None if it lies in a damaged block.
    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<u8> {
        self.is_sound(at / BLOCK).then(|| self[at])
    }

    /// Whether the first so many entries are all undamaged.
    pub fn are_sound(&self, count: usize) -> bool {
        (0..count.min(self.len()).div_ceil(BLOCK)).all(|block| self.is_sound(block))
    }

    #[inline(always)]
    fn is_sound(&self, block: usize) -> bool {
        let Entries::Mapped { blocks, .. } = self else { return true };
        blocks.get(block).is_none_or(|(checksum, is_sound)| {
            *is_sound.get_or_init(|| self.chunks(BLOCK).nth(block).map(crc32fast::hash) == Some(*checksum))
        })
    }
}
