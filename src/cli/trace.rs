//! `plyscope trace`

use std::io::{self, BufWriter};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::Run;
use super::input::{Input, Source};
use super::output::notice;
use super::search::Search;
use crate::engine::EngineError;
use crate::trace::{self, Caps, Format, Reading, export};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    search: Search,
    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "text", ignore_case = true)]
    format: Format,
    /// Leave out the nodes more than N plies below the root
    #[arg(long, value_name = "N")]
    max_ply: Option<usize>,
    /// Stop after writing N nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    max_nodes: Option<u64>,
    /// In text and dot, give values for the side to move, as jsonl always does
    #[arg(long)]
    negamax: bool,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl Arguments {
    fn searched(&self, input: &Input) -> Result<trace::Source> {
        let (engine, history, plan) = self.search.prepare(self.search.engine(input)?, input)?;
        ensure!(!engine.spec().is_external(), EngineError::Opaque);
        ensure!(
            plan.options.threads == 1,
            "--engine: no two searches on several threads are alike, so a trace is of one; leave threads out"
        );
        Ok(trace::Source::timed(&engine, &plan, &history))
    }
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let source = self.search.traced(&input)?.map_or_else(|| self.searched(&input), Ok)?;
        let voice = source.voice(if self.negamax { Reading::Negamax } else { Reading::MaxMin });
        let (format, caps) = (
            if self.json { Format::Jsonl } else { self.format },
            Caps { ply: self.max_ply, nodes: self.max_nodes },
        );
        if export(&source, format, caps, voice, &mut BufWriter::new(io::stdout().lock()))? {
            notice("the trace stops at --max-nodes");
        }
        Ok(ExitCode::SUCCESS)
    }
}
