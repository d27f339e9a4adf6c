//! Counting move sequences, to check a move generator and to time it.

use multiversion::multiversion;

use super::Game;

/// The number of move sequences of length `depth`. Stall limits are ignored.
pub fn perft<G: Game>(position: &G, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(position) as u64,
        _ => {
            let mut total = 0;
            position.visit_moves(|mv| total += perft(&position.play(mv), depth - 1));
            total
        }
    }
}

#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
pub fn count_moves<G: Game>(position: &G) -> usize {
    position.count_moves()
}
