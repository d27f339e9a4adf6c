//! The puzzles that the user has solved: a position a line, in a file that is only ever added to, so that
//! two workbenches can share it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::any::Position;
use crate::text::read_file;
use crate::workbench::files::FileProblem;

/// The format's version is in the name, so that a later one can read this and keep its own.
const FILE_NAME: &str = "solved-1.txt";
const LARGEST_FILE_MIB: u64 = 16;

pub struct Solved {
    path: PathBuf,
    lines: HashSet<String>,
}

fn line(position: &Position) -> String {
    format!("{} {}", position.game().name, position.position_text())
}

/// The text of such a file, which may not be there yet.
pub(super) fn read_lines(path: &Path) -> String {
    read_file(path, LARGEST_FILE_MIB).map_or(String::new(), |file| file.text().to_owned())
}

pub(super) fn append(path: &Path, line: &str) -> Result<(), FileProblem> {
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::options().create(true).append(true).open(path))
        .and_then(|mut file| file.write_all(line.as_bytes()))
        .map_err(|cause| FileProblem::Unwritable { path: path.to_owned(), cause })
}

impl Solved {
    pub fn load(folder: &Path) -> Solved {
        let path = folder.join(FILE_NAME);
        Solved { lines: read_lines(&path).lines().map(str::to_owned).collect(), path }
    }

    pub fn has(&self, position: &Position) -> bool {
        self.lines.contains(&line(position))
    }

    pub fn add(&mut self, position: &Position) -> Result<(), FileProblem> {
        if self.lines.insert(line(position)) { append(&self.path, &(line(position) + "\n")) } else { Ok(()) }
    }
}
