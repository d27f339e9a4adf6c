#![doc = include_str!("../docs/library.md")]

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
