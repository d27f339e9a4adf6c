//! Following work in the lab as it goes on.

use std::ops::ControlFlow;

use super::{Findings, Sight};

/// How far the work has come.
pub enum Moment<'a> {
    /// A match, under its title.
    Match(&'a str, Sight<'a>),
    /// Work that has no games to show.
    Counted { done: usize, total: usize, unit: &'static str },
    /// What has been found so far.
    Interim(&'a Findings),
}

/// Is shown each moment, and may stop the work.
pub type Watcher<'a> = &'a mut dyn FnMut(Moment) -> ControlFlow<()>;
