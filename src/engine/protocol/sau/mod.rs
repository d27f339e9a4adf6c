//! The protocol of the SAU Game Platform, used in Chinese contests. It has no positions and no limits: an
//! engine is told its colour, and then the other side's moves.

mod client;
mod server;

use std::io;

use super::{CHECKED, Client, Greeting, Input, Output, Protocol};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::engine::outside::{Fault, Process};

pub struct Sau;

impl Protocol for Sau {
    fn name(&self) -> &'static str {
        "sau"
    }

    fn carries(&self, game: AnyGame) -> bool {
        game.sau.is_some()
    }

    fn takes_moves(&self) -> bool {
        false
    }

    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()> {
        server::serve(settings.game.sau.expect(CHECKED), &engine, settings, input, output)
    }

    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault> {
        Ok(Box::new(client::SauClient::greet(greeting.game.sau.expect(CHECKED), process, greeting)?))
    }
}
