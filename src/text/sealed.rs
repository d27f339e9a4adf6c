//! Binary files of our own: eight bytes that name the kind, a version, a CRC-32, and then the contents.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAGIC_BYTES: usize = 8;
pub const HEADER_BYTES: usize = MAGIC_BYTES + 2 * size_of::<u32>();

/// Why a binary file is refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SealError {
    /// It cannot be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is not of the kind named.
    #[error("it is not one of plyscope's {0} files")]
    Foreign(&'static str),
    /// Its version is this one, which is not yet known.
    #[error("it was written by a newer plyscope, in format {0}")]
    Newer(u32),
    /// It has been cut short or changed, as this shows.
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
}

/// A kind of file.
pub struct Seal {
    pub name: &'static str,
    pub magic: [u8; MAGIC_BYTES],
    pub version: u32,
}

impl Seal {
    /// The bytes of a file that holds these parts.
    pub fn close(&self, parts: &[&[u8]]) -> Vec<u8> {
        let mut checksum = crc32fast::Hasher::new();
        parts.iter().for_each(|part| checksum.update(part));
        let header: [&[u8]; 3] =
            [&self.magic, &self.version.to_le_bytes(), &checksum.finalize().to_le_bytes()];
        [&header, parts].concat().concat()
    }

    /// The version of a file of this kind, if it is one that is known.
    pub fn version_of(&self, bytes: &[u8]) -> Result<u32, SealError> {
        if !self.magic.starts_with(&bytes[..bytes.len().min(MAGIC_BYTES)]) {
            return Err(SealError::Foreign(self.name));
        }
        let header = bytes.get(MAGIC_BYTES..HEADER_BYTES).ok_or(SealError::Damaged("it is cut short"))?;
        match u32::from_le_bytes(header.as_chunks().0[0]) {
            0 => Err(SealError::Damaged("it has no version")),
            version if version > self.version => Err(SealError::Newer(version)),
            version => Ok(version),
        }
    }

    /// The contents of a file's bytes.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], SealError> {
        self.version_of(bytes)?;
        let (header, contents) = bytes.split_at(HEADER_BYTES);
        let is_sound = header.ends_with(&crc32fast::hash(contents).to_le_bytes());
        is_sound.then_some(contents).ok_or(SealError::Damaged("its checksum is wrong"))
    }

    /// The same, for a kind whose contents have one size.
    pub fn open_sized<'a>(&self, bytes: &'a [u8], size: usize) -> Result<&'a [u8], SealError> {
        Some(self.open(bytes)?)
            .filter(|contents| contents.len() == size)
            .ok_or(SealError::Damaged("its size is wrong"))
    }
}

pub fn open(path: &Path) -> io::Result<File> {
    // Opening a pipe would wait for ever.
    if std::fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a plain file"))
    }
}

/// The bytes of a file whose contents should be `most` bytes or fewer. Of a longer one, no more is read than
/// shows that it is wrong.
pub fn read(path: &Path, most: usize) -> Result<Vec<u8>, SealError> {
    let mut bytes = Vec::new();
    open(path)?.take((HEADER_BYTES + most + 1) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEAL: Seal = Seal { name: "test", magic: *b"PLYSTEST", version: 1 };

    #[test]
    fn every_change_and_every_cut_is_noticed() {
        let bytes = SEAL.close(&[b"some ", b"contents"]);
        assert_eq!(SEAL.open(&bytes).unwrap(), b"some contents");
        for place in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[place] ^= 1;
            assert!(SEAL.open(&changed).is_err() && SEAL.open(&bytes[..place]).is_err(), "{place}");
        }
        let newer = Seal { version: 2, ..SEAL }.close(&[]);
        assert!(matches!(SEAL.open(&newer), Err(SealError::Newer(2))));
    }
}
