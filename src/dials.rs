//! Named numbers that a user or a tuner can turn. Whatever has some shows each to [`Dials`], which lists it and may set it.

use std::ops::RangeInclusive;

use crate::text::unknown;

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub value: f64,
    pub min: f64,
    pub max: f64,
    /// A change that is large enough to be felt.
    pub step: f64,
    pub is_whole: bool,
    pub description: String,
    /// What the engine needs for it to matter, if it lacks that.
    pub needs: Option<String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum DialError {
    #[error("{0}")]
    Unknown(String),
    #[error("{name} must be a {} from {min} to {max}, not {value}", if *.is_whole { "whole number" } else { "number" })]
    OutOfRange { name: String, value: f64, min: f64, max: f64, is_whole: bool },
}

impl Parameter {
    pub fn check(&self, value: f64) -> Result<(), DialError> {
        let Parameter { ref name, min, max, is_whole, .. } = *self;
        let fits = (min..=max).contains(&value) && (!is_whole || value.fract() == 0.0);
        fits.then_some(()).ok_or_else(|| DialError::OutOfRange {
            name: name.clone(),
            value,
            min,
            max,
            is_whole,
        })
    }
}

pub fn named<'a>(parameters: &'a [Parameter], name: &str) -> Result<&'a Parameter, DialError> {
    parameters.iter().find(|parameter| parameter.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let message =
            unknown("parameter", name, &parameters.iter().map(|each| each.name.as_str()).collect::<Vec<_>>());
        DialError::Unknown(format!(
            "{} `plyscope params` lists them",
            message.split(" Choices").next().unwrap_or_default()
        ))
    })
}

pub trait Number: Copy {
    const IS_WHOLE: bool;
    fn value(self) -> f64;
    fn of(value: f64) -> Self;
}

macro_rules! numbers {
    ($is_whole:literal: $($kind:ty)*) => {$(
        impl Number for $kind {
            const IS_WHOLE: bool = $is_whole;
            // By way of its text, so that an `f32` of 0.001 stays 0.001.
            fn value(self) -> f64 { self.to_string().parse().unwrap_or_default() }
            fn of(value: f64) -> Self { value as $kind }
        }
    )*};
}
numbers!(true: u8 i16 u16 i32 u32);
numbers!(false: f32 f64);

impl Number for std::num::NonZeroU16 {
    const IS_WHOLE: bool = true;

    fn value(self) -> f64 {
        self.get().into()
    }

    fn of(value: f64) -> Self {
        Self::new(value as u16).unwrap_or(Self::MIN)
    }
}

#[derive(Default)]
pub struct Dials<'a> {
    wanted: &'a [(String, f64)],
    pub listed: Vec<Parameter>,
    /// That of the dials that are shown next.
    pub needs: Option<String>,
}

impl<'a> Dials<'a> {
    pub fn setting(wanted: &'a [(String, f64)]) -> Self {
        Dials { wanted, ..Dials::default() }
    }

    /// Whether any of the values to set has a name that starts so.
    pub fn wants(&self, prefix: &str) -> bool {
        self.wanted.iter().any(|(name, _)| name.starts_with(prefix))
    }

    /// A value from the settings or a model may lie outside the range, which then stretches to hold it.
    pub fn show<T: Number>(
        &mut self,
        number: &mut T,
        name: &str,
        range: RangeInclusive<T>,
        step: T,
        description: &str,
    ) {
        let value = number.value();
        let (min, max) = (range.start().value().min(value), range.end().value().max(value));
        *number = T::of(self.turn(Parameter {
            name: name.to_owned(),
            value,
            min,
            max,
            step: step.value(),
            is_whole: T::IS_WHOLE,
            description: description.to_owned(),
            needs: self.needs.clone(),
        }));
    }

    fn turn(&mut self, mut parameter: Parameter) -> f64 {
        let wanted = self
            .wanted
            .iter()
            .find(|(name, value)| *name == parameter.name && parameter.check(*value).is_ok());
        parameter.value = wanted.map_or(parameter.value, |&(_, value)| value);
        self.listed.push_mut(parameter).value
    }

    /// Fails if a value has found no dial, or does not fit its own.
    pub fn finish(self) -> Result<Vec<Parameter>, DialError> {
        self.wanted.iter().try_for_each(|(name, value)| named(&self.listed, name)?.check(*value))?;
        Ok(self.listed)
    }
}
