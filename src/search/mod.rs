//! Minimax, alpha-beta, principal variation search, UCT, searches of whole turns, and the policies that choose their depth.
//!
//! There is one search. [`Options`] selects the algorithm and its enhancements, [`Limits`] says when it
//! stops, and an [`Observer`] is told each thing that it does. One thread and a depth or node limit give
//! the same nodes on any machine.
//!
//! To read it, start at `node.rs`; each [`Switch`] has a file or a function of its own.

mod aspiration;
mod correction;
mod crew;
mod decide;
pub mod depth;
mod dispatch;
mod endings;
mod exact;
mod history;
mod mapping;
mod memory;
mod meter;
mod narrow;
mod node;
mod observer;
mod options;
mod ordering;
mod pairs;
mod params;
mod playout;
mod proof;
mod pruning;
mod quiescence;
mod repetition;
mod report;
mod request;
mod root;
mod searcher;
mod singular;
mod solve;
mod static_eval;
mod statistics;
mod switch;
mod table;
mod threads;
mod turns;
mod uct;
mod variations;
mod window;
mod worked;

pub(crate) use decide::{Link, Outline, decide};
pub(crate) use endings::{MoveResult, move_results};
pub use observer::{Event, Leaf, Node, Observer, Progress, Pulse, Shortcut, Visit};
pub use options::{Algorithm, Limits, Options, Sampling, Trials};
pub use ordering::Priority;
pub(crate) use params::Params;
pub use report::{Candidate, Line, Report, Samples, Stop};
pub use request::{Request, search};
pub use solve::{Solution, solve};
pub use statistics::{Iteration, RootMove, Statistics, ideal_leaves};
pub use switch::Switch;
pub use table::{Entry, Table};
pub(crate) use uct::possibility;
pub use window::{Bound, Window};
pub(crate) use worked::{Account, Method, Remark, Task, Work};

/// The greatest depth that a search may be asked for.
pub const MAX_DEPTH: u32 = 60;
/// The longest line that a search follows, quiescence included.
pub const MAX_PLY: usize = 96;
