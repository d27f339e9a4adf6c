//! SGF, for any game of stones: trees of nodes with properties.

mod kept;
mod lexer;
mod reader;
mod writer;

pub use lexer::Node;
pub use reader::{Dialect, Setup};
pub use writer::{property, setup, write};

use super::format::{Reader, Writer};
use super::scan::{Place, Scan};
use super::{Format, pgn};
use crate::game::{Notation, Side};
use crate::text::{Hint, head};
use lexer::{Lexer, Token, start_of};

const COMMENT: &str = "C";
const RESULT: &str = "RE";
const DATE: &str = "DT";
const ENCODING: &str = "CA";
/// Properties of the root, and the tags that they become. The two players' are apart.
const TAGS: [(&str, &str); 5] =
    [("EV", "Event"), (DATE, "Date"), ("PC", "Site"), ("RO", "Round"), ("SO", "Source")];
/// They describe the file or the board, so only a game's first node has them.
const HEADINGS: [&str; 4] = ["FF", "GM", "SZ", ENCODING];
/// SGF's Black is the first side.
const COLOURS: [&str; 2] = ["B", "W"];
/// The properties that put stones on the board and take them off, in the order in which they apply.
const SETUPS: [(&str, Option<Side>); 3] =
    [("AB", Some(Side::First)), ("AW", Some(Side::Second)), ("AE", None)];
const TO_PLAY: &str = "PL";

pub const fn format<G: Notation>(
    name: &'static str,
    recognises: fn(&str) -> bool,
    read: Reader<G>,
    write: Writer<G>,
) -> Format<G> {
    Format {
        encoding: declared_encoding,
        declaring: writer::declaring,
        ..Format::new(name, recognises, read, write)
    }
}

/// Whether a property stands for something in the record itself, and so is never kept as text.
fn is_used(name: &str) -> bool {
    [&HEADINGS[..], &COLOURS, &SETUPS.map(|(name, _)| name), &[TO_PLAY, COMMENT, RESULT]]
        .iter()
        .any(|names| names.contains(&name))
}

fn tag_names<G: Notation>() -> impl Iterator<Item = (&'static str, &'static str)> {
    ["PB", "PW"].into_iter().zip(G::SIDES).chain(TAGS)
}

/// A variation of PGN can start with a `;` comment, but only after tags or moves.
pub fn is_sgf<G: Notation>(text: &str) -> bool {
    start_of(head(text))
        .is_some_and(|start| !text[..start].lines().any(|line| pgn::starts_content::<G>(line.trim())))
}

/// Whether a value near the start of an SGF text passes a test, which gets the property's name too.
pub fn has_value<G: Notation>(text: &str, test: impl Fn(&str, &str) -> bool) -> bool {
    is_sgf::<G>(text) && early_values(text).any(|(name, value)| test(&name, value.trim()))
}

/// What the first `CA` says.
fn declared_encoding(text: &str) -> Option<Hint> {
    // In an encoding not yet known, half of a letter may look like a bracket. So the syntax is no guide.
    let (_, after) = head(text).split_once("CA[").or_else(|| head(text).split_once("ca["))?;
    Some(Hint::Declared(after.split(']').next()?.trim().to_owned()))
}

fn early_values(text: &str) -> impl Iterator<Item = (String, &str)> {
    let mut scan = Scan::new(head(text), Place::default());
    scan.take(start_of(scan.text).unwrap_or(0));
    let nodes = Lexer::new(scan).map_while(Result::ok).filter_map(|token| match token {
        Token::Node(node) => Some(node),
        Token::Open | Token::Close => None,
    });
    nodes.flat_map(|node| node.properties).map(|(name, value)| (name.into_owned(), value))
}
