//! What a network should say of the positions of a game, and how far it is from that.

/// A target is its own search's winning chance, mixed with this share of the next position's target.
const HINDSIGHT: f32 = 0.7;

#[inline(always)]
pub fn winning_chance(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn is_chance(number: f32) -> bool {
    (0.0..=1.0).contains(&number)
}

/// Works back from the end of a game: temporal-difference learning, TD(λ). Each chance is the side to move's.
pub struct Hindsight(pub f32);

impl Hindsight {
    /// The target of the turn before, given its search's winning chance and whether its best move was played.
    pub fn back(&mut self, chance: f32, is_followed: bool) -> f32 {
        let hindsight = if is_followed { HINDSIGHT } else { 0.0 };
        self.0 = hindsight * (1.0 - self.0) + (1.0 - hindsight) * chance;
        self.0
    }
}

pub fn root_mean_square(misses: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = misses.len().max(1) as f64;
    (misses.map(|miss| f64::from(miss).powi(2)).sum::<f64>() / count).sqrt()
}
