//! The names of the depth policies.

use serde::Deserialize;

/// A way to choose the depth of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Policy {
    /// Always the base depth.
    Fixed,
    /// The base depth until the first capture, then rising with the move number.
    Linear,
    /// The base depth plus what a fuzzy system makes of military strength and phase, within the budget.
    Fuzzy,
    /// No depth is chosen: the search deepens until a limit stops it.
    None,
}

impl Policy {
    /// Every policy.
    pub const ALL: &[Policy] = &[Policy::Fixed, Policy::Linear, Policy::Fuzzy, Policy::None];
    /// The three that choose a depth.
    pub const COMPARED: [Policy; 3] = [Policy::Fixed, Policy::Linear, Policy::Fuzzy];

    /// Its name in an engine spec.
    pub fn name(self) -> &'static str {
        match self {
            Policy::Fixed => "fixed",
            Policy::Linear => "linear",
            Policy::Fuzzy => "fuzzy",
            Policy::None => "none",
        }
    }

    /// The next of [`Policy::COMPARED`], round and round.
    #[must_use]
    pub fn next(self) -> Policy {
        match self {
            Policy::Fixed => Policy::Linear,
            Policy::Linear => Policy::Fuzzy,
            Policy::Fuzzy | Policy::None => Policy::Fixed,
        }
    }
}
