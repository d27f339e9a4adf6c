//! `plyscope merge`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::input::{Common, Input, Source};
use super::output::notice;
use super::results::print_results;
use super::{Run, dispatch};
use crate::any::AnyGame;
use crate::lab::{Results, merge};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folders of the shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole match
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

/// The shards are read first, since they tell the game.
struct Merging<'a> {
    arguments: &'a Arguments,
    shards: Vec<(PathBuf, Results)>,
}

impl Arguments {
    pub fn run(&self, games: &[AnyGame]) -> Result<ExitCode> {
        let shards = self.shards.iter().map(|path| Ok((path.clone(), Results::read(path)?)));
        dispatch(&Merging { arguments: self, shards: shards.collect::<Result<_>>()? }, games)
    }
}

impl Run for Merging<'_> {
    fn source(&self) -> Source {
        Common { game: Some(self.shards[0].1.terms.game.clone()), ..self.arguments.common.clone() }.into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let Arguments { out, json, .. } = self.arguments;
        let results = merge(input.settings.game, &self.shards, out)?;
        if results.games.len() < results.planned() {
            notice(&format!(
                "these folders have {} of the match's {} games; merge the other shards too, or play the rest with \
                 the match's command, less --shard, on {}",
                results.games.len(),
                results.planned(),
                out.display()
            ));
        }
        print_results(&results, out, *json)
    }
}
