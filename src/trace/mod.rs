//! A search as a stream of steps that can be replayed, followed, explained and exported.
//!
//! Nothing here searches. A [`Source`] runs the real search, or reads another engine's trace, and a
//! [`Tracker`] folds the steps into the state at any one of them. Searches are repeatable, so going back
//! means replaying.

mod divergence;
mod export;
mod file;
mod frame;
mod goal;
mod jsonl;
mod listing;
mod narration;
mod quiz;
mod reader;
mod source;
mod step;
mod tracker;
mod voice;
mod why;

pub use divergence::{Comparison, compare};
pub use export::{Caps, Format, export};
pub use file::{TraceError, game_of_trace, is_trace, looks_like_trace};
pub use frame::{Child, Frame, Value};
pub use goal::{Breakpoint, Goal};
pub use listing::listing;
pub use narration::sentence;
pub use quiz::Question;
pub use source::{Flow, Source};
pub use step::{Label, Step};
pub use tracker::Tracker;
pub use voice::{Reading, Voice};
pub use why::WhyNot;
