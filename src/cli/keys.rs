//! `plyscope keys`

use std::process::ExitCode;

use anyhow::Result;

use super::Run;
use super::input::Source;
use super::input::{Common, Input};
use super::output::print;
use crate::tui::Keymap;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    common: Common,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.print_own_notices();
        print(&Keymap::new(&input.settings)?.to_toml())
    }
}
