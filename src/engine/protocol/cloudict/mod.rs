//! The protocol of the Connect6 engine Cloudict, and of the ConnectMore GUI. An engine is told each turn
//! of the game so far, and then asked for the next. It has a depth, and no other limit.

mod client;
mod server;

pub use client::Client;
pub use server::serve;
