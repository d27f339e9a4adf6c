//! Text on its way in from people's files and out to their terminals. It knows no game.

mod decode;
mod encoding;
pub mod figures;
mod layout;
mod lines;
mod numbers;
pub mod plot;
mod read;
pub mod sealed;
mod suggest;
mod write;

pub use decode::{Decoded, Hint, Hinter, decode, head};
pub(crate) use encoding::{Encoding, Unencodable};
pub use layout::{clip, wrap};
pub use lines::{Incoming, LONGEST_LINE_KIB, lines_of};
pub use numbers::{positive, weight, within};
pub use read::{FileError, read_bytes, read_file, read_stream};
pub use suggest::unknown;
pub use write::{csv_row, write_file, write_parts};

/// How much of a user's text a message repeats.
const QUOTED_CHARS: usize = 40;

/// Whether a terminal would show a character, and not act on it or reorder a line by it.
pub fn is_printable(letter: char) -> bool {
    !letter.is_control() && !matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with nothing left that a terminal would act on. Line ends stay.
pub fn printable(text: &str) -> String {
    let clean = |c: char| match c {
        '\t' => ' ',
        _ if c == '\n' || is_printable(c) => c,
        _ => char::REPLACEMENT_CHARACTER,
    };
    text.chars().map(clean).collect()
}

/// A user's word in quotes, shortened, for a message.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    let more = if start.len() < text.len() { "…" } else { "" };
    format!("\"{}{more}\"", printable(&start).replace('\n', " "))
}

/// `text` with single spaces between its words.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// "1 move", "2 moves".
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{count} plies"),
        (_, "leaf") => format!("{count} leaves"),
        _ => format!("{count} {noun}s"),
    }
}

/// The line, counted from 1, that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Whether a character is a hyphen, or one of the dashes that word processors make of it.
pub fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}
