//! `plyscope keys`

use std::process::ExitCode;

use anyhow::Result;

use super::input::{Common, Input};
use super::output::print;
use crate::tui::Keymap;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    common: Common,
}

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        let input = Input::gather(&self.common.clone().into())?;
        input.print_own_notices();
        print(&Keymap::new(&input.settings)?.to_toml())
    }
}
