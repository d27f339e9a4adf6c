//! What can go wrong with an outside engine.

use std::time::Duration;

use crate::text::{figures, quoted};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("cannot start {}: {cause}", quoted(.program))]
    CannotStart { program: String, cause: String },
    #[error("{} failed its first handshake: {cause}{}", quoted(.program), .cause.remedy())]
    NoHandshake { program: String, cause: Box<Fault> },
    #[error("it ended ({status}){}", .last_words.as_ref().map_or(String::new(), |words| format!(" after saying {words}")))]
    Crashed { status: String, last_words: Option<String> },
    #[error("it sent no {awaited} within {}", figures::time(*.waited))]
    Silent { awaited: &'static str, waited: Duration },
    #[error("it flooded its output: {0}")]
    Flooded(String),
    #[error("it played the illegal move {}: {cause}", quoted(.text))]
    Illegal { text: String, cause: String },
    #[error("it chose among all moves, and not only those asked for")]
    Unrestricted,
    #[error("it refused a command: {}", quoted(.0))]
    Refused(String),
    #[error("it ended an endless search by itself")]
    Unbidden,
    #[error("it resigns")]
    Resigned,
    #[error("its clock ran out")]
    Flagged,
    #[error("its protocol cannot set up a position, and {0}")]
    OutOfReach(String),
    #[error("it has no option {0}, which this game needs")]
    Lacks(&'static str),
    #[error("it was stopped")]
    Cancelled,
}

impl Fault {
    /// For a first handshake.
    fn remedy(&self) -> &'static str {
        match self {
            Fault::Silent { .. } => "; are the game and the protocol right?",
            _ => "",
        }
    }
}
