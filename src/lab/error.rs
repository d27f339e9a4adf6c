//! Why work in the lab cannot go on.

use std::io;
use std::path::{Path, PathBuf};

use crate::engine::{EngineError, Fault, SpecError};
use crate::game::SealError;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("cannot use {}: {cause}", .path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{} is damaged: {cause}", .path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("{} was written by a newer plyscope, in format {found}; this one reads format {known}", .path.display())]
    Newer { path: PathBuf, found: u64, known: u32 },
    #[error("cannot use {}: {cause}", .path.display())]
    Refused { path: PathBuf, cause: SealError },
    #[error("{} is in use by another plyscope", .0.display())]
    Busy(PathBuf),
    #[error("{} holds other work: {difference}; {remedy}", .path.display())]
    Different { path: PathBuf, difference: String, remedy: &'static str },
    #[error("{0}")]
    Unfit(String),
    #[error("stopped before the end; the same command goes on from here")]
    Interrupted,
    #[error("stopped before the end")]
    Stopped,
}

impl LabError {
    pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> LabError {
        move |cause| LabError::Io { path: path.to_owned(), cause }
    }
}
