//! The `book` key of a spec.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::any::AnyGame;
use crate::book::{Book, BookError};

/// Which opening book an engine plays from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BookChoice {
    Off,
    /// The game's own, if it has one.
    Shipped,
    At(PathBuf),
}

impl BookChoice {
    pub(super) fn read(value: &str) -> BookChoice {
        match &*value.to_ascii_lowercase() {
            "off" => BookChoice::Off,
            "on" => BookChoice::Shipped,
            _ => BookChoice::At(value.into()),
        }
    }

    pub(super) fn open(&self, game: AnyGame) -> Result<Option<Arc<Book>>, BookError> {
        match self {
            BookChoice::Off => Ok(None),
            BookChoice::Shipped => Ok(Book::shipped(game)),
            BookChoice::At(path) => Book::read(path, &[game]).map(|book| Some(Arc::new(book))),
        }
    }
}

impl fmt::Display for BookChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BookChoice::Off => f.write_str("off"),
            BookChoice::Shipped => f.write_str("on"),
            BookChoice::At(path) => path.display().fmt(f),
        }
    }
}
