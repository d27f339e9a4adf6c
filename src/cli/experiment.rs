//! `plyscope experiment`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::input::{Common, Input, Source};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use super::{Run, findings};
use crate::games::SHIPPED;
use crate::lab::{Experiment, MOST_GAMES, Scale};
use crate::settings::{MOST_MILLISECONDS, MOST_ROUNDS};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "NAME", value_parser = |name: &str| Experiment::named(&*SHIPPED, name))]
    #[arg(help = Experiment::all(&*SHIPPED).map(|each| each.name).collect::<Vec<_>>().join(", "))]
    experiment: Experiment,
    /// The games of each match [default: 200; for alphabeta-uct, 20 and 60], or vacancy-ranking's positions [12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(MOST_GAMES)))]
    games: Option<u32>,
    /// Another engine in place of the paper's alpha-beta or hybrid, or of genetic-fml's baseline, such as full,depth=7
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// For alphabeta-uct: the shortest of the three times for a move [default: 20]. For vacancy-ranking: the most for a search [4000]. For dlmc: the time for a turn, in place of the platform's numbers of simulations
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i64::from(MOST_MILLISECONDS)))]
    time: Option<u32>,
    /// For genetic-fml: the rounds of evolution [default: evolution.rounds in the settings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_ROUNDS)))]
    rounds: Option<u32>,
    /// The folder for the games, the CSV and the chart. Games that it has are not played again [default: NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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
        let game = self.common.game.clone().or(Some(self.experiment.game.to_owned()));
        Common { game, ..self.common.clone() }.into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.print_own_notices();
        let scale = Scale {
            games: self.games,
            engine: self.engine.as_deref().map(|text| input.spec(Some(text))).transpose()?,
            time: self.time,
            concurrency: self.concurrency.threads(),
        };
        let folder = self.out.clone().unwrap_or_else(|| self.experiment.name.into());
        let mut settings = input.settings;
        settings.evolution.rounds = self.rounds.unwrap_or(settings.evolution.rounds);
        let mut progress = Progress::start()?;
        let findings =
            self.experiment.run(&scale, &settings, &folder, &mut |moment| progress.follow(moment))?;
        drop(progress);
        let files = findings.write(&folder)?;
        if self.json {
            print_json(&findings::to_json(json!({ "experiment": self.experiment.name }), &findings, &files))
        } else {
            print(&findings::to_text(&findings, &files))
        }
    }
}
