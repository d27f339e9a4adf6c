//! Playing a game out at random.

use multiversion::multiversion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::Sampling;
use crate::game::{Captures, Outcome, Side};

pub(super) struct Playouts {
    random: Xoshiro256PlusPlus,
    sampling: Sampling,
}

impl Playouts {
    pub fn new(sampling: Sampling) -> Self {
        Playouts { random: Xoshiro256PlusPlus::seed_from_u64(sampling.seed), sampling }
    }

    /// Others, whose random numbers depend on `seed` alone.
    pub fn reseeded(&self, seed: u64) -> Self {
        Playouts::new(Sampling { seed, ..self.sampling })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.random);
    }

    /// A number below `count`, by scaling: the bias is a few parts in a billion.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.random.next_u32()) * u64::from(count)) >> 32) as u32
    }
}

/// Makes random moves to the end. Repetition is too rare in random play to be worth seeing.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
pub(super) fn play_out<G: Captures, F: FnMut(Side, G::Move)>(
    playouts: &mut Playouts,
    start: &G,
    mut played: F,
) -> (G, Outcome) {
    let Sampling { guided, longest_playout, .. } = playouts.sampling;
    let mut position = start.clone();
    for _ in 0..longest_playout {
        if position.outcome().is_some()
            || position.stall_clock().is_some_and(|clock| clock.runs_out_within(0))
        {
            break;
        }
        let mv = position.random_move(guided, |count| playouts.below(count));
        played(position.side_to_move(), mv);
        position.apply(mv);
    }
    let outcome = position.outcome().unwrap_or_else(|| position.stalled_outcome());
    (position, outcome)
}
