//! An engine spec such as `alphabeta,depth=5,table=on`, and the engine that it describes, built in or outside.

mod book;
mod builtin;
mod columns;
mod command;
mod controls;
mod kind;
mod outside;
mod player;
mod protocol;
mod spec;
mod tablebase;

pub use book::BookChoice;
pub use builtin::{Engine, EngineError, PAPER_MODEL, Plan};
pub use columns::{Column, columns};
pub use controls::{Clocks, Controls, NodeClock, Share};
pub use kind::{Kind, Misfit};
pub use outside::{Direction, Fault, Outside, Traffic};
pub use player::{Halt, Player, Thought};
pub(crate) use protocol::{Divided, Interruption, PROTOCOLS, Protocol, usual_protocol};
pub use spec::{OPTION_PREFIX, Spec, SpecError, Width, check_settings};
pub use tablebase::Tablebase;
