//! Telling a file's format by its content, and reading it.

use std::ops::Range;

use super::{Problem, ReadError, Record, epd, pgn};
use crate::game::Notation;
use crate::text::unknown;

/// A file format that holds games or positions of `G`.
pub struct Format<G: Notation> {
    /// Its name for `--from` and `--to`.
    pub name: &'static str,
    pub(super) recognises: fn(&str) -> bool,
    pub(super) read: fn(&str, &G::Rules, &mut Collection<G>),
    /// As much of a record as it holds, or why it can hold none.
    pub(super) write: fn(&Record<G>) -> Result<String, &'static str>,
    /// What to tell the user when we chose this format for a text that another would read too.
    pub(super) doubt: fn(&str) -> Option<&'static str>,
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
pub struct Entry<G: Notation> {
    /// As much of it as is legal.
    pub record: Record<G>,
    /// The first thing wrong with it.
    pub fault: Option<ReadError>,
    /// Its bytes in the text, if that is PGN.
    pub(crate) span: Range<usize>,
}

impl<G: Notation> From<Record<G>> for Entry<G> {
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
    pub(crate) fn of(record: Record<G>) -> Self {
        Collection {
            format: pgn::NAME,
            entries: vec![record.into()],
            skipped: Vec::new(),
            notices: Vec::new(),
        }
    }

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
    G::OWN_FORMATS.iter().chain(const { &[epd::format(), pgn::format()] })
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
    let is_wanted = |known: &&Format<G>| {
        format.map_or_else(|| (known.recognises)(text), |name| known.name.eq_ignore_ascii_case(name))
    };
    let Some(chosen) = formats().find(is_wanted) else {
        let names: Vec<_> = formats::<G>().map(|known| known.name).collect();
        return Err(Problem::syntax(unknown("format", format.unwrap_or_default(), &names)).at(1));
    };
    let mut collection =
        Collection { format: chosen.name, entries: Vec::new(), skipped: Vec::new(), notices: Vec::new() };
    (chosen.read)(text, rules, &mut collection);
    if collection.entries.is_empty() {
        return Err(collection.skipped.into_iter().next().unwrap_or(Problem::Empty.at(1)));
    }
    if format.is_none() {
        collection.notices.extend((chosen.doubt)(text).map(str::to_owned));
    }
    Ok(collection)
}

/// Whether a word in the first lines of a text, quoted or not, passes a test.
pub(super) fn starts_with_word(text: &str, test: impl Fn(&str) -> bool) -> bool {
    /// A file's first position lies within so many lines of its start.
    const TELLING_LINES: usize = 30;
    content_lines(text, |_| true).take(TELLING_LINES).any(|(_, line)| line.split([' ', '"']).any(&test))
}

/// The trimmed lines of a text with their numbers, from the first that `starts_content` on. What comes
/// before that is a title.
pub(super) fn content_lines(
    text: &str,
    starts_content: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
        .skip_while(move |(_, line)| !starts_content(line))
}
