//! The protocol of the engine Cloudict, and of the ConnectMore GUI. An engine is told each turn
//! of the game so far, and then asked for the next. It has a depth, and no other limit.

mod client;
mod server;

use std::io;

use super::{CHECKED, Client, Greeting, Input, Output, Protocol};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::engine::outside::{Fault, Process};

pub struct Cloudict;

impl Protocol for Cloudict {
    fn name(&self) -> &'static str {
        "cloudict"
    }

    fn carries(&self, game: AnyGame) -> bool {
        game.cloudict.is_some()
    }

    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()> {
        server::serve(settings.game.cloudict.expect(CHECKED), engine, settings, input, output)
    }

    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault> {
        Ok(Box::new(client::CloudictClient::greet(
            greeting.game.cloudict.expect(CHECKED),
            process,
            greeting,
        )?))
    }
}
