//! The protocol of the SAU Game Platform, used in Chinese contests. It has no positions and no limits: an
//! engine is told its colour, and then the other side's moves.

mod client;
mod server;
mod surakarta;

pub use client::Client;
pub use server::serve;

use crate::game::{Game, Side};

/// How a game's moves are spelled. The protocol's `black` always moves first, so the spelling may depend
/// on which of the game's own sides that is.
pub struct Dialect<G: Game> {
    /// The game's own side for `black`, when we are the engine.
    black: Side,
    write: fn(G::Move, black: Side) -> String,
    read: fn(&G, &str, black: Side) -> Result<G::Move, String>,
}

fn colour(side: Side, black: Side) -> &'static str {
    if side == black { "black" } else { "white" }
}
