//! Reading a file as people really save it: any common encoding, any line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {0} MiB")]
    TooLarge(u64),
    #[error("it is not a text file")]
    Binary,
}

/// How many bytes are enough to tell an encoding by.
const SAMPLE_BYTES: usize = 1 << 16;

/// What marks a format that is in Shift_JIS unless it is UTF-8. Its few words are too few for a guess.
const JAPANESE_MARK: &[u8] = b"SIZEX[";

pub fn read_file(path: &Path, limit_mib: u64) -> Result<String, FileError> {
    read_stream(File::open(path)?, limit_mib)
}

/// The text of a stream, with `\n` for every line end and plain spaces for the odd ones.
pub fn read_stream(stream: impl Read, limit_mib: u64) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    if stream.take((limit_mib << 20) + 1).read_to_end(&mut bytes)? as u64 > limit_mib << 20 {
        return Err(FileError::TooLarge(limit_mib));
    }
    let (text, ..) = guess_encoding(&bytes).decode(&bytes);
    // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err(FileError::Binary);
    }
    let plain = |c| match c {
        '\r' => Some('\n'),
        '\u{a0}' | '\u{3000}' => Some(' '),
        '\u{feff}' | '\u{200b}' => None,
        _ => Some(c),
    };
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

/// A byte-order mark, if there is one, overrides this guess.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mostly_zero =
        |first| 4 * sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count() > sample.len();
    match (mostly_zero(0), mostly_zero(1), std::str::from_utf8(bytes)) {
        (false, true, _) => UTF_16LE,
        (true, false, _) => UTF_16BE,
        (_, _, Ok(_)) => UTF_8,
        _ if sample.windows(JAPANESE_MARK.len()).any(|bytes| bytes.eq_ignore_ascii_case(JAPANESE_MARK))
            && !SHIFT_JIS.decode(bytes).2 =>
        {
            SHIFT_JIS
        }
        (_, _, Err(error)) => {
            let from = error.valid_up_to().saturating_sub(SAMPLE_BYTES / 2);
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes[from..bytes.len().min(from + SAMPLE_BYTES)], false);
            detector.guess(None, Utf8Detection::Deny)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> String {
        read_stream(bytes, 1).unwrap()
    }

    #[test]
    fn encodings_and_line_ends_read_alike() {
        let clean = "#2024-05-01|中国北京理工大学计算机博弈比赛\nB1A-2A\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
        assert_eq!(read(format!("\u{feff}{windows}").as_bytes()), clean);
        assert_eq!(read(&utf16(&format!("\u{feff}{windows}"))), clean);
        assert_eq!(read(&encoding_rs::GBK.encode(&windows).0), clean);
        assert_eq!(read(&utf16("a2-a3\ra5-a4")), "a2-a3\na5-a4");
    }

    #[test]
    fn endless_and_binary_input_is_refused() {
        assert!(matches!(read_stream(io::repeat(b'a'), 1), Err(FileError::TooLarge(1))));
        assert!(matches!(read_stream(&b"\x7fELF\x02\x01\x01\0\0abcdefgh"[..], 1), Err(FileError::Binary)));
    }
}
