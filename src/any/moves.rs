//! A move of any game, in one integer.

use std::sync::OnceLock;

use crate::game::Game;

/// It means something only to the positions of its own game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(pub(super) u32);

/// How a game's moves become integers, and back.
pub(crate) enum Packing<G: Game> {
    Explicit(fn(G::Move) -> u32, fn(u32) -> G::Move),
    /// For each [`Game::move_id`], the moves that have been met with it. An id is only a hint, so there may be several.
    Numbered(Box<[Chain<G::Move>]>),
}

/// A list that only grows, and so needs no lock.
pub(crate) struct Chain<M>(OnceLock<Box<(M, Chain<M>)>>);

pub(crate) type Packer<'a, G> = &'a dyn Fn(<G as Game>::Move) -> Move;

impl<G: Game> Packing<G> {
    pub(super) fn numbered() -> Self {
        Packing::Numbered((0..G::MOVE_IDS).map(|_| Chain(OnceLock::new())).collect())
    }

    pub(super) fn pack(&self, mv: G::Move) -> Move {
        let chains = match self {
            Packing::Explicit(pack, _) => return Move(pack(mv)),
            Packing::Numbered(chains) => chains,
        };
        let id = G::move_id(mv);
        let (mut chain, mut place) = (&chains[usize::from(id)], 0_u16);
        loop {
            match &**chain.0.get_or_init(|| Box::new((mv, Chain(OnceLock::new())))) {
                (known, _) if *known == mv => return Move(u32::from(place) << u16::BITS | u32::from(id)),
                (_, rest) => {
                    (chain, place) =
                        (rest, place.checked_add(1).expect("fewer than 65,536 moves share an id"))
                }
            }
        }
    }

    pub(super) fn unpack(&self, Move(packed): Move) -> G::Move {
        match self {
            Packing::Explicit(_, unpack) => unpack(packed),
            Packing::Numbered(chains) => {
                let mut links =
                    std::iter::successors(chains[usize::from(packed as u16)].0.get(), |link| link.1.0.get());
                links
                    .nth((packed >> u16::BITS) as usize)
                    .expect("a move is unpacked by the game that packed it")
                    .0
            }
        }
    }
}
