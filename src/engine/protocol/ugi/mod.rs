//! UCI, the protocol of chess engines, and UGI, which is UCI for any game. They differ in a few words.

mod client;
mod helm;
mod info;
mod server;

use std::io;

use super::{Client, Greeting, Input, Output, Protocol};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::engine::outside::{Fault, Process};

/// The words in which the two differ.
#[derive(Clone, Copy)]
pub struct Universal {
    /// It is also the greeting.
    name: &'static str,
    greeted: &'static str,
    new_game: &'static str,
    /// By side.
    times: [&'static str; 2],
    increments: [&'static str; 2],
    is_for_chess: bool,
}

pub const UGI: Universal = Universal {
    name: "ugi",
    greeted: "ugiok",
    new_game: "uginewgame",
    times: ["p1time", "p2time"],
    increments: ["p1inc", "p2inc"],
    is_for_chess: false,
};

pub const UCI: Universal = Universal {
    name: "uci",
    greeted: "uciok",
    new_game: "ucinewgame",
    times: ["wtime", "btime"],
    increments: ["winc", "binc"],
    is_for_chess: true,
};

impl Protocol for Universal {
    fn name(&self) -> &'static str {
        self.name
    }

    fn carries(&self, game: AnyGame) -> bool {
        !self.is_for_chess || game.speaks_uci
    }

    fn sets_up(&self) -> bool {
        true
    }

    fn tells_iterations(&self) -> bool {
        true
    }

    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()> {
        server::serve(*self, engine, settings, input, output)
    }

    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault> {
        Ok(Box::new(client::UgiClient::greet(*self, process, greeting)?))
    }
}

/// The option that sets how many lines an engine reports.
const LINES_OPTION: &str = "MultiPV";
const HASH_OPTION: &str = "Hash";
const THREADS_OPTION: &str = "Threads";
const WDL_OPTION: &str = "UCI_ShowWDL";
/// The option under which castling is written as the king's move to its rook, and the rule that it stands for.
const CHESS960_OPTION: &str = "UCI_Chess960";
const CHESS960: (&str, &str) = ("Variant", "Chess960");
/// A null move, and the answer to `go` where there is no move.
const NO_MOVE: &str = "0000";
/// What ends the answer to `go perft`, as Stockfish has it.
const PERFT_TOTAL: &str = "Nodes searched";

/// The words of a message, with the values that follow its keywords.
struct Words<'a>(Vec<&'a str>);

impl<'a> Words<'a> {
    fn of(line: &'a str) -> Self {
        Words(line.split_whitespace().collect())
    }

    fn first(&self) -> &'a str {
        self.0.first().copied().unwrap_or_default()
    }

    fn has(&self, keyword: &str) -> bool {
        self.0.contains(&keyword)
    }

    /// All that follows a keyword.
    fn after(&self, keyword: &str) -> &[&'a str] {
        self.0.iter().position(|&word| word == keyword).map_or(&[], |at| &self.0[at + 1..])
    }

    /// The text from after one keyword up to another, or to the end.
    fn between(&self, keyword: &str, end: &str) -> String {
        self.after(keyword).split(|&word| word == end).next().unwrap_or_default().join(" ")
    }

    fn number(&self, keyword: &str) -> Option<i64> {
        self.after(keyword).first()?.parse().ok()
    }
}
