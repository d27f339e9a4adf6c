//! Telling a file's format by its content, and reading it.

use std::ops::Range;

use super::scan::{Place, Scan};
use super::{Problem, ReadError, Record, epd, pgn};
use crate::game::Game;
use crate::game::Notation;
use crate::text::{Encoding, Hint, head, unknown};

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

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collection<G: Notation> {
    /// The name of the format that it was read as.
    pub format: &'static str,
    /// Its games or positions. There is at least one.
    pub entries: Vec<Entry<G>>,
    /// Why each of those that are missing from `entries` had no start position to keep.
    pub skipped: Vec<ReadError>,
    /// The choices made in reading it, which the user should hear of.
    pub notices: Vec<String>,
}

impl<G: Notation> Collection<G> {
    /// Everything that was wrong with the file.
    pub fn faults(&self) -> impl Iterator<Item = &ReadError> {
        self.skipped.iter().chain(self.entries.iter().filter_map(|entry| entry.fault.as_ref()))
    }

    /// Whether writing the entries as PGN gives back all that the file held.
    pub fn is_whole_pgn(&self) -> bool {
        self.format == pgn::NAME && self.faults().next().is_none()
    }
}

/// The formats of a game, in the order in which they are tried. PGN takes whatever is left.
pub fn formats<G: Recorded>() -> impl Iterator<Item = &'static Format<G>> {
    with_common_formats(G::OWN_FORMATS)
}

pub(crate) fn with_common_formats<G: Notation>(
    own: &'static [Format<G>],
) -> impl Iterator<Item = &'static Format<G>> + Clone {
    own.iter().chain(const { &[epd::format(), pgn::format()] })
}

/// Reads a text in the format named, or else in the one that its content shows.
///
/// `rules` hold where the text does not give its own. A game with an illegal move is no error here: its
/// [`Entry`] has the legal part and the fault.
pub fn read<G: Recorded>(
    text: &str,
    format: Option<&str>,
    rules: &G::Rules,
) -> Result<Collection<G>, ReadError> {
    let (format, doubt) = choose_format(with_common_formats(G::OWN_FORMATS), text, format)?;
    let (mut scan, mut entries, mut skipped) = (Scan::new(text, Place::default()), Vec::new(), Vec::new());
    while let Some(item) = (format.read)(&mut scan, rules) {
        item.map_or_else(|fault| skipped.push(fault), |entry| entries.push(entry));
    }
    if entries.is_empty() {
        return Err(skipped.into_iter().next().unwrap_or(Problem::Empty.at(1)));
    }
    Ok(Collection {
        format: format.name,
        entries,
        skipped,
        notices: scan.notices.into_iter().chain(doubt).collect(),
    })
}

/// The format named, or else the one that a text shows, with a notice if that is in doubt.
pub(crate) fn choose_format<G: Notation>(
    formats: impl Iterator<Item = &'static Format<G>> + Clone,
    text: &str,
    name: Option<&str>,
) -> Result<(&'static Format<G>, Option<String>), ReadError> {
    let is_wanted = |known: &&Format<G>| {
        name.map_or_else(|| (known.recognises)(text), |name| known.name.eq_ignore_ascii_case(name))
    };
    let Some(chosen) = formats.clone().find(is_wanted) else {
        let names: Vec<_> = formats.map(|known| known.name).collect();
        return Err(Problem::syntax(unknown("format", name.unwrap_or_default(), &names)).at(1));
    };
    Ok((chosen, name.is_none().then(|| (chosen.doubt)(text)).flatten().map(str::to_owned)))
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
