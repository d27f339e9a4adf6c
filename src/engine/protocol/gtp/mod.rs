//! The Go Text Protocol, version 2. Black is the first side.

mod client;
mod clock;
mod server;

pub use client::Client;
pub use server::serve;
