//! `plyscope emitter`

use std::process::ExitCode;

use anyhow::Result;

use super::output::print_raw;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    /// Save it as plytrace.py
    #[value(alias = "py")]
    Python,
    /// For C and C++; save it as plytrace.h
    #[value(aliases = ["cpp", "c++"])]
    C,
    /// Save it as plytrace.rs
    #[value(alias = "rs")]
    Rust,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// The language of your engine
    #[arg(ignore_case = true)]
    language: Language,
}

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        print_raw(match self.language {
            Language::Python => include_str!("../../emitters/plytrace.py"),
            Language::C => include_str!("../../emitters/plytrace.h"),
            Language::Rust => include_str!("../../emitters/plytrace.rs"),
        })
    }
}
