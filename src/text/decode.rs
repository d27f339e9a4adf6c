//! From a file's bytes to its text: in the encoding that is known, or else in the detector's guess.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use super::{Encoding, FileError};

type Standard = &'static encoding_rs::Encoding;

/// How much of a file tells its format and its encoding.
const HEAD_BYTES: usize = 1 << 16;

/// What a file's format has to say of its encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The file gives this name.
    Declared(String),
    /// Files of its kind are in this, unless they are UTF-8.
    Usual(Encoding),
}

/// Gets the start of a file, of which only the ASCII can be trusted.
pub type Hinter<'a> = &'a dyn Fn(&str) -> Option<Hint>;

/// Why a text may not be what its writer meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    Guessed { line: usize, guess: Encoding },
    StrayBytes { line: usize, encoding: Encoding },
    Misdeclared { name: String, used: Encoding },
    AlsoUtf8 { used: Encoding },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Doubt::Guessed { line, guess } => {
                write!(f, "line {line} is not UTF-8, so the encoding was guessed to be {guess}")
            }
            Doubt::StrayBytes { line, encoding } => write!(
                f,
                "line {line} has bytes that are not {encoding}, the encoding of the rest, and they were read as \u{fffd}"
            ),
            Doubt::Misdeclared { name, used } => {
                write!(f, "it declares the encoding {}, but was read as {used}", super::quoted(name))
            }
            Doubt::AlsoUtf8 { used } => write!(f, "it was read as {used}, though it looks like UTF-8"),
        }
    }
}

/// A file's text, with `\n` for every line end and plain spaces for the odd ones, beside its bytes.
#[derive(Clone, Debug)]
pub struct Decoded {
    text: Arc<String>,
    /// None where they are those of the text.
    bytes: Option<Arc<Vec<u8>>>,
    pub encoding: Encoding,
    pub doubt: Option<Doubt>,
}

/// A byte-order mark comes first, then the encoding `named` by the user, then the format's hint.
pub fn decode(bytes: Vec<u8>, named: Option<Encoding>, hinter: Hinter) -> Result<Decoded, FileError> {
    let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(marked, _)| (Encoding(marked), None));
    let named = named.map(|used| {
        let is_odd = used != Encoding::UTF_8 && !bytes.is_ascii() && str::from_utf8(&bytes).is_ok();
        (used, is_odd.then_some(Doubt::AlsoUtf8 { used }))
    });
    let (encoding, doubt) = marked.or(named).unwrap_or_else(|| choose(&bytes, hinter));
    let (raw, has_strays) = encoding.0.decode_without_bom_handling(&bytes);
    let stray = || Doubt::StrayBytes { line: first_bad_line(&bytes, encoding.0), encoding };
    let doubt = doubt.or_else(|| has_strays.then(stray));
    // DOS programs end a file with Ctrl-Z, and some pad it with zeros.
    let raw = raw.trim_end_matches(['\u{1a}', '\0']);
    if let Some(zero) = raw.find('\0') {
        return Err(FileError::Binary { line: super::line_at(raw, zero) });
    }
    let is_verbatim =
        raw.as_bytes() == bytes && raw.chars().all(|letter| plain(letter, false) == Some(letter));
    let (text, bytes) = match is_verbatim {
        true => (String::from_utf8(bytes).unwrap_or_default(), None),
        false => (plain_text(raw), Some(Arc::new(bytes))),
    };
    Ok(Decoded { text: Arc::new(text), bytes, encoding, doubt })
}

