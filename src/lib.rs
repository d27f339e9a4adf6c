#![doc = include_str!("../docs/library.md")]

pub mod fuzzy;
pub mod game;
pub mod record;
pub mod search;

mod any;
mod board;
mod book;
mod check;
mod cli;
mod dials;
mod engine;
mod games;
mod lab;
mod settings;
mod study;
mod sync;
mod text;
mod trace;
mod tui;
mod workbench;

pub use any::Definition;
pub use cli::Program;
#[doc(hidden)]
pub use cli::main;
