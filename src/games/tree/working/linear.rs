//! A value that may depend on the unknown leaf.

use super::log::Worth;
use crate::game::Meaning;
use crate::game::tree::Number;

/// `constant + slope × unknown`
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Linear {
    pub constant: Number,
    pub slope: Number,
}

impl From<Number> for Linear {
    fn from(constant: Number) -> Linear {
        Linear { constant, slope: 0.into() }
    }
}

impl Linear {
    pub fn at(&self, unknown: &Number) -> Number {
        &self.constant + &(&self.slope * unknown)
    }

    pub fn is_finite(&self) -> bool {
        self.constant.finite().is_some()
    }

    /// This and `factor` times another.
    pub fn plus(&self, factor: &Number, other: &Linear) -> Linear {
        let constant = &self.constant + &(factor * &other.constant);
        if constant.finite().is_some() {
            Linear { constant, slope: &self.slope + &(factor * &other.slope) }
        } else {
            constant.into()
        }
    }

    pub fn times(&self, factor: &Number) -> Linear {
        Linear::from(Number::from(0)).plus(factor, self)
    }

    /// The value of the unknown at which it passes another.
    pub fn crossing(&self, other: &Linear) -> Option<Number> {
        let crosses = self.is_finite() && other.is_finite() && self.slope != other.slope;
        crosses.then(|| &(&other.constant - &self.constant) / &(&self.slope - &other.slope))
    }

    pub fn text(&self, unknown: &str) -> String {
        let factor = match self.slope.to_string().as_str() {
            "0" => return self.constant.to_string(),
            "1" => String::new(),
            "-1" => "-".to_owned(),
            slope if slope.contains('/') => format!("({slope})"),
            slope => slope.to_owned(),
        };
        match &self.constant {
            constant if constant.is_zero() => format!("{factor}{unknown}"),
            constant if constant.is_negative() => format!("{factor}{unknown}{constant}"),
            constant => format!("{factor}{unknown}+{constant}"),
        }
    }

    pub fn worth(&self, unknown: &str, sample: &Number) -> Worth {
        let (text, negated) = (self.text(unknown), self.times(&(-1).into()).text(unknown));
        let number = self.slope.is_zero().then(|| self.constant.to_f64());
        (vec![self.at(sample), self.slope.clone()], Meaning { text, negated, number })
    }
}
