//! Writing records in any format, and finding out what it cannot hold.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::fmt;

use super::scan::{Place, Scan};
use super::{Annotation, Format, NodeId, ROOT, Record, Recorded, with_common_formats};
use crate::game::{Notation, RuleTags};
use crate::text::{counted, unknown};

/// Something that a record has, and a format does not keep.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// The moves of the main line.
    Moves,
    /// Which side moved first.
    FirstMover,
    /// The start position's move number, or its count of quiet plies.
    Counters,
    /// The lines beside the main one.
    Variations,
    /// Comments and marks.
    Comments,
    /// Brackets or semicolons within a name or a comment.
    Signs,
    /// A result that the board does not show.
    Result,
    /// The rule settings.
    Rules,
    /// The tag of this name.
    Tag(String),
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Loss::Moves => "moves",
            Loss::FirstMover => "who moves first (the colours are swapped)",
            Loss::Counters => "the move counters of the start",
            Loss::Variations => "variations",
            Loss::Comments => "comments and marks",
            Loss::Signs => "some brackets or semicolons in names and comments",
            Loss::Result => "the result",
            Loss::Rules => "the ending rules",
            Loss::Tag(name) => return write!(f, "the tag {name}"),
        })
    }
}

/// The text of a file, and what it leaves out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The whole file.
    pub text: String,
    /// What would be missing if it were read again.
    pub losses: BTreeSet<Loss>,
}

/// Why records cannot be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WriteError {
    #[error("{0}")]
    UnknownFormat(String),
    #[error("{format} cannot hold item {number}: {cause}")]
    Unfit { format: &'static str, number: usize, cause: &'static str },
    #[error("{format} cannot keep these {} apart; write one at a time, with --index", counted(*.count, "item"))]
    Inseparable { format: &'static str, count: usize },
}

/// Writes records in the format named.
///
/// The losses are found by reading the text back, so they cannot fall out of step with a format.
pub fn write<G: Recorded>(records: &[&Record<G>], format: &str) -> Result<Written, WriteError> {
    write_each(with_common_formats(G::OWN_FORMATS), format, records.iter().copied())
}

/// The same for records that are made one at a time, twice over.
pub(crate) fn write_each<G: Notation, R: Borrow<Record<G>>>(
    formats: impl Iterator<Item = &'static Format<G>> + Clone,
    format: &str,
    records: impl Iterator<Item = R> + Clone,
) -> Result<Written, WriteError> {
    let chosen = formats.clone().find(|known| known.name.eq_ignore_ascii_case(format)).ok_or_else(|| {
        let names: Vec<_> = formats.map(|known| known.name).collect();
        WriteError::UnknownFormat(unknown("format", format, &names))
    })?;
    let format = chosen.name;
    let (mut text, mut count) = (String::new(), 0);
    for record in records.clone() {
        count += 1;
        text += &(chosen.write)(record.borrow()).map_err(|cause| WriteError::Unfit {
            format,
            number: count,
            cause,
        })?;
    }
    let (mut scan, mut lost) = (Scan::new(&text, Place::default()), BTreeSet::new());
    let mut copies = std::iter::from_fn(|| (chosen.read)(&mut scan, &G::Rules::default())).flatten();
    let compared =
        records.zip(&mut copies).map(|(record, copy)| lost.extend(losses(record.borrow(), &copy.record)));
    if compared.count() != count || copies.next().is_some() {
        return Err(WriteError::Inseparable { format, count });
    }
    Ok(Written { losses: lost, text })
}

fn losses<G: Notation>(record: &Record<G>, copy: &Record<G>) -> Vec<Loss> {
    let plies = |record: &Record<G>| record.ply(record.line_end(ROOT));
    let has_variations = |record: &Record<G>| record.size() > plies(record);
    let (start, other_start) = (record.start(), copy.start());
    let has_moves = plies(copy) == plies(record);
    let is_swapped = has_moves && start.side_to_move() != other_start.side_to_move();
    let is_result_lost = match (record.outcome(), copy.outcome()) {
        (Some(_), None) => true,
        (Some(ours), Some(theirs)) => !is_swapped && ours != theirs,
        (None, _) => false,
    };
    let checks = [
        (Loss::Moves, !has_moves),
        (Loss::FirstMover, is_swapped),
        (Loss::Counters, has_moves && !is_swapped && start.position_text() != other_start.position_text()),
        (Loss::Variations, has_variations(record) && !has_variations(copy)),
        (Loss::Comments, remarks(record) > remarks(copy)),
        (Loss::Signs, has_other_signs(record, copy)),
        (Loss::Result, is_result_lost),
        (Loss::Rules, start.rules().tags() != other_start.rules().tags()),
    ];
    let names = record.tags.iter().map(|(name, _)| name);
    let lost_tags = names.filter(|name| record.tag(name).is_some() && copy.tag(name).is_none());
    let others = checks.into_iter().filter(|(_, is_lost)| *is_lost).map(|(loss, _)| loss);
    others.chain(lost_tags.cloned().map(Loss::Tag)).collect()
}

/// Whether a text that was kept has lost a sign that formats use for themselves.
fn has_other_signs<G: Notation>(record: &Record<G>, copy: &Record<G>) -> bool {
    let signs = |text: &str| text.matches(['[', ']', '{', '}', ';']).count();
    let in_comments = |record: &Record<G>| {
        record.nodes().map(|node| signs(&record.annotation(node).comment)).sum::<usize>()
    };
    record.tags.iter().any(|(name, value)| copy.tag(name).is_some_and(|kept| signs(kept) < signs(value)))
        || remarks(record) == remarks(copy) && in_comments(copy) < in_comments(record)
}

/// How much is said in all: words, and marks.
fn remarks<G: Notation>(record: &Record<G>) -> usize {
    let size = |node: NodeId| {
        let Annotation { preface, comment, marks } = record.annotation(node);
        preface.split_whitespace().count() + comment.split_whitespace().count() + marks.len()
    };
    record.nodes().map(size).sum()
}
