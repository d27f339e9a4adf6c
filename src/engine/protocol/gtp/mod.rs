//! The Go Text Protocol, version 2. Black is the first side.

mod client;
mod clock;
mod server;

use std::io;

use super::{CHECKED, Client, Greeting, Input, Output, Protocol};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::engine::outside::{Fault, Process};

pub struct Gtp;

impl Protocol for Gtp {
    fn name(&self) -> &'static str {
        "gtp"
    }

    fn carries(&self, game: AnyGame) -> bool {
        game.gtp.is_some()
    }

    fn sets_up(&self) -> bool {
        true
    }

    fn serve(&self, engine: Engine, settings: &GameSettings, input: Input, output: Output) -> io::Result<()> {
        server::serve(settings.game.gtp.expect(CHECKED), &engine, settings, input, output)
    }

    fn greet(&self, process: &mut Process, greeting: Greeting) -> Result<Box<dyn Client>, Fault> {
        Ok(Box::new(client::GtpClient::greet(greeting.game.gtp.expect(CHECKED), process, greeting)?))
    }
}
