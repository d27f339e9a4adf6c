//! Ratings of several engines by maximum likelihood, in the Bradley-Terry model with a draw as half a win.

use nalgebra::{DMatrix, DVector};

use super::elo::GAME_IN_HAND;
use super::{Elo, Pentanomial, Z_95};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
const NEWTON_STEPS: usize = 100;
const NEGLIGIBLE: f64 = 1e-10;

/// The games between two engines, for the first of them.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub engines: [usize; 2],
    pub games: f64,
    pub points: f64,
    pub pairs: Pentanomial,
}

/// They sum to 0. An engine that has not played gets 0, with no interval.
pub fn ratings(count: usize, encounters: &[Encounter]) -> Vec<Elo> {
    let mut encounters: Vec<_> = encounters.iter().copied().filter(|each| each.games > 0.0).collect();
    // Where some have won every game against the rest, no finite ratings are the likeliest.
    let reach = takes_points(count, &encounters);
    for each in
        encounters.iter_mut().filter(|Encounter { engines: [a, b], .. }| !(reach[*a][*b] && reach[*b][*a]))
    {
        each.points = each.points.clamp(GAME_IN_HAND, each.games - GAME_IN_HAND);
    }
    let chance = |logits: &DVector<f64>, each: &Encounter| {
        1.0 / (1.0 + (logits[each.engines[1]] - logits[each.engines[0]]).exp())
    };
    let mut logits = DVector::zeros(count);
    let binomial = |logits: &DVector<f64>, each: &Encounter| {
        each.games * chance(logits, each) * (1.0 - chance(logits, each))
    };
    let inverse = |logits: &DVector<f64>| {
        let information = laplacian(count, &encounters, &|each| binomial(logits, each));
        information.svd(true, true).pseudo_inverse(NEGLIGIBLE).expect("both singular bases were computed")
    };
    for _ in 0..NEWTON_STEPS {
        let mut gradient = DVector::zeros(count);
        for each in &encounters {
            let surplus = each.points - each.games * chance(&logits, each);
            gradient[each.engines[0]] += surplus;
            gradient[each.engines[1]] -= surplus;
        }
        let step = inverse(&logits) * gradient;
        logits += &step / step.amax().max(1.0);
        if step.amax() < NEGLIGIBLE {
            break;
        }
    }
    // The sandwich estimate: the points vary as the pairs are seen to, which draws and shared openings make less.
    let spread = laplacian(count, &encounters, &|each| match each.pairs.variance() {
        0.0 => binomial(&logits, each),
        variance => 2.0 * each.games * variance,
    });
    let covariance = inverse(&logits) * spread * inverse(&logits);
    let rating = |engine: usize| {
        let (value, margin) = (logits[engine], Z_95 * covariance[(engine, engine)].max(0.0).sqrt());
        let [value, low, high] = [value, value - margin, value + margin].map(|logit| logit * ELO_PER_LOGIT);
        Elo { value, low, high }
    };
    (0..count).map(rating).collect()
}

fn laplacian(count: usize, encounters: &[Encounter], weight: &dyn Fn(&Encounter) -> f64) -> DMatrix<f64> {
    let mut matrix = DMatrix::zeros(count, count);
    for each in encounters {
        let [a, b] = each.engines;
        [((a, a), 1.0), ((b, b), 1.0), ((a, b), -1.0), ((b, a), -1.0)]
            .into_iter()
            .for_each(|(cell, sign)| matrix[cell] += sign * weight(each));
    }
    matrix
}

/// Whether one engine has taken points from another, directly or by way of others.
fn takes_points(count: usize, encounters: &[Encounter]) -> Vec<Vec<bool>> {
    let mut reach = vec![vec![false; count]; count];
    for &Encounter { engines: [a, b], games, points, .. } in encounters {
        (reach[a][b], reach[b][a]) = (points > 0.0, points < games);
    }
    for between in 0..count {
        let onward = reach[between].clone();
        for row in reach.iter_mut().filter(|row| row[between]) {
            row.iter_mut().zip(&onward).for_each(|(reaches, further)| *reaches |= further);
        }
    }
    reach
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encounter(engines: [usize; 2], counts: [u32; 5]) -> Encounter {
        let pairs = Pentanomial(counts);
        let points = counts.iter().zip(0..).map(|(&count, halves)| f64::from(count * halves) / 2.0).sum();
        Encounter { engines, games: 2.0 * pairs.pairs(), points, pairs }
    }

    /// Worked out with SciPy: the ratings by minimising the likelihood's negative, and the intervals from their
    /// derivatives by each encounter's points.
    #[test]
    fn ratings_agree_with_independent_values() {
        let encounters = [
            encounter([0, 1], [2, 6, 20, 14, 8]),
            encounter([0, 2], [0, 0, 0, 0, 10]),
            encounter([1, 2], [1, 4, 10, 9, 16]),
            encounter([2, 3], [5, 5, 10, 3, 2]),
        ];
        let expected = [[155.295, 56.250], [61.784, 46.277], [-136.575, 44.457], [-80.504, 72.408]];
        for (found, [value, margin]) in ratings(4, &encounters).into_iter().zip(expected) {
            assert!(
                (found.value - value).abs() < 0.01 && (found.high - value - margin).abs() < 0.01,
                "{found:?}"
            );
        }
    }

    #[test]
    fn an_engine_that_wins_all_has_a_finite_rating() {
        let found = ratings(4, &[encounter([0, 1], [0, 0, 0, 0, 5]), encounter([1, 2], [0, 0, 5, 0, 0])]);
        assert!(
            (found[0].value - found[1].value - 400.0 * 39_f64.log10()).abs() < 0.01
                && found[0].high.is_finite()
        );
        assert!(
            (found[1].value - found[2].value).abs() < 0.01
                && found[1].high > found[1].value
                && found[3].value.abs() < 0.01
        );
    }
}
