//! Games with variations and comments, and the file formats that hold them.

mod annotation;
pub(crate) mod contest;
pub(crate) mod date;
mod epd;
mod error;
pub(crate) mod format;
pub(crate) mod pgn;
mod reading;
pub(crate) mod scan;
pub(crate) mod sgf;
pub(crate) mod tree;
mod writing;

pub use annotation::Annotation;
pub(crate) use annotation::{MARK_SIGNS, eval_command};
pub use epd::write_epd;
pub(crate) use epd::{AVOIDED_MOVES, BEST_MOVES};
pub use error::{Problem, ReadError};
pub use format::{Entry, Format, Recorded};
pub use pgn::write_pgn;
pub(crate) use pgn::{NAME as PGN, TagError, Viewpoint, bare_moves, edit_tag, game_tag};
pub use reading::{Collection, formats, read};
pub(crate) use reading::{choose_format, with_common_formats};
pub(crate) use sgf::is_sgf;
pub use tree::{NodeId, ROOT, Record, TreeLimit};
pub(crate) use writing::write_each;
pub use writing::{Loss, WriteError, Written, write};

/// The tag that says how a game ended.
pub(crate) const TERMINATION: &str = "Termination";

/// The tag with a result in its source's own words, where those say more than who won.
pub(crate) const OUTCOME: &str = "Outcome";

/// The largest file of games or positions that is read, in MiB.
pub const LARGEST_FILE_MIB: u64 = 128;
