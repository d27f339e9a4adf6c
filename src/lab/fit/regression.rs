//! Multiple linear regression by singular value decomposition.

use nalgebra::{DMatrix, DVector};

/// Directions this much weaker than the strongest count as exactly dependent.
const NEGLIGIBLE: f64 = 1e-12;

/// A row for each observation.
pub type Design = DMatrix<f64>;
pub type Column = DVector<f64>;

pub fn design(rows: impl IntoIterator<Item = Vec<f64>>) -> Design {
    let rows: Vec<Vec<f64>> = rows.into_iter().collect();
    Design::from_fn(rows.len(), rows.first().map_or(0, Vec::len), |row, column| rows[row][column])
}

/// A design, decomposed once to be solved for many targets.
pub struct Solver {
    inverse: DMatrix<f64>,
    weighted: DMatrix<f64>,
}

impl Solver {
    /// Each row counts by its weight, and each coefficient's square costs its penalty. Where columns depend
    /// on each other, the solution is the one of least norm.
    pub fn new(design: &Design, weights: &Column, penalties: &Column) -> Solver {
        let mut weighted = design.transpose();
        weighted.column_iter_mut().zip(weights).for_each(|(mut row, &weight)| row *= weight);
        let svd = (&weighted * design + DMatrix::from_diagonal(penalties)).svd(true, true);
        let threshold = NEGLIGIBLE * svd.singular_values.max();
        Solver {
            inverse: svd.pseudo_inverse(threshold).expect("both singular bases were computed"),
            weighted,
        }
    }

    pub fn solve(&self, target: &Column) -> Column {
        &self.inverse * (&self.weighted * target)
    }
}

/// The share of the target's variance that the fitted values explain, over the rows with a weight.
pub fn r_squared(target: &Column, fitted: &Column, weights: &Column) -> f64 {
    let mean = target.dot(weights) / weights.sum();
    let squares = |differences: Column| differences.component_mul(&differences).dot(weights);
    1.0 - squares(target - fitted) / squares(target.add_scalar(-mean))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: &Column, expected: &[f64]) {
        assert!((found - Column::from_row_slice(expected)).amax() < 1e-6, "{found}");
    }

    /// The expected values are those of NumPy's `lstsq`.
    #[test]
    fn a_sum_among_the_columns_gives_the_solution_of_least_norm() {
        let counts = [(12.0, 12.0), (11.0, 9.0), (7.0, 8.0), (3.0, 6.0), (5.0, 2.0), (9.0, 1.0)];
        let rows = design(counts.map(|(own, enemy)| vec![own + enemy, own, enemy, 1.0]));
        let target = Column::from_row_slice(&[0.1, 2.3, -0.8, -3.4, 3.1, 500.0]);
        let weights = Column::from_row_slice(&[1.0, 1.0, 1.0, 1.0, 1.0, 0.0]);
        let coefficients = Solver::new(&rows, &weights, &Column::zeros(4)).solve(&target);
        assert_near(&coefficients, &[0.0119410, 1.0835299, -1.0715889, -0.2241839]);
        assert!((r_squared(&target, &(&rows * coefficients), &weights) - 0.9970998).abs() < 1e-6);
    }
}
