//! The puzzles that the user has solved: a position a line, in a file that is only ever added to, so that
//! two workbenches can share it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use crate::any::Position;
use crate::text::read_file;
use crate::workbench::files::FileProblem;

/// The format's version is in the name, so that a later one can read this and keep its own.
const FILE_NAME: &str = "solved-1.txt";
const LARGEST_FILE_MIB: u64 = 16;

pub struct Solved {
    folder: PathBuf,
    lines: HashSet<String>,
}

fn line(position: &Position) -> String {
    format!("{} {}", position.game().name, position.position_text())
}

impl Solved {
    pub fn load(folder: PathBuf) -> Solved {
        let text = read_file(&folder.join(FILE_NAME), LARGEST_FILE_MIB)
            .map_or(String::new(), |file| file.text().to_owned());
        Solved { lines: text.lines().map(str::to_owned).collect(), folder }
    }

    pub fn has(&self, position: &Position) -> bool {
        self.lines.contains(&line(position))
    }

    pub fn add(&mut self, position: &Position) -> Result<(), FileProblem> {
        if !self.lines.insert(line(position)) {
            return Ok(());
        }
        let path = self.folder.join(FILE_NAME);
        fs::create_dir_all(&self.folder)
            .and_then(|()| File::options().create(true).append(true).open(&path))
            .and_then(|mut file| file.write_all((line(position) + "\n").as_bytes()))
            .map_err(|cause| FileProblem::Unwritable { path, cause })
    }
}
