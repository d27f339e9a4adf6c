//! NoGo: stones are placed as in Go, but none may capture or be left without a liberty. Who cannot move loses.
//!
//! A point that a side cannot play stays closed to it for good, so the game is a race for points of one's own.
//!
//! ```
//! use plyscope::game::nogo::{NoGo, Size, WHITE};
//! use plyscope::game::{Game, Notation};
//!
//! let position = NoGo::parse_position("1b1/b2/3 w", &Size::default()).unwrap();
//! assert_eq!(position.playable(WHITE).len(), 6);
//! assert!(position.parse_move("a3").is_err() && position.outcome().is_none());
//! ```

mod concepts;
mod evaluation;
mod notation;
mod points;
mod position;
mod regions;
mod size;

pub(crate) use concepts::{CONCEPTS, concepts};
pub use evaluation::PointCounter;
pub use notation::{MoveError, PositionError};
pub use points::{Point, Points};
pub use position::NoGo;
pub(crate) use regions::mirrored_key;
pub use size::Size;

use super::Side;

/// The side that starts.
pub const BLACK: Side = Side::First;
/// The other side.
pub const WHITE: Side = Side::Second;
