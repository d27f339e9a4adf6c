//! Exact numbers: fractions of any size, and the two infinities.

use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::game::Meaning;

/// The digits of a number as it is typed. The work of a sum grows with the square of them.
pub(crate) const MOST_DIGITS: usize = 12;
/// A longer exact text is shown rounded.
const LONGEST_SHOWN: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Number {
    MinusInfinity,
    Finite(Arc<BigRational>),
    Infinity,
}

impl From<BigRational> for Number {
    fn from(ratio: BigRational) -> Number {
        Number::Finite(ratio.into())
    }
}

impl From<i64> for Number {
    fn from(whole: i64) -> Number {
        BigRational::from_integer(whole.into()).into()
    }
}

impl Number {
    /// Reads `3`, `3.5`, `.5`, `1/2` or `inf`, with no sign.
    pub fn parse(text: &str) -> Option<Number> {
        if ["inf", "infinity", "∞"].iter().any(|word| word.eq_ignore_ascii_case(text)) {
            return Some(Number::Infinity);
        }
        let decimal = |text: &str| {
            let (whole, places) = text.split_once('.').unwrap_or((text, ""));
            let digits = Some([whole, places].concat()).filter(|digits| digits.len() <= MOST_DIGITS)?;
            Some(BigRational::new(digits.parse::<u64>().ok()?.into(), 10_u64.pow(places.len() as u32).into()))
        };
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        Some((decimal(above)? / decimal(below).filter(|below| !below.is_zero())?).into())
    }

    pub fn finite(&self) -> Option<&BigRational> {
        if let Number::Finite(ratio) = self { Some(ratio) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        self.finite().is_some_and(Zero::is_zero)
    }

    pub fn is_negative(&self) -> bool {
        self.finite().map_or(*self == Number::MinusInfinity, Signed::is_negative)
    }

    pub fn abs(&self) -> Number {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn whole(&self) -> Option<i32> {
        self.finite().filter(|ratio| ratio.is_integer())?.numer().to_i32()
    }

    pub fn to_f64(&self) -> f64 {
        let infinity = if self.is_negative() { f64::NEG_INFINITY } else { f64::INFINITY };
        self.finite().and_then(ToPrimitive::to_f64).unwrap_or(infinity)
    }

    /// A text that reads back as it: a decimal if there is a short one, and else a fraction.
    pub fn exact(&self) -> String {
        let sign = if self.is_negative() { "-" } else { "" };
        let Some(size) = self.finite().map(Signed::abs) else { return format!("{sign}inf") };
        let decimal = |places: usize| {
            let scaled = &size * BigRational::from_integer(10_u64.pow(places as u32).into());
            let digits = Some(format!("{:0>1$}", scaled.numer().to_string(), places + 1))
                .filter(|digits| scaled.is_integer() && digits.len() <= MOST_DIGITS)?;
            let (whole, rest) = digits.split_at(digits.len() - places);
            Some(format!("{whole}.{rest}"))
        };
        let text = (1..MOST_DIGITS).take_while(|_| !size.is_integer()).find_map(decimal);
        format!("{sign}{}", text.unwrap_or_else(|| size.to_string()))
    }

    pub fn meaning(&self) -> Meaning {
        Meaning { text: self.to_string(), negated: (-self).to_string(), number: Some(self.to_f64()) }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.exact()) {
            (Number::MinusInfinity, _) => f.write_str("-∞"),
            (Number::Infinity, _) => f.write_str("+∞"),
            (_, exact) if exact.len() <= LONGEST_SHOWN => f.write_str(&exact),
            _ => write!(f, "≈{:.4}", self.to_f64()),
        }
    }
}

impl Neg for &Number {
    type Output = Number;

    fn neg(self) -> Number {
        match self {
            Number::MinusInfinity => Number::Infinity,
            Number::Finite(ratio) => (-&**ratio).into(),
            Number::Infinity => Number::MinusInfinity,
        }
    }
}

/// No tree that is accepted adds opposite infinities.
impl Add for &Number {
    type Output = Number;

    fn add(self, other: &Number) -> Number {
        match (self.finite(), other.finite()) {
            (Some(own), Some(others)) => (own + others).into(),
            (None, _) => self.clone(),
            (_, None) => other.clone(),
        }
    }
}

impl Sub for &Number {
    type Output = Number;

    fn sub(self, other: &Number) -> Number {
        self + &-other
    }
}

/// What never happens adds nothing, even if it is infinite.
impl Mul for &Number {
    type Output = Number;

    fn mul(self, other: &Number) -> Number {
        match self.finite().zip(other.finite()) {
            Some((own, others)) => (own * others).into(),
            None if self.is_zero() || other.is_zero() => 0.into(),
            None if self.is_negative() == other.is_negative() => Number::Infinity,
            None => Number::MinusInfinity,
        }
    }
}

/// The divisor must not be 0.
impl Div for &Number {
    type Output = Number;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "it multiplies by the reciprocal")]
    fn div(self, other: &Number) -> Number {
        self * &other.finite().map_or(0.into(), |ratio| ratio.recip().into())
    }
}
