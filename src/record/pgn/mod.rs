//! PGN, the native format of every game. A bare list of moves is PGN too.

mod lexer;
mod reader;
mod writer;

pub(super) use lexer::{QUOTES, is_tag_name, quote, unquote};
pub use writer::write_pgn;

use super::Format;
use super::Record;
use super::format::content_lines;
use crate::game::{Notation, Outcome, RuleTags, Side};
use crate::text::{one_line, quoted};
use lexer::{Lexer, Token, parse_result};

pub(crate) const NAME: &str = "pgn";

/// The version of our use of PGN's tags. A file without it is read as version 1.
const VERSION: u32 = 1;
const VERSION_TAG: &str = "PlyscopeFormat";
const GAME_TAG: &str = "Game";
const POSITION_TAG: &str = "FEN";
const RESULT_TAG: &str = "Result";

const RESULTS: [(&str, Option<Outcome>); 4] = [
    ("1-0", Some(Outcome::Win(Side::First))),
    ("0-1", Some(Outcome::Win(Side::Second))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("*", None),
];

pub(crate) fn result_text(outcome: Option<Outcome>) -> &'static str {
    RESULTS.iter().find(|(_, known)| *known == outcome).map_or("*", |(text, _)| text)
}

pub(super) const fn format<G: Notation>() -> Format<G> {
    Format {
        name: NAME,
        recognises: |_| true,
        read: reader::read,
        write: |record| Ok(write_pgn(record)),
        doubt: doubt::<G>,
    }
}

fn doubt<G: Notation>(text: &str) -> Option<&'static str> {
    let mut words = content_lines(text, starts_content::<G>).flat_map(|(_, line)| line.split_whitespace());
    words.all(G::looks_like_move).then_some("read as a plain list of moves; --from names another reading")
}

/// Whether a line is a tag, a comment or moves, and so no title.
///
/// A line with a mistyped move must count as moves, or a different game would load without it.
pub(super) fn starts_content<G: Notation>(line: &str) -> bool {
    let tokens = || Lexer::new(line, 1).map(|(_, token)| token);
    let is_move = |token: Token| matches!(token, Token::Word(word) if G::looks_like_move(word));
    match (tokens().next(), tokens().nth(1)) {
        (Some(Token::Tag(..) | Token::Comment(..)), _) => true,
        (Some(Token::Broken(_)), _) if line.starts_with('{') || line.contains(QUOTES) => true,
        (Some(Token::Number), Some(Token::Word(word)))
            if line.starts_with("1.")
                && word.starts_with(char::is_alphabetic)
                && word.contains(char::is_numeric) =>
        {
            true
        }
        _ => tokens().any(is_move),
    }
}

/// The moves of a text that has nothing else but move numbers, marks and a result.
pub(crate) fn bare_moves(text: &str) -> Option<Vec<&str>> {
    let mut moves = Vec::new();
    for (_, token) in Lexer::new(text, 1) {
        match token {
            Token::Word(word) => moves.push(word),
            Token::Number | Token::Mark(_) | Token::Result(_) => {}
            _ => return None,
        }
    }
    Some(moves)
}

/// The value of the first `Game` tag, if a text starts with tags and has one.
pub(crate) fn game_tag(text: &str) -> Option<String> {
    let tags =
        content_lines(text, |line| line.starts_with('[')).take_while(|(_, line)| line.starts_with('['));
    tags.flat_map(|(number, line)| Lexer::new(line, number)).find_map(|(_, token)| match token {
        Token::Tag(name, value) if name.eq_ignore_ascii_case(GAME_TAG) => Some(value),
        _ => None,
    })
}

/// Whether a tag stands for something in the record itself.
fn is_reserved<G: Notation>(name: &str) -> bool {
    let rules = G::Rules::default().tags().into_iter().map(|(name, _)| name);
    [GAME_TAG, POSITION_TAG, RESULT_TAG, VERSION_TAG]
        .into_iter()
        .chain(rules)
        .any(|tag| tag.eq_ignore_ascii_case(name))
}

/// Why a tag cannot be set.
#[derive(Debug, thiserror::Error)]
pub(crate) enum TagError {
    #[error("{} is no name for a tag: it is a letter, then letters and digits", quoted(.0))]
    Name(String),
    #[error("the tag {0} is part of the game itself, and cannot be changed")]
    Fixed(String),
    #[error("a result is 1-0, 0-1, 1/2-1/2 or *")]
    Result,
}

/// Sets a tag as a user gives it, so that it will read back. An empty value removes it.
pub(crate) fn edit_tag<G: Notation>(record: &mut Record<G>, name: &str, value: &str) -> Result<(), TagError> {
    if !is_tag_name(name) {
        return Err(TagError::Name(name.to_owned()));
    } else if name.eq_ignore_ascii_case(RESULT_TAG) {
        record.result = if value.is_empty() { None } else { parse_result(value).ok_or(TagError::Result)? };
    } else if is_reserved::<G>(name) {
        return Err(TagError::Fixed(name.to_owned()));
    } else {
        record.set_tag(name, &one_line(value));
    }
    Ok(())
}
