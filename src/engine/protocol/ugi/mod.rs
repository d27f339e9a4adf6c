//! UGI, the Universal Game Interface: UCI for any game.

mod client;
mod helm;
mod info;
mod server;

use std::io;

use super::{Client, Greeting, Input, Output, Protocol};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::engine::outside::{Fault, Process};

pub struct Ugi;

impl Protocol for Ugi {
    fn name(&self) -> &'static str {
        "ugi"
    }

    fn carries(&self, _: AnyGame) -> bool {
        true
    }

    fn sets_up(&self) -> bool {
        true
    }

    fn tells_iterations(&self) -> bool {
        true
    }

    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()> {
        server::serve(engine, settings, input, output)
    }

    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault> {
        Ok(Box::new(client::UgiClient::greet(process, greeting)?))
    }
}

/// The option that sets how many lines an engine reports.
const LINES_OPTION: &str = "MultiPV";
const HASH_OPTION: &str = "Hash";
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
