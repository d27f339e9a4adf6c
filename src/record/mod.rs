//! Games with variations and comments, and the file formats that hold them.
//!
//! ```
//! use plyscope::game::surakarta::{Rules, Surakarta};
//! use plyscope::record::{self, Collection};
//!
//! let file: Collection<Surakarta> = record::read("1. b2-b3 {solid} (1. c2-c3) e5-e4 *", None, &Rules::default())?;
//! let game = &file.entries[0].record;
//! assert_eq!(game.history(game.line_end(record::ROOT)).moves().len(), 2);
//! assert!(record::write_pgn(game).contains("(1. c2-c3)"));
//! # Ok::<(), record::ReadError>(())
//! ```

mod annotation;
pub(crate) mod contest;
pub(crate) mod date;
mod epd;
mod error;
pub(crate) mod format;
pub(crate) mod pgn;
pub(crate) mod scan;
pub(crate) mod sgf;
pub(crate) mod tree;
mod writing;

pub use annotation::Annotation;
pub(crate) use annotation::{MARK_SIGNS, eval_command};
pub(crate) use epd::BEST_MOVES;
pub use epd::write_epd;
pub use error::{Problem, ReadError};
pub use format::{Collection, Entry, Format, Recorded, formats, read};
pub(crate) use format::{choose_format, with_common_formats};
pub use pgn::write_pgn;
pub(crate) use pgn::{NAME as PGN, TagError, Viewpoint, bare_moves, edit_tag, game_tag};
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
