//! What can be wrong with a file of games or positions.

use std::error::Error;
use std::sync::Arc;

use super::TreeLimit;
use crate::text::quoted;

/// A problem in a file, and where it is.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct ReadError {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub problem: Problem,
}

/// A game's own reason for refusing a move or a position.
type Cause = Arc<dyn Error + Send + Sync>;

/// What is wrong.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Problem {
    #[error("move {ply}, {}, is illegal: {cause}", quoted(.text))]
    IllegalMove { ply: usize, text: String, cause: Cause },
    #[error("bad position: {0}")]
    BadPosition(Cause),
    #[error("{name} has the bad value {}: {cause}", quoted(.value))]
    BadValue { name: String, value: String, cause: String },
    #[error("{0}")]
    Syntax(String),
    #[error(transparent)]
    TooLarge(#[from] TreeLimit),
    #[error("found no game or position: no tag, and nothing written like a move or a position")]
    Empty,
}

impl Problem {
    pub(crate) fn illegal_move(ply: usize, text: &str, cause: impl Error + Send + Sync + 'static) -> Problem {
        Problem::IllegalMove { ply, text: text.to_owned(), cause: Arc::new(cause) }
    }

    pub(crate) fn bad_position(cause: impl Error + Send + Sync + 'static) -> Problem {
        Problem::BadPosition(Arc::new(cause))
    }

    pub(crate) fn bad_value(name: &str, value: &str, cause: impl ToString) -> Problem {
        Problem::BadValue { name: name.to_owned(), value: value.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Problem {
        Problem::Syntax(message.into())
    }

    pub(crate) fn at(self, line: usize) -> ReadError {
        ReadError { line, problem: self }
    }
}
