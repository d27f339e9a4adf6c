//! Playing a game out at random.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::game::{Game, Outcome};

/// Ends a playout under rules that set no limit of their own.
const LONGEST_PLAYOUT: usize = 1_000;

pub(super) struct Playouts<G: Game> {
    random: Xoshiro256PlusPlus,
    moves: Vec<G::Move>,
}

impl<G: Game> Playouts<G> {
    pub fn new(seed: u64) -> Self {
        Playouts { random: Xoshiro256PlusPlus::seed_from_u64(seed), moves: Vec::with_capacity(G::MOST_MOVES) }
    }

    /// The legal moves, in a buffer that is used again.
    pub fn legal_moves(&mut self, position: &G) -> &[G::Move] {
        self.moves.clear();
        position.visit_moves(|mv| self.moves.push(mv));
        &self.moves
    }

    /// Makes uniformly random moves to the end. Repetition is too rare in random play to be worth seeing.
    pub fn run(&mut self, start: &G, mut played: impl FnMut(G::Move)) -> (G, Outcome) {
        let mut position = start.clone();
        for _ in 0..LONGEST_PLAYOUT {
            if let Some(outcome) = position.outcome() {
                return (position, outcome);
            }
            if position.stall_clock().is_some_and(|clock| clock.runs_out_within(0)) {
                break;
            }
            let count = self.legal_moves(&position).len() as u32;
            let mv = self.moves[self.random.random_range(0..count) as usize];
            played(mv);
            position = position.play(mv);
        }
        let outcome = position.stalled_outcome();
        (position, outcome)
    }
}
