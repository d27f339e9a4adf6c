//! x
pub mod game;
pub mod search;
