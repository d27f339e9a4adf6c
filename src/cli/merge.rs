//! `plyscope merge`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

use super::input::{Common, Input, Source};
use super::output::notice;
use super::results::print_results;
use super::standings::print_standings;
use super::{Run, dispatch};
use crate::any::AnyGame;
use crate::lab::{CrossTable, LabError, Results, merge};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folders of the shards, or of runs that differ only in their seed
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
    parts: Parts,
}

enum Parts {
    Matches(Vec<(PathBuf, Results)>),
    Tournaments(Vec<(PathBuf, CrossTable)>),
}

impl Arguments {
    pub fn run(&self, games: &[AnyGame]) -> Result<ExitCode> {
        let parts = match CrossTable::is_in(&self.shards[0]) {
            true => Parts::Tournaments(self.read(CrossTable::read)?),
            false => Parts::Matches(self.read(Results::read)?),
        };
        dispatch(&Merging { arguments: self, parts }, games)
    }

    fn read<T>(&self, read: fn(&Path) -> Result<T, LabError>) -> Result<Vec<(PathBuf, T)>, LabError> {
        self.shards.iter().map(|path| Ok((path.clone(), read(path)?))).collect()
    }
}

impl Run for Merging<'_> {
    fn source(&self) -> Source {
        let game = match &self.parts {
            Parts::Matches(parts) => &parts[0].1.terms.game,
            Parts::Tournaments(parts) => parts[0].1.game(),
        };
        Common { game: Some(game.to_owned()), ..self.arguments.common.clone() }.into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let Arguments { out, json, .. } = self.arguments;
        let results = match &self.parts {
            Parts::Matches(parts) => merge(input.settings.game, parts, out)?,
            Parts::Tournaments(parts) => {
                let table = CrossTable::merge(input.settings.game, parts, out)?;
                if !table.is_complete() {
                    notice(
                        "these folders have only some of the tournament's games; merge the other shards too",
                    );
                }
                return print_standings(&table, out, *json);
            }
        };
        if !results.is_complete() {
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
