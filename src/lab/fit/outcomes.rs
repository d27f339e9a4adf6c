//! How much better a game went after each move than was expected before it.

use super::regression::Column;
use super::survey::{Sample, Surveyed};

/// How far a move is credited with each further ply of the game (the λ of temporal differences). At 1 it gets
/// the result, which is unbiased but noisy; at 0, the next score, which misses the traps that the move sets.
const PERSISTENCE: f64 = 0.85;
/// The scales that are tried, in points by which a score rises when the odds of winning grow e-fold.
const SCALES: [f64; 9] = [20.0, 30.0, 40.0, 55.0, 75.0, 100.0, 150.0, 250.0, 400.0];

/// The first side's winning chance.
fn chance(sample: &Sample, scale: f64) -> f64 {
    let points = if sample.first_side { sample.standing } else { -sample.standing };
    1.0 / (1.0 + (-f64::from(points) / scale).exp())
}

/// The gain in winning chance, for the side that moved, of every move of the games in turn.
pub fn surprises(games: &[Surveyed]) -> Column {
    let error = |scale: &f64| -> f64 {
        games
            .iter()
            .flat_map(|game| game.samples.iter().map(|sample| (game.result - chance(sample, *scale)).powi(2)))
            .sum()
    };
    let scale = SCALES.into_iter().min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or_default();
    let of_game = |game: &Surveyed| {
        let mut later = game.result;
        let surprise = |sample: &Sample| {
            let (expected, found) = (chance(sample, scale), later);
            later = PERSISTENCE * later + (1.0 - PERSISTENCE) * expected;
            if sample.first_side { found - expected } else { expected - found }
        };
        game.samples.iter().rev().map(surprise).collect::<Vec<_>>().into_iter().rev()
    };
    Column::from_vec(games.iter().flat_map(of_game).collect())
}
