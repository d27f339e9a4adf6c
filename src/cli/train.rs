//! `plyscope train`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::{Value, json};

use super::Run;
use super::input::Source;
use super::input::{Common, Input};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::{Concurrency, check_destination};
use crate::any::AnyGame;
use crate::lab::train::{Advance, Generation, Stage, Trainer, Workload};
use crate::lab::{LabError, Shard};
use crate::text::{counted, figures, write_file};

/// The positions of several generations are kept in memory, at about 4 kB a game.
const MOST_GAMES: i64 = 1_000_000;
/// Fewer would leave none to measure the fit on.
const LEAST_GAMES: i64 = 25;
const MOST_GENERATIONS: i64 = 1_000;
/// A game cannot be interrupted, so must not take long.
const MOST_NODES: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, after each generation [default: GAME.nnue, or chess.weights]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many times to play and then learn
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=MOST_GENERATIONS))]
    generations: u32,
    /// The games of each generation
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(LEAST_GAMES..=MOST_GAMES))]
    games: u32,
    /// The nodes that each move is searched with [default: the game's own, at most 2500]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(100..=MOST_NODES))]
    nodes: Option<u64>,
    /// Go on from this network, and not from nothing. Give another --seed, for other games
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// Keep the games and each generation's network in this folder, and go on from what is there
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Play only share K of N of each generation's games; the others must reach the same --keep folder
    #[arg(long, value_name = "K/N", requires = "keep")]
    shard: Option<Shard>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        super::first_with(games, |game| game.extras::<Trainer>().next().is_some())
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let trainer = input.part("network", |game| game.profile().extras::<Trainer>().next())?;
        let out = &self
            .out
            .clone()
            .unwrap_or_else(|| format!("{}.{}", input.settings.game.name, trainer.extension).into());
        check_destination(out)?;
        let mut training = trainer.start(self.start.as_deref(), self.keep.as_deref(), &input.settings)?;
        let workload = Workload {
            games: self.games,
            nodes: self.nodes,
            threads: self.concurrency.threads(),
            shard: self.shard,
        };
        let (mut progress, mut generations, mut missing) = (Progress::start()?, Vec::new(), 0);
        for number in 1..=self.generations {
            let mut watch = |stage, done, total| {
                progress.unit = if stage == Stage::Playing { "games" } else { "batches" };
                let doing = if stage == Stage::Playing { "playing" } else { "learning" };
                progress.show(done, total, format!("generation {number} of {}: {doing}", self.generations))
            };
            let generation = match training.next_generation(workload, &mut watch) {
                Ok(Advance::Learnt(generation)) => generation,
                Ok(Advance::Waiting(parts)) => {
                    missing = parts;
                    break;
                }
                Err(LabError::Stopped) if self.keep.is_some() => return Err(LabError::Interrupted.into()),
                Err(LabError::Stopped) if number > 1 => {
                    anyhow::bail!(
                        "stopped; {} has generation {}, and --start goes on from it",
                        out.display(),
                        number - 1
                    )
                }
                Err(error) => return Err(error.into()),
            };
            write_file(out, &generation.file).with_context(|| format!("cannot write {}", out.display()))?;
            generations.push(generation);
        }
        drop(progress);
        if self.json {
            print_json(&Self::to_json(out, &generations, missing))
        } else if missing > 0 {
            print(&format!(
                "generation {} waits for {} from other shards; once they are in the folder, run this again\n",
                generations.len() + 1,
                counted(missing, "part")
            ))
        } else {
            print(&Self::to_text(out, &generations))
        }
    }
}

impl Arguments {
    fn to_text(out: &Path, generations: &[Generation]) -> String {
        let mut rows = vec![
            ["generation", "positions", "learnt from", "error", "hand-made"].map(str::to_owned).to_vec(),
        ];
        rows.extend((1..).zip(generations).map(|(number, generation)| {
            let errors = [generation.network_error, generation.hand_made_error]
                .map(|error| format!("{:.1}%", 100.0 * error));
            [number, generation.new_positions, generation.positions]
                .map(|count| count.to_string())
                .into_iter()
                .chain(errors)
                .collect()
        }));
        format!(
            "{}\nThe error is in winning chance, on each generation's held-out games.\n\
             wrote {} after {}; use it with weights=FILE, and confirm it with a match\n",
            figures::table(&rows),
            out.display(),
            counted(generations.len(), "generation"),
        )
    }

    fn to_json(out: &Path, generations: &[Generation], missing_parts: usize) -> Value {
        let fields = |generation: &Generation| {
            json!({
                "positions": generation.new_positions,
                "learnt_from": generation.positions,
                "error": generation.network_error,
                "hand_made_error": generation.hand_made_error,
            })
        };
        let generations: Vec<_> = generations.iter().map(fields).collect();
        json!({ "network": out.to_string_lossy(), "generations": generations, "missing_parts": missing_parts })
    }
}
