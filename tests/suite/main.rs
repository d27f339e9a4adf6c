//! The tests of the library and of the built program. They share one binary, which links once.

mod allocation;
mod book;
mod check;
mod chess;
mod commands;
mod conformance;
mod connect6;
mod endings;
mod explorer;
mod fuzz;
mod fuzzy;
mod homework;
mod lab;
mod live_depth;
mod matches;
mod mutation;
mod network;
mod nogo;
mod own_game;
mod parameters;
mod positions;
#[cfg(unix)]
mod protocols;
#[cfg(unix)]
mod real_engines;
mod real_files;
mod records;
mod rules;
mod search;
mod shared_data;
mod small_games;
mod stored;
mod study;
mod support;
#[cfg(unix)]
mod terminal;
mod tournaments;
mod traces;
mod trees;
mod tubstap;
mod tuning;
mod uct;
