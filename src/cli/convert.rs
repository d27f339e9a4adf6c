//! `plyscope convert`

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print, print_raw};
use crate::record::{Entry, ROOT, Record, write_epd, write_pgn};
use crate::tui::Drawn;

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// Whole games
    Pgn,
    /// A position from each: a game's last, or the one that --ply names
    Epd,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run<G: Drawn>(&self, input: Input) -> Result<ExitCode> {
        let document = input.document::<G>(Opening::Strict)?;
        input.print_notices(&document);
        let (collection, index) = (document.collection(), document.index());
        let is_single = input.names_entry() || input.narrows_file();
        let entries = if is_single { &collection.entries[index..=index] } else { &collection.entries[..] };
        if let Some(fault) = entries.iter().find_map(|entry| entry.fault.as_ref()) {
            bail!("{}: {fault}", document.name());
        }
        if matches!(self.to, Target::Epd) && entries.iter().any(|entry| entry.record.size() > 0) {
            notice("EPD holds one position of each game, and no moves");
        }
        let write = |Entry { record, .. }: &Entry<G>| match self.to {
            Target::Pgn => write_pgn(record),
            Target::Epd if record.size() == 0 => write_epd(record),
            Target::Epd => {
                let node = if is_single { document.node() } else { record.line_end(ROOT) };
                let mut position = Record::new(record.history(node).position().clone());
                position.tags.extend(record.title().map(|title| ("id".to_owned(), title)));
                write_epd(&position)
            }
        };
        let text: String = entries.iter().map(write).collect();
        if io::stdout().is_terminal() { print(&text) } else { print_raw(&text) }
    }
}
