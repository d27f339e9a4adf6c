//! A file that is one textbook tree, over as many lines as it likes. `#` starts a comment.

use crate::game::Notation;
use crate::game::tree::{Tree, TreeError, TreeRules};
use crate::record::format::content_lines;
use crate::record::scan::Scan;
use crate::record::{Entry, Format, Problem, ReadError, Record, Recorded, pgn};

impl Recorded for Tree {
    const OWN_FORMATS: &'static [Format<Self>] = &[Format::new("tree", recognises, read, write)];

    /// A tree that is sound, or that at least starts as nothing else does.
    fn claims(text: &str) -> bool {
        let starts_so = |(_, line): (usize, &str)| {
            line.strip_prefix('[')
                .is_some_and(|rest| rest.trim_start().starts_with(|c: char| c == '[' || c.is_ascii_digit()))
        };
        let reads = |tree: &str| Tree::parse_position(tree, &TreeRules::default()).is_ok();
        if text.trim_start().starts_with('(') && reads(text) {
            return true;
        }
        let starts_epd = |(_, line): (usize, &str)| {
            line.split_whitespace().next().is_some_and(|tree| tree.contains('[') && reads(tree))
        };
        let has_kinds = |(_, line): (usize, &str)| {
            line.split_once('[')
                .is_some_and(|(head, _)| Tree::looks_like_position(head.trim()) && recognises(text))
        };
        let is_telling =
            |first| starts_so(first) && !text.contains('/') || has_kinds(first) || starts_epd(first);
        lines(text).next().is_some_and(is_telling) || recognises(text) && reads(&joined(text))
    }
}

fn joined(text: &str) -> String {
    lines(text).flat_map(|(_, line)| [" ", line]).skip(1).collect()
}

/// What comes before the first line that could start a tree is a title.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts_tree = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        !line.starts_with('#')
            && (line.contains('[') || Tree::looks_like_position(word) && (word == line || line.contains('=')))
    };
    content_lines(text, starts_tree)
        .map(|(number, line)| (number, line.split('#').next().unwrap_or_default()))
}

/// PGN has quotes and EPD has semicolons; a tree has neither.
fn recognises(text: &str) -> bool {
    lines(text).next().is_some()
        && !lines(text).any(|(_, line)| line.contains(pgn::QUOTES) || line.contains(';'))
}

fn read(scan: &mut Scan, rules: &TreeRules) -> Option<Result<Entry<Tree>, ReadError>> {
    let text = Some(scan.take(scan.rest().len())).filter(|text| !text.is_empty())?;
    Some(match Tree::parse_position(&joined(text), rules) {
        Ok(tree) => Ok(Record::new(tree).into()),
        Err(cause) => {
            let mut left = if let TreeError::Syntax { at, .. } = cause { at } else { 0 };
            let holds_it = |(_, line): &(usize, &str)| {
                left = left.saturating_sub(line.chars().count() + 1);
                left == 0
            };
            let line = lines(text).find(holds_it).map_or(1, |(number, _)| number);
            Err(Problem::bad_position(cause).at(line))
        }
    })
}

fn write(record: &Record<Tree>) -> Result<String, &'static str> {
    Ok(record.start().position_text() + "\n")
}
