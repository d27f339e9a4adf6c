//! Managing a game clock: whether another iteration is worth its time.

use super::Params;
use crate::game::Score;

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

    /// The share of a move's usual time, or nodes, after which no further iteration is begun.
    pub fn enough(&self, params: &Params) -> f64 {
        let percents = [
            params.pacing_0,
            params.pacing_1,
            params.pacing_2,
            params.pacing_3,
            params.pacing_4,
            params.pacing_5,
        ];
        let steadiness = f64::from(percents[self.steady_passes.min(percents.len() - 1)]) / 100.0;
        steadiness * (1.0 + (f64::from(self.fall) / f64::from(params.pacing_fall)).clamp(0.0, 1.0))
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
            pace.enough(&Params::USUAL)
        };
        let plain = enough(&[('a', 0), ('a', 5), ('a', 5)]);
        assert!(plain < enough(&[('a', 0), ('a', 5), ('b', 5)]));
        assert!(plain < enough(&[('a', 0), ('a', 5), ('a', -30)]));
        assert_eq!(plain, enough(&[('a', 0), ('a', 5), ('a', 90)]));
    }
}
