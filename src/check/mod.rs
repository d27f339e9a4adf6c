//! Finding faults in any engine: in the trace of its search, or by questioning it as it runs.

mod engine;
mod findings;
mod rule;
mod trace;

pub use engine::{compare_perft, question};
pub use findings::{Finding, Group, Place, Severity, Verdict};
pub use rule::Rule;
pub use trace::audit;
