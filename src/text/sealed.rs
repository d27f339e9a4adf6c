//! Binary files of our own: eight bytes that name the kind, a version, a CRC-32, and then the contents.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MAGIC_BYTES: usize = 8;
const HEADER_BYTES: usize = MAGIC_BYTES + 2 * size_of::<u32>();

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

    /// The contents of a file's bytes.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], SealError> {
        if !self.magic.starts_with(&bytes[..bytes.len().min(MAGIC_BYTES)]) {
            return Err(SealError::Foreign(self.name));
        }
        let (header, contents) =
            bytes.split_at_checked(HEADER_BYTES).ok_or(SealError::Damaged("it is cut short"))?;
        let numbers = header[MAGIC_BYTES..].as_chunks().0;
        match [numbers[0], numbers[1]].map(u32::from_le_bytes) {
            [version, _] if version > self.version => Err(SealError::Newer(version)),
            [0, _] => Err(SealError::Damaged("it has no version")),
            [_, checksum] if checksum != crc32fast::hash(contents) => {
                Err(SealError::Damaged("its checksum is wrong"))
            }
            _ => Ok(contents),
        }
    }

    /// The same, for a kind whose contents have one size.
    pub fn open_sized<'a>(&self, bytes: &'a [u8], size: usize) -> Result<&'a [u8], SealError> {
        Some(self.open(bytes)?)
            .filter(|contents| contents.len() == size)
            .ok_or(SealError::Damaged("its size is wrong"))
    }
}

/// The bytes of a file whose contents should be `most` bytes or fewer. Of a longer one, no more is read than
/// shows that it is wrong.
pub fn read(path: &Path, most: usize) -> Result<Vec<u8>, SealError> {
    // Opening a pipe would wait for ever.
    let about = std::fs::metadata(path)?;
    if !about.is_file() {
        return Err(io::Error::other("it is not a plain file").into());
    }
    let limit = (HEADER_BYTES + most + 1) as u64;
    let mut bytes = Vec::with_capacity(about.len().min(limit) as usize);
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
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
