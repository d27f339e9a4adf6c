//! An output whose terms are fuzzy sets, and how one number is drawn from them.

use std::ops::RangeInclusive;

use super::Term;
use super::operators::Connective;

/// The domain is sampled in so many steps, and at the terms' landmarks, where alone a singleton shows.
const STEPS: u32 = 2_000;
/// The end of a domain that has none: the largest number of JFML, which writes it so.
pub(super) const OPEN_END: f64 = f32::MAX as f64;
/// Degrees this near the greatest count as it.
const TIE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Defuzzifier {
    Centroid,
    Bisector,
    LeftmostMaximum,
    RightmostMaximum,
    MeanOfMaxima,
}

impl Defuzzifier {
    pub const ALL: &[(&str, Defuzzifier)] = &[
        ("COG", Self::Centroid),
        ("COA", Self::Bisector),
        ("LM", Self::LeftmostMaximum),
        ("RM", Self::RightmostMaximum),
        ("MOM", Self::MeanOfMaxima),
    ];

    pub fn describe(self) -> &'static str {
        match self {
            Self::Centroid => "the centroid",
            Self::Bisector => "the bisector",
            Self::LeftmostMaximum => "the leftmost maximum",
            Self::RightmostMaximum => "the rightmost maximum",
            Self::MeanOfMaxima => "the middle of the maxima",
        }
    }

    /// The samples are places and degrees, from left to right. None if every degree is 0.
    fn apply(self, samples: &[(f64, f64)]) -> Option<f64> {
        let peak = samples.iter().map(|sample| sample.1).reduce(f64::max).filter(|&peak| peak > 0.0)?;
        let area: f64 = samples.iter().map(|sample| sample.1).sum();
        let maxima = || samples.iter().filter(|sample| sample.1 >= peak * (1.0 - TIE)).map(|sample| sample.0);
        match self {
            Self::Centroid => Some(samples.iter().map(|(x, degree)| x * degree).sum::<f64>() / area),
            Self::Bisector => {
                let mut left = 0.0;
                let passes_half = |sample: &&(f64, f64)| {
                    left += sample.1;
                    left >= area / 2.0
                };
                samples.iter().find(passes_half).map(|sample| sample.0)
            }
            Self::LeftmostMaximum => maxima().next(),
            Self::RightmostMaximum => maxima().next_back(),
            Self::MeanOfMaxima => Some(maxima().next()?.midpoint(maxima().next_back()?)),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mamdani {
    pub domain: RangeInclusive<f64>,
    pub terms: Vec<Term>,
    pub accumulation: Connective,
    pub defuzzifier: Defuzzifier,
}

impl Mamdani {
    /// The places at which it is sampled, from left to right.
    pub fn places(&self) -> Vec<f64> {
        // Towards an open end, only the stretch that the terms cover is of use.
        let extent =
            || self.terms.iter().flat_map(|term| term.shape.extent()).filter(|x| x.abs() < OPEN_END / 2.0);
        let closed = |end: f64, outermost: fn(f64, f64) -> f64| {
            let covered = (end.abs() == OPEN_END).then(|| extent().reduce(outermost)).flatten();
            covered.unwrap_or(end).clamp(*self.domain.start(), *self.domain.end())
        };
        let (left, right) = (closed(*self.domain.start(), f64::min), closed(*self.domain.end(), f64::max));
        let steps = (0..=STEPS).map(|step| left + (right - left) * f64::from(step) / f64::from(STEPS));
        let landmarks = self.terms.iter().flat_map(|term| term.shape.landmarks());
        let mut places: Vec<f64> = steps.chain(landmarks.filter(|x| (left..=right).contains(x))).collect();
        places.sort_by(f64::total_cmp);
        places.dedup();
        places
    }

    /// The number that a sampled fuzzy set stands for, unless the set is empty.
    pub fn defuzzify(&self, samples: &[(f64, f64)]) -> Option<f64> {
        self.defuzzifier.apply(samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_defuzzifier_finds_its_own_place() {
        let samples = [(0.0, 0.5), (1.0, 1.0), (2.0, 0.75), (6.0, 1.0), (10.0, 0.75)];
        let found: Vec<_> = Defuzzifier::ALL.iter().filter_map(|(_, way)| way.apply(&samples)).collect();
        assert_eq!(found, [4.0, 2.0, 1.0, 6.0, 3.5]);
        assert_eq!(Defuzzifier::Centroid.apply(&[(1.0, 0.0)]), None);
    }
}
