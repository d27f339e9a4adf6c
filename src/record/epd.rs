//! EPD: a position a line, with operations such as `id "name"; bm a2xb1; c0 "comment";`.

use super::format::content_lines;
use super::pgn::{self, quote, unquote};
use super::scan::Scan;
use super::tree::Operation;
use super::{Entry, Format, NodeId, Problem, ROOT, ReadError, Record};
use crate::game::Game;
use crate::game::Notation;
use crate::text::quoted;

const ID: &str = "id";
pub(crate) const BEST_MOVES: &str = "bm";
pub(crate) const AVOIDED_MOVES: &str = "am";
const COMMENT: &str = "c0";
const NO_MOVES: &str = "moves cannot follow a bare position; put it in a [FEN \"…\"] tag, or use --moves";
const MOST_OPERATIONS: usize = 1_000;

pub(super) const fn format<G: Notation>() -> Format<G> {
    Format::new("epd", recognises::<G>, read, |record| Ok(write_epd(&last_position(record))))
}

fn starts_with_position<G: Notation>(line: &str) -> bool {
    // A board of one row may look like any number, until the rest is read.
    let reads = |position: &str| {
        position.trim().contains(' ') && G::parse_position(position, &G::Rules::default()).is_ok()
    };
    line.split_whitespace().next().is_some_and(G::looks_like_position) || reads(split_position::<G>(line).0)
}

fn is_remark(line: &str) -> bool {
    line.starts_with(['#', '%', '`'])
}

fn recognises<G: Notation>(text: &str) -> bool {
    let is_content =
        |line: &str| starts_with_position::<G>(line) || !is_remark(line) && pgn::starts_content::<G>(line);
    content_lines(text, is_content).next().is_some_and(|(_, line)| starts_with_position::<G>(line))
}

fn read<G: Notation>(scan: &mut Scan, rules: &G::Rules) -> Option<Result<Entry<G>, ReadError>> {
    // A line that ends as EPD does is no title, however damaged its position.
    scan.take_title(|line| {
        starts_with_position::<G>(line) || !is_remark(line) && line.ends_with(';') && line.contains('/')
    });
    while scan.line_if(is_remark).is_some() {}
    let (number, line) = scan.line_if(|_| true)?;
    let (position, operations) = split_position::<G>(line);
    Some(match G::parse_position(position, rules) {
        Ok(position) => {
            let mut record = Record::new(position);
            let read = read_operations(operations, &mut record).and_then(|()| take_counters(&mut record));
            let fault = read.err().map(|problem| problem.at(number));
            Ok(Entry { fault, ..record.into() })
        }
        Err(_) if pgn::starts_content::<G>(line) && !starts_with_position::<G>(line) => {
            Err(Problem::syntax(NO_MOVES).at(number))
        }
        Err(cause) => Err(Problem::bad_position(cause).at(number)),
    })
}

/// A position runs up to the first operation, whose name is longer than a side's letter.
fn split_position<G: Notation>(line: &str) -> (&str, &str) {
    let mut rest = line;
    for field in 0.. {
        let word = rest.split([' ', '\t', ';']).next().unwrap_or_default();
        let is_name = field > 0 && word.len() > 1 && word.starts_with(char::is_alphabetic);
        if word.is_empty() || is_name && !G::is_position_field(field, word) {
            break;
        }
        rest = rest[word.len()..].trim_start();
    }
    line.split_at(line.len() - rest.len())
}

