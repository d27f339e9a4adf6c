//! What a file format is, and what it reads.

use std::ops::Range;

use super::scan::Scan;
use super::{ReadError, Record};
use crate::game::Game;
use crate::game::Notation;
use crate::text::{Encoding, Hint, head};

/// A file format that holds games or positions of `G`.
pub struct Format<G: Notation> {
    /// Its name for `--from` and `--to`.
    pub name: &'static str,
    pub(crate) recognises: fn(&str) -> bool,
    pub(crate) read: Reader<G>,
    pub(crate) write: Writer<G>,
    /// What to tell the user when we chose this format for a text that another would read too.
    pub(crate) doubt: fn(&str) -> Option<&'static str>,
    /// What the start of a file says of its encoding.
    pub(crate) encoding: fn(&str) -> Option<Hint>,
    /// A text that it wrote, for a file in some encoding.
    pub(crate) declaring: fn(&str, Encoding) -> String,
}

/// Reads the next game or position. An error is one that has no start position to keep.
pub(crate) type Reader<G> = fn(&mut Scan, &<G as Notation>::Rules) -> Option<Result<Entry<G>, ReadError>>;
/// Gives as much of a record as the format holds, or why it can hold none.
pub(crate) type Writer<G> = fn(&Record<G>) -> Result<String, &'static str>;

impl<G: Notation> Format<G> {
    pub(crate) const fn new(
        name: &'static str,
        recognises: fn(&str) -> bool,
        read: Reader<G>,
        write: Writer<G>,
    ) -> Self {
        Format {
            name,
            recognises,
            read,
            write,
            doubt: |_| None,
            encoding: |_| None,
            declaring: |text, _| text.to_owned(),
        }
    }
}

/// A game that can be kept in files. Every such game has PGN and EPD.
pub trait Recorded: Notation {
    /// The formats of this game alone.
    const OWN_FORMATS: &'static [Format<Self>] = &[];

    /// Whether a file or position that names no game is plainly of this one.
    fn claims(_text: &str) -> bool {
        false
    }
}

/// One game or position of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry<G: Game> {
    /// As much of it as is legal.
    pub record: Record<G>,
    /// The first thing wrong with it.
    pub fault: Option<ReadError>,
    /// Its bytes in the text, if that is PGN.
    pub(crate) span: Range<usize>,
}

impl<G: Game> From<Record<G>> for Entry<G> {
    fn from(record: Record<G>) -> Self {
        Entry { record, fault: None, span: 0..0 }
    }
}

/// Whether a word in the first lines of a text, quoted or not, passes a test.
pub(crate) fn starts_with_word(text: &str, test: impl Fn(&str) -> bool) -> bool {
    /// A file's first position lies within so many lines of its start.
    const TELLING_LINES: usize = 30;
    content_lines(head(text), |_| true).take(TELLING_LINES).any(|(_, line)| line.split([' ', '"']).any(&test))
}

/// The trimmed lines of a text with their numbers, from the first that `starts_content` on. What comes
/// before that is a title.
pub(crate) fn content_lines(
    text: &str,
    starts_content: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
        .skip_while(move |(_, line)| !starts_content(line))
}
