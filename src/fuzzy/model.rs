//! Fitting a system to the inputs and outputs that a program has for it.

use super::{FmlError, System};
use crate::text::unknown;

/// Why an FML text is not the model that is asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It is no fuzzy system.
    #[error(transparent)]
    Fml(#[from] FmlError),
    /// It lacks an output.
    #[error("the model needs an output named \"{0}\"")]
    MissingOutput(&'static str),
    /// It asks for an input that the game does not give.
    #[error("{0}")]
    UnknownInput(String),
}

impl System {
    /// For each input, the place of its name among those on offer.
    pub(crate) fn inputs_among(&self, offered: &[&str]) -> Result<Vec<usize>, ModelError> {
        let place = |name: &str| {
            let place = offered.iter().position(|known| known.eq_ignore_ascii_case(name));
            place.ok_or_else(|| ModelError::UnknownInput(unknown("input", name, offered)))
        };
        self.inputs.iter().map(|input| place(&input.name)).collect()
    }

    pub(crate) fn output_named(&self, name: &'static str) -> Result<usize, ModelError> {
        let found = self.outputs.iter().position(|output| output.name.eq_ignore_ascii_case(name));
        found.ok_or(ModelError::MissingOutput(name))
    }
}
