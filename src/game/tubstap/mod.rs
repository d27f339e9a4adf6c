//! TUBSTAP: a war game on a grid, in which every unit of a side acts once a turn, in any order.
//!
//! A move is one unit's [`Action`], so a turn is many moves. The rules are the platform's `rule_set_version_0100`.
//!
//! ```
//! use plyscope::game::tubstap::Tubstap;
//! use plyscope::game::{Game, NoRules, Notation};
//!
//! let position = Tubstap::parse_position("3x1:ppp 1,1:P10 3,1:P10 r 0/9 0", &NoRules).unwrap();
//! let attack = position.parse_move("1,1-2,1x3,1").unwrap();
//! let clash = position.clash(attack).unwrap();
//! assert_eq!((clash.damage, clash.counter), (5, 3));
//! assert_eq!(position.play(attack).position_text(), "3x1:ppp 2,1:P7 3,1:P5 b 1/9 0");
//! ```

mod action;
mod army;
mod cells;
mod evaluation;
mod field;
mod map;
mod notation;
mod position;
mod tactics;
mod terrain;
mod unit;

pub use action::Action;
pub use cells::Cell;
pub use evaluation::{HitPoints, Weights};
pub use map::{Limit, Map};
pub use notation::{MoveError, PositionError};
pub use position::Tubstap;
pub use terrain::Terrain;
pub use unit::{Clash, Fighter, Kind, Unit};

use super::Side;

/// The side that starts.
pub const RED: Side = Side::First;
/// The other side.
pub const BLUE: Side = Side::Second;
