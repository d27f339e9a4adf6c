//! How each game's turns are spelled in the protocols that send a turn at a time.

mod connect6;
mod nogo;
mod surakarta;

use crate::game::{Game, Side};

/// The protocol's `black` always moves first, so the spelling may depend on which of the game's own sides that is.
pub struct Dialect<G: Game> {
    /// The game's own side for `black`, when we are the engine.
    pub(super) black: Side,
    pub(super) write: fn(&[G::Move], black: Side) -> String,
    pub(super) read: Reader<G>,
    /// The position after a turn that the platform lets stand, though our rules have no such turn.
    pub(super) irregular: fn(&G, &str) -> Option<G>,
}

/// Gives a whole, legal turn.
type Reader<G> = fn(&G, &str, black: Side) -> Result<Vec<<G as Game>::Move>, String>;

/// What GTP needs of a game of stones, beyond moves that are written as in Go.
pub struct Goban<G: Game> {
    /// The arguments of `boardsize` for a position, and the empty board for such arguments.
    pub(super) size: fn(&G) -> String,
    pub(super) empty: fn(&str) -> Option<G>,
    /// A side's stones, as the moves that place them. They must be legal in any order.
    pub(super) stones: fn(&G, Side) -> Vec<G::Move>,
    pub(super) with_turn: fn(&G, Side) -> G,
}

/// The SAU platform reads so many letters of a move, and passes over whatever follows them.
fn leading(text: &str, letters: usize) -> &str {
    &text[..text.floor_char_boundary(letters)]
}

pub fn colour(side: Side, black: Side) -> &'static str {
    if side == black { "black" } else { "white" }
}

pub fn side_of(name: &str, black: Side) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side, black).eq_ignore_ascii_case(name))
}
