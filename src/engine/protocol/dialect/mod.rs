//! How each game's turns are spelled in the protocols that send a turn at a time.

mod connect6;
mod surakarta;

use crate::game::{Game, Side};

/// The protocol's `black` always moves first, so the spelling may depend on which of the game's own sides that is.
pub struct Dialect<G: Game> {
    /// The game's own side for `black`, when we are the engine.
    pub(super) black: Side,
    pub(super) write: fn(&[G::Move], black: Side) -> String,
    pub(super) read: Reader<G>,
}

/// Gives a whole, legal turn.
type Reader<G> = fn(&G, &str, black: Side) -> Result<Vec<<G as Game>::Move>, String>;

pub fn colour(side: Side, black: Side) -> &'static str {
    if side == black { "black" } else { "white" }
}

pub fn side_of(name: &str, black: Side) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side, black).eq_ignore_ascii_case(name))
}
