//! How many nodes a depth is expected to take.

use serde::Deserialize;

/// A search to depth `d` with `b` moves at a node is expected to take `scale · b^(exponent · d)` nodes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cost {
    /// The overhead of shallow iterations, quiescence and inner nodes.
    #[serde(deserialize_with = "crate::text::positive")]
    pub scale: f64,
    /// 1 for minimax; 0.5 for alpha-beta with perfect ordering.
    #[serde(deserialize_with = "crate::text::positive")]
    pub exponent: f64,
}

impl Cost {
    /// The nodes expected.
    pub fn nodes(&self, branching: f64, depth: u32) -> f64 {
        self.scale * branching.max(1.0).powf(self.exponent * f64::from(depth))
    }
}
