//! `plyscope train`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::{Value, json};

use super::input::{Common, Input};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::{Concurrency, check_destination};
use crate::game::surakarta::Network;
use crate::lab::{Generation, LabError, Stage, Training};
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
    /// The file to write, after each generation
    #[arg(long, value_name = "FILE", default_value = "surakarta.nnue")]
    out: PathBuf,
    /// How many times to play and then learn
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=MOST_GENERATIONS))]
    generations: u32,
    /// The games of each generation
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(LEAST_GAMES..=MOST_GAMES))]
    games: u32,
    /// The nodes that each move is searched with
    #[arg(long, value_name = "N", default_value_t = 2_500, value_parser = value_parser!(u64).range(100..=MOST_NODES))]
    nodes: u64,
    /// Go on from this network, and not from nothing. Give another --seed, for other games
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        let input = Input::for_surakarta(&self.common, "a network")?;
        check_destination(&self.out)?;
        let read = |path: &PathBuf| {
            Network::read(path).with_context(|| format!("cannot use the network {}", path.display()))
        };
        let mut training = Training::new(self.start.as_ref().map(read).transpose()?, &input.settings);
        let (mut progress, mut generations) = (Progress::start()?, Vec::new());
        for number in 1..=self.generations {
            let mut watch = |stage, done, total| {
                progress.unit = if stage == Stage::Playing { "games" } else { "batches" };
                let doing = if stage == Stage::Playing { "playing" } else { "learning" };
                progress.show(done, total, format!("generation {number} of {}: {doing}", self.generations))
            };
            let generation = match training.next_generation(
                self.games,
                self.nodes,
                self.concurrency.threads(),
                &mut watch,
            ) {
                Err(LabError::Stopped) if number > 1 => {
                    anyhow::bail!(
                        "stopped; {} has generation {}, and --start goes on from it",
                        self.out.display(),
                        number - 1
                    )
                }
                result => result?,
            };
            write_file(&self.out, generation.network.to_bytes())
                .with_context(|| format!("cannot write {}", self.out.display()))?;
            generations.push(generation);
        }
        drop(progress);
        if self.json { print_json(&self.to_json(&generations)) } else { print(&self.to_text(&generations)) }
    }

    fn to_text(&self, generations: &[Generation]) -> String {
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
            self.out.display(),
            counted(generations.len(), "generation"),
        )
    }

    fn to_json(&self, generations: &[Generation]) -> Value {
        let fields = |generation: &Generation| {
            json!({
                "positions": generation.new_positions,
                "learnt_from": generation.positions,
                "error": generation.network_error,
                "hand_made_error": generation.hand_made_error,
            })
        };
        json!({ "network": self.out.to_string_lossy(), "generations": generations.iter().map(fields).collect::<Vec<_>>() })
    }
}
