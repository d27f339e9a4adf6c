//! Game-tree search that can be watched.
//!
//! This is the library under the `plyscope` workbench. Each module uses only those listed before it:
//!
//! - [`game`]: what a game is, and the rules of Surakarta, Connect6, NoGo and TUBSTAP.
//! - [`fuzzy`]: fuzzy systems, read from FML.
//! - [`search`]: minimax, alpha-beta and PVS, their observers, and the depth policies.
//! - [`record`]: games with variations and comments, and their file formats.

pub mod fuzzy;
pub mod game;
pub mod record;
pub mod search;

mod cli;
mod engine;
mod lab;
mod players;
mod settings;
mod study;
mod text;
mod trace;
mod tui;
mod workbench;

#[doc(hidden)]
pub use cli::main;
