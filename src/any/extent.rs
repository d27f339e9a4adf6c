//! What there is to know of a game tree that is written out whole.

use std::sync::Arc;

use super::Position;
use crate::game::Legend;
use crate::search::Method;

#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub height: u32,
    pub nodes: usize,
    /// The characters of its longest value.
    pub widest: usize,
    /// What sets it apart, as in "a chance node"; and the methods that can search it, the usual one first.
    pub has: &'static str,
    pub methods: &'static [Method],
    /// None if its scores are its values.
    pub legend: Option<Arc<Legend>>,
    /// A sentence on how its text may have been misread.
    pub doubt: Option<String>,
}

impl Position {
    /// Refuses a position whose scores are no plain points, for what needs those.
    pub fn check_points(&self, what: &str) -> Result<(), String> {
        let has = match self.extent() {
            Some(extent) if !extent.methods.contains(&Method::Other) => extent.has,
            Some(Extent { legend: Some(_), .. }) => "fractions, infinities or large numbers",
            _ => return Ok(()),
        };
        Err(format!(
            "{what} needs plain scores, and this tree has {has}; `analyze` and the Steps view work it out"
        ))
    }
}
