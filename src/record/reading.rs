//! Telling a file's format by its content, and reading it.

use super::scan::{Place, Scan};
use super::{Entry, Format, Problem, ReadError, Recorded, epd, pgn};
use crate::game::Notation;
use crate::text::unknown;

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
