//! `plyscope [FILE]`

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print};
use crate::settings::state_folder;
use crate::tui::{self, Drawn, Theme};
use crate::workbench::{Surroundings, Workbench};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// NAME[,key=value…], such as alphabeta,depth=5,table=on [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// Draw with ASCII alone
    #[arg(long)]
    ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    no_mouse: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run<G: Drawn>(&self, mut input: Input) -> Result<ExitCode> {
        let engine = input.any_engine::<G>(self.engine.as_deref())?;
        let engine = input.with_cached_tables(engine);
        let document = input.document::<G>(Opening::Lenient)?;
        if !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
            bail!(
                "the workbench needs a terminal; `plyscope analyze` prints the same analysis as text or JSON"
            );
        }
        let options = input.settings.workbench.clone();
        let settings_file = input.settings_file();
        let Input { settings, notices, trace, .. } = input;
        let open = |wake| {
            let around = Surroundings { settings, settings_file, state_folder: state_folder() };
            let mut bench = Workbench::new(around, document, engine, wake);
            notices.into_iter().for_each(|text| bench.say(text));
            let opened = match trace {
                Some(path) => bench.open_trace(&path),
                // A tree that is written out is there to be stepped through.
                None if bench.history().position().extent().is_some() => bench.show_steps(),
                None => Ok(()),
            };
            opened.unwrap_or_else(|refusal| bench.complain(refusal));
            bench
        };
        let theme = Theme::from_environment(self.ascii || options.ascii);
        let (mut bench, status) = tui::run(open, theme, options.mouse && !self.no_mouse);
        match bench.rescue() {
            Ok(None) => {}
            Ok(Some(path)) => notice(&format!("your unsaved moves are in {}", path.display())),
            Err(problem) => {
                notice(&format!("{problem}; here are your unsaved moves"));
                print(&bench.document().unsaved_pgn())?;
            }
        }
        Ok(status.context("the terminal failed")?.into())
    }
}
