//! Fitting the curve of winning chances to the results of games, by maximum likelihood.

use std::collections::BTreeMap;

use super::Chance;
use super::chance::Curve;
use crate::game::Score;

/// Each number is tried from 1 to about 3,000 points, in steps of this ratio.
const STEP: f64 = 1.05;
const STEPS: i32 = 165;
/// The least leads of the bands in which the fit is set beside the results, in points.
const BANDS: [i32; 8] = [0, 25, 50, 75, 100, 150, 250, 400];

/// A position's score, and how its game ended. Both are for the side to move.
pub struct Observation {
    pub score: Score,
    pub result: Chance,
}

pub struct Calibration {
    pub scale: f64,
    pub firm: f64,
    pub bands: Vec<Band>,
}

/// The positions with a lead of some size, and the means for the side that leads.
pub struct Band {
    pub from: i32,
    pub positions: usize,
    pub result: f64,
    pub chance: f64,
}

impl Calibration {
    pub fn fit(observations: &[Observation]) -> Calibration {
        // For each lead: its positions, and what the side in the lead made of them.
        let mut leads = BTreeMap::<i32, (usize, f64)>::new();
        for Observation { score, result } in observations {
            let (count, sum) = leads.entry(score.points().abs()).or_default();
            (*count, *sum) = (*count + 1, *sum + result.flipped_if(*score < Score::ZERO).0);
        }
        let surprise = |curve: Curve| -> f64 {
            let of = |(&lead, &(count, won)): (&i32, &(usize, f64))| {
                let log = |points| curve.chance(points).0.max(f64::MIN_POSITIVE).ln();
                -won * log(lead) - (count as f64 - won) * log(-lead)
            };
            leads.iter().map(of).sum()
        };
        let mut numbers: Vec<_> = (0..STEPS).map(|step| STEP.powi(step).round()).collect();
        numbers.dedup();
        let curves = numbers.iter().flat_map(|&scale| numbers.iter().map(move |&firm| Curve { scale, firm }));
        let (_, curve) = curves
            .map(|curve| (surprise(curve), curve))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are curves");
        let band = |(place, from): (usize, i32)| {
            let within = leads.range(from..BANDS.get(place + 1).copied().unwrap_or(i32::MAX));
            let positions = Some(within.clone().map(|(_, &(count, _))| count).sum::<usize>())
                .filter(|&count| count > 0)?;
            let won: f64 = within.clone().map(|(_, &(_, won))| won).sum();
            let expected: f64 = within.map(|(&lead, &(count, _))| count as f64 * curve.chance(lead).0).sum();
            Some(Band {
                from,
                positions,
                result: won / positions as f64,
                chance: expected / positions as f64,
            })
        };
        Calibration {
            scale: curve.scale,
            firm: curve.firm,
            bands: BANDS.into_iter().enumerate().filter_map(band).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_that_made_the_results_is_found_again() {
        let curve = Curve { scale: 70.0, firm: 120.0 };
        let observation =
            |points| Observation { score: Score::estimate(points), result: curve.chance(points) };
        let fit = Calibration::fit(&(-300..300).step_by(13).map(observation).collect::<Vec<_>>());
        assert!(
            (fit.scale - 70.0).abs() < 4.0 && (fit.firm - 120.0).abs() < 7.0,
            "{} {}",
            fit.scale,
            fit.firm
        );
        assert!(fit.bands.iter().all(|band| (band.result - band.chance).abs() < 0.02));
    }
}
