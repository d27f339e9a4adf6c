//! `plyscope train`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::value_parser;
use serde_json::{Value, json};

use super::input::{Common, Input};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::{Concurrency, check_destination};
use crate::game::Game;
use crate::game::connect6::Connect6;
use crate::game::surakarta::Surakarta;
use crate::lab::{Connect6Pupil, Generation, LabError, Pupil, Stage, SurakartaPupil, Training};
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
    /// The file to write, after each generation [default: GAME.nnue]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many times to play and then learn
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=MOST_GENERATIONS))]
    generations: u32,
    /// The games of each generation
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(LEAST_GAMES..=MOST_GAMES))]
    games: u32,
    /// The nodes that each move is searched with [default: 2500; in Connect6, at most 1000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(100..=MOST_NODES))]
    nodes: Option<u64>,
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
        let (game, input) = Input::for_one_of(&[Surakarta::NAME, Connect6::NAME], &self.common, "network")?;
        let out = self.out.clone().unwrap_or_else(|| format!("{game}.nnue").into());
        check_destination(&out)?;
        match game {
            Connect6::NAME => self.train::<Connect6Pupil>(&input, &out),
            _ => self.train::<SurakartaPupil>(&input, &out),
        }
    }

    fn train<P: Pupil>(&self, input: &Input, out: &Path) -> Result<ExitCode> {
        let start = self.start.as_deref();
        let mut training = Training::<P>::new(start, &input.settings)
            .with_context(|| format!("cannot use the network {}", start.unwrap_or(out).display()))?;
        let (mut progress, mut generations) = (Progress::start()?, Vec::new());
        for number in 1..=self.generations {
            let mut watch = |stage, done, total| {
                progress.unit = if stage == Stage::Playing { "games" } else { "batches" };
                let doing = if stage == Stage::Playing { "playing" } else { "learning" };
                progress.show(done, total, format!("generation {number} of {}: {doing}", self.generations))
            };
            let generation = match training.next_generation(
                self.games,
                self.nodes.unwrap_or(P::USUAL_NODES),
                self.concurrency.threads(),
                &mut watch,
            ) {
                Err(LabError::Stopped) if number > 1 => {
                    anyhow::bail!(
                        "stopped; {} has generation {}, and --start goes on from it",
                        out.display(),
                        number - 1
                    )
                }
                result => result?,
            };
            write_file(out, &generation.file).with_context(|| format!("cannot write {}", out.display()))?;
            generations.push(generation);
        }
        drop(progress);
        if self.json {
            print_json(&Self::to_json(out, &generations))
        } else {
            print(&Self::to_text(out, &generations))
        }
    }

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

    fn to_json(out: &Path, generations: &[Generation]) -> Value {
        let fields = |generation: &Generation| {
            json!({
                "positions": generation.new_positions,
                "learnt_from": generation.positions,
                "error": generation.network_error,
                "hand_made_error": generation.hand_made_error,
            })
        };
        json!({ "network": out.to_string_lossy(), "generations": generations.iter().map(fields).collect::<Vec<_>>() })
    }
}