fn choose(bytes: &[u8], hinter: Hinter) -> (Encoding, Option<Doubt>) {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // The detector does not know UTF-16, the only text with zero bytes all through it.
    if let Some(zero) = (1..head.len()).filter(|&at| head[at - 1] == 0 && head[at] != 0).nth(2) {
        let guess = Encoding(if zero % 2 == 0 { UTF_16LE } else { UTF_16BE });
        return (guess, Some(Doubt::Guessed { line: 1, guess }));
    } else if bytes.is_ascii() {
        return (Encoding::UTF_8, None);
    }
    let letters = |encoding: Standard| {
        Some(encoding.decode_without_bom_handling_and_without_replacement(bytes)?.chars().count())
    };
    let (usual, declared) = match hinter(&String::from_utf8_lossy(head)) {
        Some(Hint::Usual(usual)) => (Some(usual), None),
        Some(Hint::Declared(name)) => (None, Some(name)),
        None => (None, None),
    };
    let stated = declared.as_ref().and_then(|name| name.parse::<Encoding>().ok());
    // An editor that saves as UTF-8 leaves the declaration behind, and that reading splits letters up.
    let holds = |stated: &Encoding| {
        letters(stated.0).is_some_and(|count| letters(UTF_8).is_none_or(|fewer| fewer >= count))
    };
    if let Some(stated) = stated.filter(holds) {
        return (stated, None);
    }
    let Err(error) = str::from_utf8(bytes) else {
        return (Encoding::UTF_8, declared.map(|name| Doubt::Misdeclared { name, used: Encoding::UTF_8 }));
    };
    if is_damaged_utf8(bytes) {
        return (Encoding::UTF_8, None);
    } else if let Some(usual) = usual.filter(|usual| letters(usual.0).is_some()) {
        return (usual, None);
    }
    let from = bytes[..error.valid_up_to()].iter().rposition(u8::is_ascii).unwrap_or(0);
    let sample = &bytes[from..bytes.len().min(from + HEAD_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, from + sample.len() == bytes.len());
    let guess = Encoding(detector.guess(None, Utf8Detection::Deny));
    (guess, Some(Doubt::Guessed { line: first_bad_line(bytes, UTF_8), guess }))
}

/// Whether most of what is not ASCII lies in lines of sound UTF-8, which any other reading would garble.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let weight = |line: &[u8]| {
        let foreign = line.iter().filter(|byte| !byte.is_ascii()).count() as isize;
        if str::from_utf8(line).is_ok() { foreign } else { -foreign }
    };
    bytes.split(|byte| matches!(byte, b'\n' | b'\r')).map(weight).sum::<isize>() > 0
}

fn first_bad_line(bytes: &[u8], encoding: Standard) -> usize {
    let (mut decoder, mut before) = (encoding.new_decoder_without_bom_handling(), String::new());
    let (mut rest, mut result) = (bytes, DecoderResult::OutputFull);
    while result == DecoderResult::OutputFull {
        before.reserve(HEAD_BYTES);
        let read;
        (result, read) = decoder.decode_to_string_without_replacement(rest, &mut before, true);
        rest = &rest[read..];
    }
    1 + plain_text(&before).matches('\n').count()
}

fn plain(letter: char, follows_return: bool) -> Option<char> {
    match letter {
        '\n' if follows_return => None,
        '\r' => Some('\n'),
        '\u{a0}' | '\u{3000}' => Some(' '),
        '\u{feff}' | '\u{200b}' => None,
        _ => Some(letter),
    }
}

fn plain_letters<'a>(raw: &'a str, follows_return: &'a mut bool) -> impl Iterator<Item = char> + 'a {
    raw.chars().filter_map(|letter| plain(letter, std::mem::replace(follows_return, letter == '\r')))
}

fn plain_text(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    text.extend(plain_letters(raw, &mut false));
    text
}

/// The start of a text, which is enough to tell its format by.
pub fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(HEAD_BYTES)]
}

impl Decoded {
    /// A text that comes from no file.
    pub fn of_text(text: &str) -> Decoded {
        Decoded { text: Arc::new(plain_text(text)), bytes: None, encoding: Encoding::UTF_8, doubt: None }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref().map_or(self.text.as_bytes(), |bytes| bytes)
    }

    /// Whether one is a copy of the other. That is quick, however long they are.
    pub fn is(&self, other: &Decoded) -> bool {
        Arc::ptr_eq(&self.text, &other.text)
    }

