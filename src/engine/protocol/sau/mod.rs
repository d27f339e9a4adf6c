//! The protocol of the SAU Game Platform, used in Chinese contests. It has no positions and no limits: an
//! engine is told its colour, and then the other side's moves.

mod client;
mod server;

pub use client::Client;
pub use server::serve;
