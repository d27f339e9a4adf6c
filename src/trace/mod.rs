//! A search as a stream of steps that can be replayed, followed, explained and exported.
//!
//! Nothing here searches. A [`Source`] runs the real search, or reads another engine's trace, and a
//! [`Tracker`] folds the steps into the state at any one of them. Searches are repeatable, so going back
//! means replaying.

mod ahead;
mod comparison;
mod diagram;
mod export;
mod file;
mod frame;
mod goal;
mod header;
pub mod jsonl;
mod lines;
mod listing;
mod narration;
mod quiz;
mod reader;
mod source;
mod step;
mod stream;
mod subtrees;
mod summary;
mod terms;
mod tour;
mod tracker;
mod values;
mod voice;
mod why;
pub mod words;
mod zstd;

pub use comparison::{Comparison, compare};
pub use diagram::{Diagram, glyph_of};
pub use export::{Caps, Format, export};
pub use file::TraceError;
pub use frame::{Child, Frame, Value};
pub use goal::{Breakpoint, Goal};
pub use header::Header;
pub use listing::listing;
pub use narration::sentence;
pub use quiz::Question;
pub use source::{Flow, Source};
pub use step::{Label, Step};
pub use stream::{Piped, TraceFile, looks_like_trace};
pub use summary::Summary;
pub use terms::{Movers, Name, Terms, is_mate, name};
pub use tour::Tour;
pub use tracker::Tracker;
pub use values::{Points, Text, board_text};
pub use voice::{Reading, Voice};
pub use why::WhyNot;
