//! The values in a trace's lines, read as engines write them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// A score, as the engine has it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Points(pub i64);

impl Points {
    /// Anything larger counts as this.
    pub const INFINITY: i64 = 1_000_000_000_000_000;
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        deserializer
            .deserialize_any(Whole)
            .map(|points| Points(points.clamp(-Points::INFINITY, Points::INFINITY)))
    }
}

struct Whole;

impl Visitor<'_> for Whole {
    type Value = i64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a score; a score is a whole number, so scale it, and infinity is null")
    }

    fn visit_i64<E>(self, points: i64) -> Result<i64, E> {
        Ok(points)
    }

    fn visit_u64<E>(self, points: u64) -> Result<i64, E> {
        Ok(points.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, points: f64) -> Result<i64, E> {
        let refusal = || E::invalid_value(de::Unexpected::Float(points), &self);
        (points.fract() == 0.0).then_some(points as i64).ok_or_else(refusal)
    }
}

/// A name. One that is no string, such as a column's number, stands as it is written.
#[derive(Clone, Debug, Serialize)]
pub struct Text<'a>(pub Cow<'a, str>);

impl<'a> Text<'a> {
    pub fn of(value: &'a RawValue) -> Text<'a> {
        let json = value.get();
        Text(match json.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner.contains('\\') => serde_json::from_str(json).unwrap_or(inner.into()),
            inner => inner.unwrap_or(json).into(),
        })
    }

    /// None unless the value is an array.
    pub fn list(value: &'a RawValue) -> Option<Vec<Text<'a>>> {
        serde_json::from_str(value.get()).ok()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Text<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text<'a>, D::Error> {
        <&RawValue>::deserialize(deserializer).map(Text::of)
    }
}

impl<'a, T: Into<Cow<'a, str>>> From<T> for Text<'a> {
    fn from(text: T) -> Text<'a> {
        Text(text.into())
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

/// A board is one text with line ends, or a list of its rows.
pub fn board_text(value: &RawValue) -> String {
    let joined = |rows: Vec<Text>| rows.iter().map(Deref::deref).collect::<Vec<_>>().join("\n");
    Text::list(value).map_or_else(|| Text::of(value).to_string(), joined)
}
