//! Opening the file that a command is given, which may be a pipe.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::trace::{Piped, TraceFile};

pub enum Opened {
    Trace(TraceFile),
    /// With its name.
    Other(String, Box<dyn Read + Send>),
}

impl Opened {
    /// `-` is standard input.
    pub fn of(path: &Path) -> Result<Opened> {
        if let Some(trace) = TraceFile::at(path) {
            return Ok(Opened::Trace(trace));
        } else if path == Path::new("analyse") && !path.exists() {
            bail!("there is no file \"analyse\"; did you mean the command `plyscope analyze`?");
        }
        let is_input = path == Path::new("-");
        let name = if is_input { "standard input".to_owned() } else { path.display().to_string() };
        let piped = match is_input {
            true => TraceFile::piped(name.clone(), io::stdin()),
            false => File::open(path).and_then(|file| TraceFile::piped(name.clone(), file)),
        };
        Ok(match piped.with_context(|| format!("cannot read {name}"))? {
            Piped::Trace(trace) => Opened::Trace(trace),
            Piped::Other(stream) => Opened::Other(name, stream),
        })
    }
}
