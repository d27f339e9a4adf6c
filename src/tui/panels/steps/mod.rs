//! The panels of the Steps view.

pub mod board;
pub mod code;
pub mod diagram;
pub mod findings;
pub mod lesson;
pub mod outline;
pub mod story;
pub mod window;
