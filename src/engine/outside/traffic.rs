//! The lines that pass between us and outside engines, kept for the screen and in a log.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::text::printable;

const KEPT_LINES: usize = 500;
const LARGEST_ROLLING_MIB: u64 = 16;
/// The rest of a longer line is left out.
const LONGEST_LINE_CHARS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Sent,
    Received,
    /// The engine's standard error.
    Complained,
    /// Our own remark, such as the reason for a forfeit.
    Noted,
}

impl Direction {
    pub fn sign(self) -> char {
        match self {
            Direction::Sent => '>',
            Direction::Received => '<',
            Direction::Complained => '!',
            Direction::Noted => '#',
        }
    }
}

struct Book {
    recent: VecDeque<(Direction, String)>,
    /// Opened by the first line, so that built-in engines leave no empty log.
    file: Option<io::Result<File>>,
}

/// A handle on one log. Its copies write to the same file, each under its own label.
#[derive(Clone)]
pub struct Traffic {
    book: Arc<Mutex<Book>>,
    path: PathBuf,
    began: Instant,
    label: String,
}

impl Traffic {
    /// Adds to the log at `path`.
    pub fn logged_to(path: PathBuf) -> Traffic {
        let book = Arc::new(Mutex::new(Book { recent: VecDeque::new(), file: None }));
        Traffic { book, path, began: Instant::now(), label: String::new() }
    }

    /// The same for a log that nobody tidies: it starts over once it has grown large.
    pub fn rolling(path: PathBuf) -> Traffic {
        if fs::metadata(&path).is_ok_and(|about| about.len() > LARGEST_ROLLING_MIB << 20) {
            let _ = fs::remove_file(&path);
        }
        Traffic::logged_to(path)
    }

    pub fn labelled(&self, label: &str) -> Traffic {
        Traffic { label: format!("{label} "), ..self.clone() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The latest lines, oldest first.
    pub fn recent(&self) -> Vec<(Direction, String)> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner).recent.iter().cloned().collect()
    }

    pub fn record(&self, direction: Direction, line: &str) {
        let line = printable(&line.chars().take(LONGEST_LINE_CHARS).collect::<String>()).replace('\n', " ");
        let mut book = self.book.lock().unwrap_or_else(PoisonError::into_inner);
        if let Ok(file) = book.file.get_or_insert_with(|| self.open()) {
            let seconds = self.began.elapsed().as_secs_f64();
            // A full disk must not cost an engine its game.
            let _ = file
                .write_all(format!("{seconds:9.3} {}{} {line}\n", self.label, direction.sign()).as_bytes());
        }
        if book.recent.len() == KEPT_LINES {
            book.recent.pop_front();
        }
        book.recent.push_back((direction, line));
    }

    fn open(&self) -> io::Result<File> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        File::options().create(true).append(true).open(&self.path)
    }
}
