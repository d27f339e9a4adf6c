//! An encoding by its name, and text written in it.

use std::fmt;
use std::str::FromStr;

use encoding_rs::{REPLACEMENT, UTF_16BE, UTF_16LE};
use serde::{Deserialize, Serialize};

use super::quoted;

/// One of the encodings of the WHATWG Encoding Standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub(crate) struct Encoding(pub(super) &'static encoding_rs::Encoding);

#[derive(Clone, Debug, thiserror::Error)]
#[error("{} is no encoding that is known here; try utf-8, gbk, big5, shift_jis or latin1", quoted(.0))]
pub(crate) struct UnknownEncoding(String);

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{encoding} has no {letter:?}")]
pub(crate) struct Unencodable {
    encoding: Encoding,
    letter: char,
}

impl Encoding {
    pub const UTF_8: Encoding = Encoding(encoding_rs::UTF_8);
    pub const GB18030: Encoding = Encoding(encoding_rs::GB18030);
    pub const SHIFT_JIS: Encoding = Encoding(encoding_rs::SHIFT_JIS);

    /// Bytes that read back as this very text. They have no byte-order mark.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, Unencodable> {
        if self.0 == UTF_16LE || self.0 == UTF_16BE {
            let unit = if self.0 == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return Ok(text.encode_utf16().flat_map(unit).collect());
        }
        // An encoder puts a lookalike or an HTML escape in place of what it lacks.
        let is_lost = |text: &str| self.0.decode_without_bom_handling(&self.0.encode(text).0).0 != text;
        match text.chars().find(|letter| !letter.is_ascii() && is_lost(letter.encode_utf8(&mut [0; 4]))) {
            Some(letter) => Err(Unencodable { encoding: self, letter }),
            None => Ok(self.0.encode(text).0.into_owned()),
        }
    }

    /// What a whole file starts with. Only UTF-16 needs a mark.
    pub fn byte_order_mark(self) -> Vec<u8> {
        let is_needed = self.0 == UTF_16LE || self.0 == UTF_16BE;
        self.encode(if is_needed { "\u{feff}" } else { "" }).unwrap_or_default()
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        let known = encoding_rs::Encoding::for_label(name.as_bytes()).filter(|&known| known != REPLACEMENT);
        known.map(Encoding).ok_or_else(|| UnknownEncoding(name.to_owned()))
    }
}

impl TryFrom<String> for Encoding {
    type Error = UnknownEncoding;

    fn try_from(name: String) -> Result<Encoding, UnknownEncoding> {
        name.parse()
    }
}

impl From<Encoding> for &str {
    fn from(encoding: Encoding) -> Self {
        encoding.0.name()
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_that_would_come_back_as_another_is_refused() {
        assert_eq!(Encoding::SHIFT_JIS.encode("表").unwrap(), b"\x95\\");
        for text in ["¥", "é"] {
            assert_eq!(
                Encoding::SHIFT_JIS.encode(text).unwrap_err().to_string(),
                format!("Shift_JIS has no '{text}'")
            );
        }
    }
}
