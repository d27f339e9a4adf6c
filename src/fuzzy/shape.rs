//! Membership functions.

use super::Term;
use super::curve::Curve;
use super::operators::{Hedge, Logic};

/// A shape that a few numbers describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Triangle,
    Trapezoid,
    Rectangle,
    Singleton,
    Falling,
    Rising,
    Bell,
    /// Half a bell, held at 1 on one side of its centre.
    FallingBell,
    RisingBell,
    S,
    Z,
    Pi,
}

/// The most numbers that a form takes.
pub(super) const PARAMETERS: usize = 4;

impl Form {
    /// With their elements in FML.
    pub const ALL: &[(&str, Form)] = &[
        ("triangularShape", Form::Triangle),
        ("trapezoidShape", Form::Trapezoid),
        ("rectangularShape", Form::Rectangle),
        ("singletonShape", Form::Singleton),
        ("leftLinearShape", Form::Falling),
        ("rightLinearShape", Form::Rising),
        ("gaussianShape", Form::Bell),
        ("leftGaussianShape", Form::FallingBell),
        ("rightGaussianShape", Form::RisingBell),
        ("sShape", Form::S),
        ("zShape", Form::Z),
        ("piShape", Form::Pi),
    ];

    pub fn parameters(self) -> usize {
        match self {
            Form::Singleton => 1,
            Form::Triangle => 3,
            Form::Trapezoid => 4,
            _ => 2,
        }
    }

    /// How many of its first parameters are places. A bell's second is its width.
    pub fn places(self) -> usize {
        if matches!(self, Form::Bell | Form::FallingBell | Form::RisingBell) { 1 } else { self.parameters() }
    }

    /// Real files have S and Z shapes whose ends are the wrong way round, and mean a step. A bell's width is
    /// squared, and evolved models have negative ones.
    pub fn accepts(self, parameters: [f64; PARAMETERS]) -> bool {
        let (places, widths) = parameters[..self.parameters()].split_at(self.places());
        matches!(self, Form::S | Form::Z) || places.is_sorted() && widths.iter().all(|&width| width != 0.0)
    }

    fn degree(self, [a, b, c, d]: [f64; PARAMETERS], x: f64) -> f64 {
        let rise = |foot: f64, top: f64| if x >= top { 1.0 } else { ((x - foot) / (top - foot)).max(0.0) };
        let fall = |top: f64, foot: f64| if x <= top { 1.0 } else { ((foot - x) / (foot - top)).max(0.0) };
        let s = |x: f64| match x {
            _ if x <= a => 0.0,
            _ if x >= b => 1.0,
            _ => Hedge::Intensify.apply((x - a) / (b - a)),
        };
        match self {
            Form::Triangle => rise(a, b).min(fall(b, c)),
            Form::Trapezoid => rise(a, b).min(fall(c, d)),
            Form::Rectangle => (a..=b).contains(&x).into(),
            Form::Singleton => (x == a).into(),
            Form::Falling => fall(a, b),
            Form::Rising => rise(a, b),
            Form::FallingBell if x < a => 1.0,
            Form::RisingBell if x > a => 1.0,
            Form::Bell | Form::FallingBell | Form::RisingBell => (-((x - a) / b).powi(2) / 2.0).exp(),
            Form::S => s(x),
            Form::Z => 1.0 - s(x),
            Form::Pi => s(b - (x - b).abs()),
        }
    }
}

/// The degree, from 0 to 1, to which each value belongs to a fuzzy set.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    /// Parameters that the form does not take are 0.
    Plain(Form, [f64; PARAMETERS]),
    Points(Curve),
    /// Of copies of other terms of the same variable.
    Circular(Box<Logic<Term>>),
}

impl Shape {
    pub fn degree(&self, x: f64) -> f64 {
        match self {
            Shape::Plain(form, parameters) => form.degree(*parameters, x),
            Shape::Points(curve) => curve.degree(x),
            Shape::Circular(logic) => logic.degree(&|term| term.degree(x)),
        }
    }

    /// The places outside which its degree is 0, if it has such.
    pub fn support(&self) -> Option<(f64, f64)> {
        match self {
            Shape::Plain(
                form @ (Form::Triangle | Form::Trapezoid | Form::Rectangle | Form::Singleton),
                parameters,
            ) => Some((parameters[0], parameters[form.parameters() - 1])),
            _ => None,
        }
    }

    /// Places between which lies all of it that changes.
    pub fn extent(&self) -> Vec<f64> {
        /// So many widths from its centre, a bell is as good as 0.
        const BELL_WIDTHS: f64 = 5.0;
        match *self {
            Shape::Plain(form, [centre, width, ..]) if form.places() < form.parameters() => {
                vec![centre - BELL_WIDTHS * width, centre + BELL_WIDTHS * width]
            }
            Shape::Plain(Form::Pi, [foot, peak, ..]) => vec![foot, 2.0 * peak - foot],
            _ => self.landmarks(),
        }
    }

    /// The places at which it has a corner or a peak.
    pub fn landmarks(&self) -> Vec<f64> {
        match self {
            Shape::Plain(form, parameters) => parameters[..form.places()].to_vec(),
            Shape::Points(curve) => curve.points.iter().map(|point| point.0).collect(),
            Shape::Circular(logic) => {
                logic.leaves().into_iter().flat_map(|term| term.shape.landmarks()).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn upright_sides_and_reversed_ends_are_well_defined() {
        let at = |form: Form, parameters| [0.5, 1.0, 2.0, 4.0].map(|x| form.degree(parameters, x));
        assert_eq!(at(Form::Triangle, [1.0, 1.0, 3.0, 0.0]), [0.0, 1.0, 0.5, 0.0]);
        assert_eq!(at(Form::S, [1.0, 0.0, 0.0, 0.0]), [0.0, 0.0, 1.0, 1.0]);
        assert_eq!(at(Form::Pi, [0.0, 2.0, 0.0, 0.0]), [0.125, 0.5, 1.0, 0.0]);
    }
}
