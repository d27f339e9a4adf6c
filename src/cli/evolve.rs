//! `plyscope evolve`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::Run;
use super::findings;
use super::input::Source;
use super::input::{Common, Input};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use crate::any::AnyGame;
use crate::lab::{BEST_FILE, Evolution, MOST_GAMES};
use crate::settings::MOST_ROUNDS;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder for the repository, the best model and the chart. Rounds that it has are not run again
    #[arg(long, value_name = "DIR", default_value = "evolution")]
    out: PathBuf,
    /// How many times two models are bred [default: from the settings, as are the next two]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    rounds: Option<u32>,
    /// The games of each trial
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: Option<u32>,
    /// Each side's playouts a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    playouts: Option<u32>,
    /// An FML file to start from, in place of the built-in starting model
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// The engine that the models play against [default: mc]. With no limit of its own, it has as many playouts
    #[arg(long, value_name = "SPEC")]
    against: Option<String>,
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
        super::first_with(games, |game| game.move_model.is_some())
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.part("move model", |game| game.move_model)?;
        let against = self.against.as_deref().map(|text| input.spec(Some(text))).transpose()?;
        let mut settings = input.settings;
        let plan = &mut settings.evolution;
        for (flag, setting) in [
            (self.rounds, &mut plan.rounds),
            (self.games, &mut plan.games),
            (self.playouts, &mut plan.playouts),
        ] {
            *setting = flag.unwrap_or(*setting);
        }
        let start = self.start.as_deref().map(|file| super::fuzzy::read_system(file, None)).transpose()?;
        let evolution = Evolution::new(start, against, &settings, self.concurrency.threads())?;
        let mut progress = Progress::start()?;
        let repository = evolution.run(&self.out, &mut |moment| progress.follow(moment))?;
        drop(progress);
        let (found, best) = (evolution.findings(&repository), self.out.join(BEST_FILE).display().to_string());
        let files = found.write(&self.out)?;
        if self.json {
            return print_json(&findings::to_json(json!({ "model": best }), &found, &files));
        }
        print(&format!(
            "{}the best model is {best}; use it with --engine fml,model=FILE\n",
            findings::to_text(&found, &files)
        ))
    }
}
