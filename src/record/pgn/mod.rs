//! PGN, the native format of every game. A bare list of moves is PGN too.

mod lexer;
mod reader;
mod results;
mod tags;
mod writer;

pub(crate) use lexer::{QUOTES, is_tag_name, quote, unquote};
pub(crate) use results::Viewpoint;
pub(crate) use tags::{TagError, edit_tag};
pub use writer::write_pgn;

use super::Format;
use super::format::content_lines;
use super::scan::{Place, Scan};
use crate::game::Notation;
use crate::text::head;
use lexer::{Lexer, Token};
use tags::GAME_TAG;

pub(crate) const NAME: &str = "pgn";

pub(crate) const fn format<G: Notation>() -> Format<G> {
    Format { doubt: doubt::<G>, ..Format::new(NAME, |_| true, reader::read, |record| Ok(write_pgn(record))) }
}

fn doubt<G: Notation>(text: &str) -> Option<&'static str> {
    let mut words = content_lines(text, starts_content::<G>).flat_map(|(_, line)| line.split_whitespace());
    words.all(G::looks_like_move).then_some("read as a plain list of moves; --from names another reading")
}

/// Whether a line is a tag, a comment or moves, and so no title.
///
/// A line with a mistyped move must count as moves, or a different game would load without it.
pub(crate) fn starts_content<G: Notation>(line: &str) -> bool {
    let tokens = || Lexer::new(line, 1).map(|(_, token)| token);
    let is_move =
        |token: Token| matches!(token, Token::Word(word) | Token::Digits(word) if G::looks_like_move(word));
    match (tokens().next(), tokens().nth(1)) {
        (Some(Token::Tag(..) | Token::Comment(..) | Token::Unclosed), _) => true,
        (Some(Token::Broken(_)), _) if line.contains(QUOTES) => true,
        (Some(Token::Number | Token::Digits(_)), Some(Token::Word(word)))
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
pub(crate) fn bare_moves(text: &str, looks_like_move: fn(&str) -> bool) -> Option<Vec<&str>> {
    let mut moves = Vec::new();
    for (_, token) in Lexer::new(text, 1) {
        match token {
            Token::Word(word) => moves.push(word),
            Token::Digits(word) if looks_like_move("1") => moves.push(word),
            Token::Number | Token::Digits(_) | Token::Mark(_) | Token::Result(_) => {}
            _ => return None,
        }
    }
    Some(moves)
}

/// The names of the first game's tags, and its first few moves.
pub(crate) fn opening<G: Notation>(text: &str) -> (Vec<&str>, Vec<&str>) {
    const TELLING_MOVES: usize = 20;
    let (mut tags, mut moves) = (Vec::new(), Vec::new());
    let mut scan = Scan::new(head(text), Place::default());
    scan.take_title(starts_content::<G>);
    for (_, token) in Lexer::new(scan.rest(), 1) {
        match token {
            Token::Tag(name, _) if moves.is_empty() => tags.push(name),
            Token::Word(word) if moves.len() < TELLING_MOVES => moves.push(word),
            Token::Tag(..) | Token::Word(_) | Token::Open => break,
            _ => {}
        }
    }
    (tags, moves)
}

/// The value of the first `Game` tag, if a text starts with tags and has one.
pub(crate) fn game_tag(text: &str) -> Option<String> {
    let tags = content_lines(head(text), |line| line.starts_with('['))
        .take_while(|(_, line)| line.starts_with(['[', '%']));
    tags.flat_map(|(number, line)| Lexer::new(line, number)).find_map(|(_, token)| match token {
        Token::Tag(name, value) if name.eq_ignore_ascii_case(GAME_TAG) => Some(value),
        _ => None,
    })
}