fn read_operations<G: Notation>(mut rest: &str, record: &mut Record<G>) -> Result<(), Problem> {
    loop {
        rest = rest.trim_start_matches([' ', '\t', ';']);
        if rest.is_empty() {
            return Ok(());
        } else if record.operations.len() == MOST_OPERATIONS {
            return Err(Problem::syntax(format!("a position may have at most {MOST_OPERATIONS} operations")));
        }
        let (name, after) = rest.split_at(rest.find([' ', '\t', ';', '"']).unwrap_or(rest.len()));
        if !pgn::is_tag_name(name) {
            return Err(Problem::syntax(format!(
                "expected an operation such as id, bm or c0, but found {}",
                quoted(rest)
            )));
        }
        let (written, name, after) = (name, name.to_ascii_lowercase(), after.trim_start());
        let mut value;
        (value, rest) = match after.starts_with(pgn::QUOTES) {
            true => unquote(after, &[";", ""])
                .ok_or_else(|| Problem::syntax(format!("the text of {name} must end with \";")))?,
            false => after
                .split_once(';')
                .map_or((after.to_owned(), ""), |(value, rest)| (value.trim().to_owned(), rest)),
        };
        let operands = after[..after.len() - rest.len()].trim_end_matches(';').trim_end();
        if name == "moves" {
            return Err(Problem::syntax(NO_MOVES));
        }
        // Other games' files have had any text under `am`.
        let is_moves =
            name == BEST_MOVES || name == AVOIDED_MOVES && value.split_whitespace().all(G::looks_like_move);
        if is_moves {
            let position = record.start();
            let respell = |word| {
                position
                    .parse_move(word)
                    .map(|mv| position.move_text(mv))
                    .map_err(|cause| Problem::bad_value(&name, word, cause))
            };
            value = value.split_whitespace().map(respell).collect::<Result<Vec<_>, _>>()?.join(" ");
        }
        let is_ours = is_moves || matches!(&*name, ID | COMMENT);
        let text = match is_moves || operands.starts_with(&pgn::QUOTES[1..]) {
            true => operation::<G>(&name, &value),
            false => format!("{} {operands}", if is_ours { &name } else { written }).trim_end().to_owned(),
        };
        match name.as_str() {
            COMMENT => record.annotate(ROOT).remark(&value),
            _ => record.tags.push((name.clone(), value.clone())),
        }
        record.operations.push(Operation { tag: name, value, text });
    }
}

/// A position's text without its counters, and the value of each of those.
fn split_counters<G: Notation>(position: &G) -> (String, Vec<String>) {
    let mut fields: Vec<_> = position.position_text().split(' ').map(str::to_owned).collect();
    let counters = fields.split_off(fields.len() - G::EPD_COUNTERS.len());
    (fields.join(" "), counters)
}

/// Moves the operations that stand for counters into the position.
fn take_counters<G: Notation>(record: &mut Record<G>) -> Result<(), Problem> {
    for (index, &(name, _)) in G::EPD_COUNTERS.iter().enumerate() {
        let Some(value) = record.tag(name) else { continue };
        let (rest, mut counters) = split_counters(record.start());
        counters[index] = value.to_owned();
        let counted = G::parse_position(&format!("{rest} {}", counters.join(" ")), &record.start().rules());
        let counted = counted.map_err(|cause| Problem::bad_value(name, value, cause))?;
        record.set_tag(name, "");
        *record = record.clone().map(|_| counted, &|mv| mv);
    }
    Ok(())
}

/// Numbers and moves are bare, and text is in quotes.
fn operation<G: Notation>(name: &str, value: &str) -> String {
    let is_text = matches!(name.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
    let is_bare = |word: &str| {
        word.parse::<f64>().is_ok_and(f64::is_finite)
            || G::looks_like_move(word) && !word.contains([';', '"'])
    };
    format!(
        "{name} {}",
        if !is_text && value.split(' ').all(is_bare) { value.to_owned() } else { quote(value) }
    )
}

/// A record's start position as one line of EPD, with its title, comment and lower-case tags. Operations that were
/// read from EPD keep their order and their form.
pub fn write_epd<G: Notation>(record: &Record<G>) -> String {
    let (title, comment) = (record.title(), &record.annotation(ROOT).comment);
    let others = record
        .tags
        .iter()
        .filter(|(name, _)| name != ID && name.starts_with(char::is_lowercase) && pgn::is_tag_name(name));
    let mut new: Vec<(&str, &String)> = (title.iter().map(|title| (ID, title)))
        .chain(others.map(|(name, value)| (name.as_str(), value)))
        .chain((!comment.is_empty()).then_some((COMMENT, comment)))
        .collect();
    let (mut line, counters) = split_counters(record.start());
    let counters = G::EPD_COUNTERS.iter().zip(&counters).filter(|((_, usual), value)| usual != value);
    new.extend(counters.map(|(&(name, _), value)| (name, value)));
    for Operation { tag, value, text } in &record.operations {
        if let Some(place) = new.iter().position(|&other| other == (tag, value)) {
            new.remove(place);
            line += &format!(" {text};");
        }
    }
    line.extend(new.into_iter().map(|(name, value)| format!(" {};", operation::<G>(name, value))));
    line + "\n"
}

/// A game's last position, under its title. A record with no moves is a position already.
fn last_position<G: Notation>(record: &Record<G>) -> Record<G> {
    if record.size() == 0 { record.clone() } else { record.position_at(record.line_end(ROOT)) }
}

impl<G: Game> Record<G> {
    /// The position at a node as a record of its own, with this one's title.
    pub(crate) fn position_at(&self, node: NodeId) -> Record<G> {
        let mut position = Record::new(self.history(node).position().clone());
        position.tags.extend(self.title().map(|title| (ID.to_owned(), title)));
        position
    }
}
