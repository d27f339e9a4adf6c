//! The panels of the Steps view.

pub mod board;
pub mod code;
pub mod findings;
pub mod outline;
pub mod story;
pub mod window;
