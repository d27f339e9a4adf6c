//! Range checks for the numbers in a settings file, made while its line is still known.

use serde::de::{Deserialize, Deserializer, Error};

/// A finite number above 0.
pub fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if number.is_finite() && number > 0.0 {
        Ok(number)
    } else {
        Err(D::Error::custom(format!("{number} must be above 0")))
    }
}

/// A whole number from `LEAST` to `MOST`.
pub fn within<'de, D: Deserializer<'de>, const LEAST: u32, const MOST: u32>(
    deserializer: D,
) -> Result<u32, D::Error> {
    let number = i64::deserialize(deserializer)?;
    match number.clamp(LEAST.into(), MOST.into()) {
        nearest if nearest == number => Ok(number as u32),
        nearest => Err(D::Error::custom(format!(
            "{number} is outside {LEAST} to {MOST}; the nearest valid value is {nearest}"
        ))),
    }
}

/// Reads a number from 0 to 1,000.
pub fn weight<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    const MOST: f64 = 1_000.0;
    let number = f64::deserialize(input)?;
    if (0.0..=MOST).contains(&number) {
        Ok(number)
    } else {
        Err(D::Error::custom(format!("expected a number from 0 to {MOST}, not {number}")))
    }
}
