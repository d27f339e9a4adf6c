//! What the commands that work for a long time have in common.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::lab::all_cores;
use crate::settings::MOST_THREADS;

#[derive(clap::Args)]
pub struct Concurrency {
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    concurrency: Option<u16>,
}

impl Concurrency {
    pub fn threads(&self) -> usize {
        self.concurrency.map_or_else(all_cores, usize::from)
    }
}

/// Finding out only at the end that the result has nowhere to go would waste the work.
pub fn check_destination(file: &Path) -> Result<()> {
    let has_folder = std::path::absolute(file).is_ok_and(|path| path.parent().is_some_and(Path::is_dir));
    ensure!(
        has_folder && !file.is_dir(),
        "cannot write {}: name a file in a folder that exists",
        file.display()
    );
    Ok(())
}
