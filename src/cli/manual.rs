//! `plyscope completions` and `plyscope manual`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap_complete::Shell;

use super::output::{notice, print_raw};

#[derive(clap::Args)]
pub struct Completions {
    /// The shell to write them for
    shell: Shell,
}

#[derive(clap::Args)]
pub struct Manual {
    /// Write a page for each command into this folder, instead of printing the main one
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Completions {
    pub fn run(&self, program: clap::Command) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut { program }, env!("CARGO_PKG_NAME"), &mut script);
        print_raw(script)
    }
}

impl Manual {
    pub fn run(&self, program: clap::Command) -> Result<ExitCode> {
        let Some(folder) = &self.out else {
            let mut page = Vec::new();
            clap_mangen::Man::new(program).render(&mut page)?;
            return print_raw(page);
        };
        std::fs::create_dir_all(folder)
            .and_then(|()| clap_mangen::generate_to(program, folder))
            .with_context(|| format!("cannot write to {}", folder.display()))?;
        notice(&format!("the pages are in {}", folder.display()));
        Ok(ExitCode::SUCCESS)
    }
}
