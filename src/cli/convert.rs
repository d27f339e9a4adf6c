//! `plyscope convert`

use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print_file, print_raw};
use crate::text::{Encoding, printable};
use crate::tui::{encoded, export, holds_position};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The format to write: pgn, ruc, contest, sgf or nctu for games; tbsmap for a map; epd, svg or text for the last position, or --ply's
    #[arg(long, value_name = "FORMAT")]
    to: String,
    /// Write in this encoding, such as gb2312 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Draw a text board with ASCII alone
    #[arg(long)]
    ascii: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let encoding =
            self.encoding.as_deref().map(str::parse::<Encoding>).transpose().context("--encoding")?;
        let document = input.document(Opening::Whole)?;
        let is_position = holds_position(&self.to) && input.narrows_file() && document.record().size() > 0;
        let records = input.records(&document)?;
        let record = |index| {
            if is_position { records.get(index).position_at(document.node()) } else { records.get(index) }
        };
        let ascii = self.ascii || input.settings.workbench.ascii;
        let exported =
            export(&self.to, records.len(), &record, &document.history(), ascii).context("--to")?;
        exported.warning.iter().for_each(|warning| notice(warning));
        match encoding {
            Some(encoding) => print_raw(
                encoded(input.settings.game, &self.to, &printable(&exported.text), encoding).map_err(
                    |cause| anyhow!("--encoding: {cause}; name another, or leave it out for UTF-8"),
                )?,
            ),
            None => print_file(&exported.text),
        }
    }
}
