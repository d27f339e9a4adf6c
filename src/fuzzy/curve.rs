//! A membership function given by points.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interpolation {
    Linear,
    Lagrange,
    Spline,
}

impl Interpolation {
    pub const ALL: &[(&str, Interpolation)] =
        &[("linear", Self::Linear), ("lagrange", Self::Lagrange), ("spline", Self::Spline)];
}

/// It is flat beyond its first and last points.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Curve {
    /// At least one, by strictly rising x.
    pub points: Vec<(f64, f64)>,
    pub interpolation: Interpolation,
    /// The second derivative at each point, which is 0 but for a spline.
    bends: Vec<f64>,
}

impl Curve {
    /// None if there is no point, or two share an x.
    pub fn new(mut points: Vec<(f64, f64)>, interpolation: Interpolation) -> Option<Curve> {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        if points.is_empty() || !points.is_sorted_by(|a, b| a.0 < b.0) {
            return None;
        }
        let bends = match interpolation {
            Interpolation::Spline => natural_bends(&points),
            _ => vec![0.0; points.len()],
        };
        Some(Curve { points, interpolation, bends })
    }

    pub fn degree(&self, x: f64) -> f64 {
        let points = &self.points;
        let right = points.partition_point(|point| point.0 <= x);
        let y = if right == 0 || right == points.len() {
            points[right.saturating_sub(1)].1
        } else if self.interpolation == Interpolation::Lagrange {
            let basis = |at: f64| {
                points
                    .iter()
                    .filter(|other| other.0 != at)
                    .map(|other| (x - other.0) / (at - other.0))
                    .product::<f64>()
            };
            points.iter().map(|&(at, y)| y * basis(at)).sum()
        } else {
            let width = points[right].0 - points[right - 1].0;
            let part = |end: usize| {
                let nearness = 1.0 - (x - points[end].0).abs() / width;
                nearness * points[end].1
                    + (nearness.powi(3) - nearness) * self.bends[end] * width.powi(2) / 6.0
            };
            part(right - 1) + part(right)
        };
        if y.is_nan() { 0.0 } else { y.clamp(0.0, 1.0) }
    }
}

/// Solves the tridiagonal system of a cubic spline that is straight at both ends.
fn natural_bends(points: &[(f64, f64)]) -> Vec<f64> {
    let (mut factors, mut bends) = (vec![0.0; points.len()], vec![0.0; points.len()]);
    for (index, [before, here, after]) in (1..).zip(points.array_windows()) {
        let (left, right) = (here.0 - before.0, after.0 - here.0);
        let turn = 6.0 * ((after.1 - here.1) / right - (here.1 - before.1) / left);
        let pivot = 2.0 * (left + right) - left * factors[index - 1];
        (factors[index], bends[index]) = (right / pivot, (turn - left * bends[index - 1]) / pivot);
    }
    for index in (1..points.len() - 1).rev() {
        bends[index] -= factors[index] * bends[index + 1];
    }
    bends
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_interpolation_bends_in_its_own_way() {
        let at = |x| {
            [Interpolation::Linear, Interpolation::Lagrange, Interpolation::Spline]
                .map(|way| Curve::new(vec![(2.0, 0.0), (0.0, 0.0), (1.0, 1.0)], way).unwrap().degree(x))
        };
        assert_eq!([at(0.5), at(1.0), at(9.0)], [[0.5, 0.75, 0.6875], [1.0; 3], [0.0; 3]]);
    }
}
