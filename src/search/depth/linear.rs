//! The linear policy.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::Features;

/// The settings of the linear policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Linear {
    /// The depth starts to rise once this many pieces are gone: our reading of the paper's threshold.
    pub after_captures: u32,
    /// It is then one ply more for every so many moves of a side.
    pub moves_per_ply: NonZeroU32,
    /// But at most this many more.
    pub most_extra: u32,
}

impl Default for Linear {
    fn default() -> Self {
        Linear { after_captures: 1, moves_per_ply: const { NonZeroU32::new(8).unwrap() }, most_extra: 3 }
    }
}

impl Linear {
    /// The plies to add to the base depth.
    pub fn extra(&self, features: &Features) -> u32 {
        if features.taken < self.after_captures {
            return 0;
        }
        (features.move_number.get() / self.moves_per_ply).min(self.most_extra)
    }
}
