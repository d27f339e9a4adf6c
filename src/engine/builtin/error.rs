//! Why a spec gives no engine.

use std::path::PathBuf;

use crate::any::KitError;
use crate::book::BookError;
use crate::dials::DialError;
use crate::engine::{Misfit, SpecError};
use crate::fuzzy::ModelError;
use crate::text::{FileError, quoted};

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Dial(#[from] DialError),
    #[error("cannot read the model {}: {cause}", .path.display())]
    Unreadable { path: PathBuf, cause: FileError },
    #[error("{}: {cause}", .path.display())]
    BadModel { path: PathBuf, cause: ModelError },
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error(transparent)]
    Kit(#[from] KitError),
    #[error(transparent)]
    Book(#[from] BookError),
    #[error("the game {0} does not rank its moves; leave out width and shrink")]
    NoWidth(&'static str),
    #[error("the game {1} has no engine {0}; try full or uct")]
    NotPlayed(&'static str, &'static str),
    #[error("there is no room for {0} MiB; set a smaller hash")]
    NoMemory(usize),
    #[error("an external engine needs a command, as in external,protocol=ugi,cmd=./engine")]
    NoCommand,
    #[error("there is no program {} that can be run; it must be executable, be on the PATH or have a path such as ./NAME, and cmd must be the last key", quoted(.0))]
    NoProgram(String),
    #[error("the protocol {0} has no way to write the moves of {1}; use ugi, or name its game with --game")]
    NoDialect(&'static str, &'static str),
    #[error("an external engine's search cannot be looked into; choose a built-in one")]
    Opaque,
    #[error("a review needs scores, and the protocol {0} has none")]
    Unscored(&'static str),
}
