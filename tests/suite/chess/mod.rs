//! Chess: its rules and notation, its files, its search, and UCI.

mod files;
mod notation;
mod search;
#[cfg(unix)]
mod uci;

use plyscope::game::chess::{Chess, Variant};
use plyscope::game::{History, Notation};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn fen(text: &str) -> Chess {
    Chess::parse_position(text, &Variant::Standard).unwrap()
}

fn played(start: &str, moves: &str) -> History<Chess> {
    let mut history = History::new(fen(start));
    history.extend(fen(start).parse_line(moves).unwrap());
    history
}