    /// The doubt in a sentence that says what overrides it.
    pub fn notice(&self) -> Option<String> {
        self.doubt.as_ref().map(|doubt| format!("{doubt}; --input-encoding names another"))
    }

    /// Whether a part of the text stands for bytes that could not be read.
    pub fn has_strays(&self, part: Range<usize>) -> bool {
        self.doubt.is_some() && self.text[part].contains(char::REPLACEMENT_CHARACTER)
    }

    /// The place in the bytes that lies `length` bytes of the text after the place `from`.
    pub fn advance(&self, from: usize, mut length: usize) -> usize {
        /// No byte gives so much text, even with those that a decoder holds back.
        const MOST_GROWTH: usize = 16;
        let (bytes, mut decoder) = (self.bytes(), self.encoding.0.new_decoder_without_bom_handling());
        let (mut read, mut reached, mut follows_return) = (from, from, false);
        while read < bytes.len() {
            let step = (length / MOST_GROWTH).clamp(1, HEAD_BYTES.min(bytes.len() - read));
            let mut raw = String::with_capacity(step * MOST_GROWTH);
            read += decoder.decode_to_string(&bytes[read..read + step], &mut raw, false).1;
            match length.checked_sub(plain_letters(&raw, &mut follows_return).map(char::len_utf8).sum()) {
                Some(left) if !raw.is_empty() => (length, reached) = (left, read),
                Some(_) => {}
                None => break,
            }
        }
        reached
    }

    /// How its lines end.
    pub fn line_end(&self) -> &'static str {
        let (start, _) =
            self.encoding.0.decode_without_bom_handling(&self.bytes()[..self.bytes().len().min(HEAD_BYTES)]);
        ["\r\n", "\n", "\r"].into_iter().find(|end| start.contains(end)).unwrap_or("\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "#2024-05-01|中国北京理工大学 计算机博弈比赛\nB1A-2A\n";

    fn encoded(name: &str, text: &str) -> Vec<u8> {
        name.parse::<Encoding>().unwrap().encode(text).unwrap()
    }

    fn forms() -> Vec<Decoded> {
        let windows = CLEAN.replace('\n', "\r\n").replace(' ', "\u{3000}");
        let marked = format!("\u{feff}{windows}");
        [
            ("utf-8", &marked),
            ("utf-16le", &marked),
            ("utf-16le", &windows),
            ("utf-16be", &windows),
            ("gbk", &windows),
        ]
        .map(|(name, text)| decode(encoded(name, &text.repeat(9)), None, &|_| None).unwrap())
        .to_vec()
    }

    #[test]
    fn encodings_and_line_ends_read_alike() {
        forms()
            .iter()
            .for_each(|file| assert_eq!((file.text(), file.line_end()), (&*CLEAN.repeat(9), "\r\n")));
        assert!(matches!(
            decode(b"\x7fELF\x02\x01\x01\0\0\0\0abcde".to_vec(), None, &|_| None),
            Err(FileError::Binary { .. })
        ));
    }

    #[test]
    fn every_place_in_the_text_is_found_in_the_bytes() {
        for file in forms() {
            for (place, _) in file.text().char_indices() {
                let rest = file.bytes()[file.advance(0, place)..].to_vec();
                assert_eq!(
                    decode(rest, Some(file.encoding), &|_| None).unwrap().text(),
                    &file.text()[place..]
                );
            }
        }
    }

    #[test]
    fn a_declaration_holds_unless_the_file_was_saved_anew() {
        let read = |bytes| decode(bytes, None, &|_| Some(Hint::Declared("gb2312".to_owned()))).unwrap();
        // In GBK these two are sound UTF-8 as well.
        let (lookalike, resaved) = (read(encoded("gbk", "谢谢")), read(encoded("utf-8", "王五")));
        assert_eq!((lookalike.text(), resaved.text()), ("谢谢", "王五"));
        assert_eq!((lookalike.doubt.is_some(), resaved.doubt.is_some()), (false, true));
    }
}
