//! x
pub mod fuzzy;
pub mod game;
mod players;
pub mod record;
pub mod search;
mod text;
