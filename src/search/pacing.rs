//! Managing a game clock: whether another iteration is worth its time.

use std::time::Duration;

use crate::game::Score;

/// The share of the usual time after which no iteration is begun, by how many iterations the best move has stood.
const BY_STEADINESS: [f64; 6] = [1.3, 0.95, 0.75, 0.6, 0.5, 0.42];
/// A score that has just fallen by this many points doubles the time; no fall does more.
const ALARMING_FALL: f64 = 40.0;

/// How the best move and its score have gone from iteration to iteration.
pub(super) struct Pace<M> {
    best: Option<(M, Score)>,
    steady_passes: usize,
    fall: i32,
}

impl<M: PartialEq> Pace<M> {
    pub fn new() -> Self {
        Pace { best: None, steady_passes: 0, fall: 0 }
    }

    pub fn note(&mut self, mv: M, score: Score) {
        if let Some((earlier, earlier_score)) = &self.best {
            self.steady_passes = if *earlier == mv { self.steady_passes + 1 } else { 0 };
            self.fall = earlier_score.points() - score.points();
        }
        self.best = Some((mv, score));
    }

    /// The time after which no further iteration is begun.
    pub fn enough(&self, usual: Duration) -> Duration {
        let steadiness = BY_STEADINESS[self.steady_passes.min(BY_STEADINESS.len() - 1)];
        let alarm = 1.0 + (f64::from(self.fall) / ALARMING_FALL).clamp(0.0, 1.0);
        usual.mul_f64(steadiness * alarm)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubt_and_bad_news_earn_time() {
        let enough = |iterations: &[(char, i32)]| {
            let mut pace = Pace::new();
            iterations.iter().for_each(|&(mv, points)| pace.note(mv, Score::estimate(points)));
            pace.enough(Duration::from_secs(1))
        };
        let plain = enough(&[('a', 0), ('a', 5), ('a', 5)]);
        assert!(plain < enough(&[('a', 0), ('a', 5), ('b', 5)]));
        assert!(plain < enough(&[('a', 0), ('a', 5), ('a', -30)]));
        assert_eq!(plain, enough(&[('a', 0), ('a', 5), ('a', 90)]));
    }
}
