//! Elo, its interval and the sequential test, from pairs of games.
//!
//! The two games of a pair share an opening, so their results go together. Counting pairs by their five
//! possible totals (the pentanomial model) takes that into account.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The normal distribution's 97.5th percentile.
pub const Z_95: f64 = 1.959_963_984_540_054;
const OUTSIDE_95: f64 = 0.05;
/// A score of 100% counts as this much of a game short of it, which keeps Elo finite.
pub(super) const GAME_IN_HAND: f64 = 0.25;
/// A total that has not occurred counts as this many pairs, so that every mean stays possible.
const UNSEEN_PAIRS: f64 = 1e-3;
const BISECTIONS: usize = 100;
/// The Elo in one standard deviation of a game's score, by which normalised Elo is defined.
const NORMALISED_ELO: f64 = 800.0 / std::f64::consts::LN_10;
const REFINEMENTS: usize = 12;
const MOST_SPRT_ELO: f64 = 1000.0;
/// Far beyond this, no distribution of pairs may have the lead asked for.
const MOST_NORMALISED_ELO: f64 = 100.0;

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

    /// Of a pair's score.
    pub fn variance(self) -> f64 {
        let mean = self.mean_of(|score| score);
        self.mean_of(|score| (score - mean).powi(2))
    }

    /// The lead in units of the games' own spread, so that it does not depend on the share of draws. None if they have none.
    pub fn normalised_elo(self) -> Option<Elo> {
        let value = NORMALISED_ELO * (self.mean_of(|score| score) - 0.5) / (2.0 * self.variance()).sqrt();
        let margin = Z_95 * NORMALISED_ELO / (2.0 * self.pairs()).sqrt();
        value.is_finite().then_some(Elo { value, low: value - margin, high: value + margin })
    }

    /// The 95% interval round a score.
    pub fn interval(self, score: f64) -> [f64; 2] {
        let variance = self.variance();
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

    fn counts(self) -> [f64; 5] {
        self.0.map(|count| f64::from(count).max(UNSEEN_PAIRS))
    }

    /// The likeliest distribution under which some figure of a pair has the mean 0. It is
    /// `observed / (1 + tilt · figure)`, for one tilt.
    fn likeliest(self, figures: [f64; 5]) -> [f64; 5] {
        let (counts, extreme) = (self.counts(), |pick| figures.into_iter().fold(0.0, pick));
        let weights = |tilt: f64| -> [f64; 5] {
            std::array::from_fn(|cell| counts[cell] / (1.0 + tilt * figures[cell]))
        };
        let [mut low, mut high] =
            [f64::max as fn(f64, f64) -> f64, f64::min].map(|pick| -1.0 / extreme(pick));
        for _ in 0..BISECTIONS {
            let tilt = f64::midpoint(low, high);
            *(if dot(weights(tilt), figures) > 0.0 { &mut low } else { &mut high }) = tilt;
        }
        weights(f64::midpoint(low, high)).map(|weight| weight / counts.iter().sum::<f64>())
    }

    /// The log-likelihood of these pairs, if the true difference is so many Elo.
    fn likelihood(self, elo: f64, is_normalised: bool) -> f64 {
        let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
        let mut chances = self.likeliest(PAIR_SCORES.map(|score| score - mean));
        if is_normalised {
            // The spread is part of what is sought, so each round takes it from the one before (Van den Bergh's method).
            let lead = elo / NORMALISED_ELO * std::f64::consts::SQRT_2;
            chances = (0..REFINEMENTS).fold([0.2; 5], |chances, _| {
                let squares = PAIR_SCORES.map(|score| (score - dot(chances, PAIR_SCORES)).powi(2));
                let spread = dot(chances, squares).sqrt();
                self.likeliest(std::array::from_fn(|cell| {
                    PAIR_SCORES[cell] - 0.5 - lead * f64::midpoint(spread, squares[cell] / spread)
                }))
            });
        }
        dot(self.counts(), chances.map(f64::ln))
    }
}

fn dot(ones: [f64; 5], others: [f64; 5]) -> f64 {
    ones.into_iter().zip(others).map(|(one, other)| one * other).sum()
}

/// Such as `+52 (+37 to +67)`.
impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Adding 0 turns -0 into 0.
        let [value, low, high] = [self.value, self.low, self.high].map(|elo| elo.round() + 0.0);
        write!(f, "{value:+} ({low:+} to {high:+})")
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
    /// Whether its bounds are in normalised Elo.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub normalised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    const USUAL_RISK: f64 = 0.05;

    /// The same bounds, taken as normalised Elo.
    pub fn in_normalised_elo(self) -> Result<Sprt, String> {
        let fits = self.elo0.abs().max(self.elo1.abs()) <= MOST_NORMALISED_ELO;
        fits.then_some(Sprt { normalised: true, ..self })
            .ok_or(format!("normalised bounds must be within {MOST_NORMALISED_ELO} of 0"))
    }

    /// The log-likelihood ratio.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let [null, alternative] = [self.elo0, self.elo1].map(|elo| pairs.likelihood(elo, self.normalised));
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
            Some(&[elo0, elo1]) => {
                Sprt { elo0, elo1, alpha: Sprt::USUAL_RISK, beta: Sprt::USUAL_RISK, normalised: false }
            }
            Some(&[elo0, elo1, alpha, beta]) => Sprt { elo0, elo1, alpha, beta, normalised: false },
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

    /// Likewise, with the lead in standard deviations as the constraint. The ratios are for 0 against 5, and -20 against 50.
    #[test]
    fn normalised_elo_agrees_with_independent_values() {
        let expected = [
            [43.4127, 34.0481, 0.66492, 6.46383],
            [-19.302, 34.0481, -0.35991, -7.90065],
            [268.5749, 113.4935, 0.25421, 3.30316],
        ];
        for ((counts, ..), expected) in CASES.into_iter().zip(expected) {
            let elo = Pentanomial(counts).normalised_elo().unwrap();
            let llr = |text: &str| {
                text.parse::<Sprt>().unwrap().in_normalised_elo().unwrap().llr(Pentanomial(counts))
            };
            let found = [elo.value, elo.high - elo.value, llr("0,5"), llr("-20,50")];
            assert!(
                found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3),
                "{found:?}"
            );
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
