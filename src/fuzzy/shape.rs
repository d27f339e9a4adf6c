//! Membership functions.

/// The degree, from 0 to 1, to which each value belongs to a fuzzy set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Rises from the first point to the second, and falls from the third to the fourth. Triangles,
    /// rectangles, singletons and straight slopes are all special cases.
    Trapezoid([f64; 4]),
    /// A bell, held at 1 outside the range `bell`.
    Gaussian { centre: f64, width: f64, bell: [f64; 2] },
}

impl Shape {
    pub fn degree(self, x: f64) -> f64 {
        match self {
            Shape::Trapezoid([left_foot, left_top, right_top, right_foot]) => {
                if x < left_top {
                    ((x - left_foot) / (left_top - left_foot)).max(0.0)
                } else if x > right_top {
                    ((right_foot - x) / (right_foot - right_top)).max(0.0)
                } else {
                    1.0
                }
            }
            Shape::Gaussian { bell: [from, to], .. } if x < from || x > to => 1.0,
            Shape::Gaussian { centre, width, .. } => (-((x - centre) / width).powi(2) / 2.0).exp(),
        }
    }

    pub fn is_valid(self) -> bool {
        match self {
            Shape::Trapezoid(points) => points.is_sorted(),
            Shape::Gaussian { width, .. } => width > 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upright_and_endless_sides_are_well_defined() {
        let upright = Shape::Trapezoid([1.0, 1.0, 1.0, 3.0]);
        assert_eq!([0.5, 1.0, 2.0, 4.0].map(|x| upright.degree(x)), [0.0, 1.0, 0.5, 0.0]);
        let falling = Shape::Trapezoid([f64::NEG_INFINITY, f64::NEG_INFINITY, 0.0, 4.0]);
        assert_eq!([-1e9, 1.0].map(|x| falling.degree(x)), [1.0, 0.75]);
    }
}
