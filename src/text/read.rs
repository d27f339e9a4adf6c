//! Reading a file's bytes, up to a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Decoded, decode};

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("it is not a text file: line {line} has a zero byte")]
    Binary { line: usize },
}

pub fn read_stream(stream: impl Read, limit_mib: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::new();
    if stream.take((limit_mib << 20) + 1).read_to_end(&mut bytes)? as u64 > limit_mib << 20 {
        return Err(FileError::TooLarge(limit_mib));
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>, FileError> {
    read_stream(File::open(path)?, limit_mib)
}

/// A file of whose encoding nothing is known.
pub fn read_file(path: &Path, limit_mib: u64) -> Result<Decoded, FileError> {
    decode(read_bytes(path, limit_mib)?, None, &|_| None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn endless_input_is_refused() {
        assert!(matches!(read_stream(io::repeat(b'a'), 1), Err(FileError::TooLarge(1))));
    }
}
