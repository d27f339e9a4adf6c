//! Elo, its interval and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening, so their results go together. Counting pairs by their five
//! possible totals (the pentanomial model) takes that into account.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
pub const Z_95: f64 = 1.959_963_984_540_054;
const OUTSIDE_95: f64 = 0.05;
/// A score of 100% counts as this much of a game short of it, which keeps Elo finite.
const GAME_IN_HAND: f64 = 0.25;
/// A total that has not occurred counts as this many pairs, so that every mean stays possible.
const UNSEEN_PAIRS: f64 = 1e-3;
const BISECTIONS: usize = 100;
const MOST_SPRT_ELO: f64 = 1000.0;

/// A pair's score, from 0 to 1, by its half points.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs ended with 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u32; 5]);

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Elo {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Pentanomial {
    pub fn pairs(self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    fn mean_of(self, figure: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 =
            self.0.iter().zip(PAIR_SCORES).map(|(&count, score)| f64::from(count) * figure(score)).sum();
        sum / self.pairs().max(1.0)
    }

    /// The 95% interval round a score.
    pub fn interval(self, score: f64) -> [f64; 2] {
        let mean = self.mean_of(|score| score);
        let variance = self.mean_of(|score| (score - mean).powi(2));
        if variance > 0.0 {
            let margin = Z_95 * (variance / self.pairs()).sqrt();
            return [(score - margin).max(0.0), (score + margin).min(1.0)];
        }
        // Pairs that are all alike show no spread, yet this share of others could have gone unseen.
        let unseen = 1.0 - OUTSIDE_95.powf(1.0 / self.pairs());
        [score * (1.0 - unseen), score + (1.0 - score) * unseen]
    }

    /// The Elo for a score from 0 to 1 over so many games.
    pub fn elo(self, score: f64, games: u32) -> Elo {
        let edge = GAME_IN_HAND / f64::from(games.max(1));
        let elo = |score: f64| {
            let score = score.clamp(edge, 1.0 - edge);
            400.0 * (score / (1.0 - score)).log10()
        };
        let [low, high] = self.interval(score).map(elo);
        Elo { value: elo(score), low, high }
    }

    /// The log-likelihood of these pairs under the likeliest distribution that has a given mean, less a
    /// constant. That distribution is `observed / (1 + tilt · (score − mean))`, for one tilt.
    fn likelihood(self, mean: f64) -> f64 {
        let cells = || {
            self.0
                .iter()
                .zip(PAIR_SCORES)
                .map(|(&count, score)| (f64::from(count).max(UNSEEN_PAIRS), score - mean))
        };
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..BISECTIONS {
            let tilt = f64::midpoint(low, high);
            let excess: f64 = cells().map(|(count, offset)| count * offset / (1.0 + tilt * offset)).sum();
            *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        -cells().map(|(count, offset)| count * (f64::midpoint(low, high) * offset).ln_1p()).sum::<f64>()
    }
}

/// A sequential probability ratio test of "the difference is `elo1`" against "it is `elo0`".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of the opposite mistake.
    pub beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    const USUAL_RISK: f64 = 0.05;

    /// The log-likelihood ratio.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let [null, alternative] =
            [self.elo0, self.elo1].map(|elo| pairs.likelihood(1.0 / (1.0 + 10_f64.powf(-elo / 400.0))));
        alternative - null
    }

    /// The ratios at which it accepts `elo0`, and `elo1`.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(self, pairs: Pentanomial) -> Option<Hypothesis> {
        let (llr, [lower, upper]) = (self.llr(pairs), self.bounds());
        (llr <= lower).then_some(Hypothesis::H0).or((llr >= upper).then_some(Hypothesis::H1))
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Sprt, String> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        let sprt = match numbers.as_deref() {
            Some(&[elo0, elo1]) => Sprt { elo0, elo1, alpha: Sprt::USUAL_RISK, beta: Sprt::USUAL_RISK },
            Some(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta },
            _ => return Err("expected ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,10".to_owned()),
        };
        if !(-MOST_SPRT_ELO <= sprt.elo0 && sprt.elo0 < sprt.elo1 && sprt.elo1 <= MOST_SPRT_ELO) {
            return Err(format!("ELO0 must be below ELO1, and both within {MOST_SPRT_ELO} of 0"));
        }
        let are_risks = [sprt.alpha, sprt.beta].iter().all(|&risk| 0.0 < risk && risk < 0.5);
        are_risks.then_some(sprt).ok_or_else(|| "ALPHA and BETA must lie between 0 and 0.5".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked out with SciPy: the interval from the pairs' scores as a plain sample, and each likelihood by
    /// constrained optimisation. The ratios are for 0 against 10 Elo, and -20 against 50.
    const CASES: [([u32; 5], [f64; 3], [f64; 2]); 3] = [
        ([12, 31, 88, 47, 22], [31.3540, 6.7460, 56.2804], [1.62872, 6.92726]),
        ([42, 13, 102, 9, 34], [-17.3863, -48.3243, 13.2779], [-0.90505, -8.93517]),
        ([1, 0, 3, 5, 9], [231.9134, 121.7806, 412.6184], [0.43162, 2.90351]),
    ];

    fn elo_of(counts: [u32; 5]) -> Elo {
        let pairs = Pentanomial(counts);
        pairs.elo(pairs.mean_of(|score| score), 2 * pairs.pairs() as u32)
    }

    #[test]
    fn the_statistics_agree_with_independent_values() {
        for (counts, elos, ratios) in CASES {
            let Elo { value, low, high } = elo_of(counts);
            let llrs = ["0,10", "-20,50"].map(|text| text.parse::<Sprt>().unwrap().llr(Pentanomial(counts)));
            for (found, expected) in
                [value, low, high].into_iter().zip(elos).chain(llrs.into_iter().zip(ratios))
            {
                assert!((found - expected).abs() < 1e-3, "{counts:?}: {found}, not {expected}");
            }
        }
    }

    #[test]
    fn a_test_stops_at_walds_bounds() {
        let sprt: Sprt = "-20,50,0.05,0.1".parse().unwrap();
        assert_eq!(sprt.bounds().map(|bound| format!("{bound:.3}")), ["-2.251", "2.890"]);
        let verdicts =
            [CASES[0].0, CASES[1].0, [1, 1, 3, 1, 1]].map(|counts| sprt.verdict(Pentanomial(counts)));
        assert_eq!(verdicts, [Some(Hypothesis::H1), Some(Hypothesis::H0), None]);
        assert!(["5,5", "0", "0,5,0,0.1", "nan,1"].iter().all(|text| text.parse::<Sprt>().is_err()));
    }

    #[test]
    fn results_without_spread_stay_finite_and_uncertain() {
        let (few, many, lost) = (elo_of([0, 0, 0, 0, 5]), elo_of([0, 0, 0, 0, 500]), elo_of([5, 0, 0, 0, 0]));
        assert!(0.0 < few.low && few.low < many.low && few.value < many.value && many.high.is_finite());
        assert!((lost.value + few.value).abs() < 1e-9 && (lost.high + few.low).abs() < 1e-9);
        let level = elo_of([0, 0, 5, 0, 0]);
        assert!(level.low < -100.0 && level.value == 0.0 && level.high > 100.0);
    }
}
