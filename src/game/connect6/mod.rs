//! Connect6: on 19×19 points, Black places one stone, and then each side two a turn. Six in a line win.
//!
//! A move is one stone. A *road* is six points in line; only one that holds a single colour can still win.
//!
//! ```
//! use plyscope::game::connect6::Connect6;
//! use plyscope::game::{Game, Notation};
//!
//! let start = Connect6::default();
//! let position = start.parse_line("j10 k11").unwrap().into_iter().fold(start, |now, stone| now.play(stone));
//! assert!(position.is_mid_turn() && position.count_moves() == 359);
//! ```

mod crossings;
mod evaluation;
pub(crate) mod network;
mod notation;
mod point;
mod position;
mod roads;
mod threats;
mod vacancy;
mod zone;

pub(crate) use crossings::Crossings;
pub(crate) use evaluation::certain_winner;
pub use evaluation::{RoadCounter, Weights};
pub use notation::{MoveError, PositionError};
pub use point::Point;
pub use position::Connect6;

use super::Side;

/// The side that places the first stone.
pub const BLACK: Side = Side::First;
/// The other side.
pub const WHITE: Side = Side::Second;
