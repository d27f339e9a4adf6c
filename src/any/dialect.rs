//! How each game's turns are spelled in the protocols that send a turn at a time.

use super::definition::Registered;
use super::{Move, Position};
use crate::game::{Captures, Game, Notation, Side};

/// The protocol's `black` always moves first, so the spelling may depend on which of the game's own sides that is.
/// Each function that has a side is told that one.
#[derive(Clone)]
pub struct Dialect<G: Game> {
    /// The game's own side for `black`, when we are the engine.
    pub black: Side,
    pub write: &'static (dyn Fn(&[G::Move], Side) -> String + Sync),
    pub read: &'static Reader<G>,
    /// The position after a turn that the platform lets stand, though our rules have no such turn.
    pub irregular: &'static (dyn Fn(&G, &str) -> Option<G> + Sync),
}

/// Gives a whole, legal turn.
type Reader<G> = dyn Fn(&G, &str, Side) -> Result<Vec<<G as Game>::Move>, String> + Sync;

/// What GTP needs of a game of stones, beyond moves that are written as in Go.
#[derive(Clone)]
pub struct Goban<G: Game> {
    /// The arguments of `boardsize` for a position, and the empty board for such arguments.
    pub size: &'static (dyn Fn(&G) -> String + Sync),
    pub empty: &'static (dyn Fn(&str) -> Option<G> + Sync),
    /// A side's stones, as the moves that place them. They must be legal in any order.
    pub stones: &'static (dyn Fn(&G, Side) -> Vec<G::Move> + Sync),
    pub with_turn: &'static (dyn Fn(&G, Side) -> G + Sync),
}

impl<G: Game> Copy for Dialect<G> {}
impl<G: Game> Copy for Goban<G> {}

fn kept<F>(function: F) -> &'static F {
    Box::leak(Box::new(function))
}

impl<G: Notation + Captures> Dialect<G> {
    pub(super) fn erased(self, of: &'static Registered<G>) -> Dialect<Position> {
        Dialect {
            black: self.black,
            write: kept(move |turn: &[Move], black| (self.write)(&of.unpack_all(turn), black)),
            read: kept(move |at: &Position, text: &str, black| {
                Ok(of.pack_all(&(self.read)(at.typed(), text, black)?))
            }),
            irregular: kept(move |at: &Position, text: &str| {
                Some(of.position((self.irregular)(at.typed(), text)?))
            }),
        }
    }
}

impl<G: Notation + Captures> Goban<G> {
    pub(super) fn erased(self, of: &'static Registered<G>) -> Goban<Position> {
        Goban {
            size: kept(move |at: &Position| (self.size)(at.typed())),
            empty: kept(move |size: &str| Some(of.position((self.empty)(size)?))),
            stones: kept(move |at: &Position, side| of.pack_all(&(self.stones)(at.typed(), side))),
            with_turn: kept(move |at: &Position, side| of.position((self.with_turn)(at.typed(), side))),
        }
    }
}

/// The SAU platform reads so many letters of a move, and passes over whatever follows them.
pub fn leading(text: &str, letters: usize) -> &str {
    &text[..text.floor_char_boundary(letters)]
}

pub fn colour(side: Side, black: Side) -> &'static str {
    if side == black { "black" } else { "white" }
}

pub fn side_of(name: &str, black: Side) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side, black).eq_ignore_ascii_case(name))
}
