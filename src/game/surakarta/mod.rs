//! Surakarta: twelve pieces a side on 6×6 points, capturing round the loops at the corners.
//!
//! ```
//! use plyscope::game::surakarta::{Rules, Surakarta};
//! use plyscope::game::{Game, Notation, perft};
//!
//! let position = Surakarta::parse_position("6/6/6/6/w5/1b4 w", &Rules::default())?;
//! let capture = position.parse_move("a2xb1")?;
//! assert!(position.play(capture).outcome().is_some());
//! assert_eq!(perft(&Surakarta::default(), 3), 5_382);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod circuit;
mod evaluation;
mod exchange;
mod moves;
pub(crate) mod network;
mod notation;
mod phase;
mod position;
mod route;
mod rules;
mod square;
mod symmetry;
mod zobrist;

pub use bitboard::Bitboard;
pub use circuit::Circuit;
pub use evaluation::{HandMade, PhaseWeights, Placement};
pub use moves::Move;
pub use network::{Accumulator, Network};
pub use notation::{MoveError, PositionError};
pub use phase::Phase;
pub use position::{Setup, Surakarta};
pub use route::{Leg, Route};
pub use rules::{Rules, Stalled};
pub use square::Square;
pub(crate) use symmetry::Symmetry;

use super::Side;

/// The side that starts on ranks 1 and 2.
pub const WHITE: Side = Side::First;
/// The side that starts on ranks 5 and 6.
pub const BLACK: Side = Side::Second;
/// The pieces that each side starts with.
pub const PIECES: u32 = 12;
/// What a piece is worth in a [`Score`](super::Score).
pub const PIECE_POINTS: i32 = 100;
