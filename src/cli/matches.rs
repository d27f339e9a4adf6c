//! `plyscope match`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::error::ErrorKind;
use clap::value_parser;

use super::Run;
use super::input::{Input, Source};
use super::output::notice;
use super::progress::Progress;
use super::results::print_results;
use crate::any::{Catalogue, GameSettings};
use crate::engine::{Engine, Spec};
use crate::lab::{Clock, Conditions, LabError, MOST_GAMES, Match, Openings, Shard, Sprt};
use crate::search::MAX_DEPTH;
use crate::search::depth::Policy;
use crate::settings::MOST_THREADS;
use crate::settings::{MOST_MILLISECONDS, MOST_OPENING_PLIES};
use crate::workbench::{FileProblem, read_games};

#[derive(clap::Args)]
pub struct Arguments {
    /// Engine A, and then again for engine B: NAME[,key=value…], or external,protocol=ugi,cmd=PROGRAM
    #[arg(long, value_name = "SPEC", required = true)]
    engine: Vec<String>,
    /// How many games; each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=i64::from(MOST_GAMES)))]
    games: u32,
    /// The folder for the games. The same command on the same folder resumes the match
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    concurrency: u16,
    /// Play part K of N alone; `plyscope merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Stop as soon as a sequential test accepts one of two Elo differences, as in 0,10
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// The depth, for an engine whose spec has none
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The nodes for a move, likewise
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The milliseconds for a move, likewise
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i64::from(MOST_MILLISECONDS)))]
    time: Option<u32>,
    /// A clock for each side: seconds for the game, and seconds gained with each move, as in 10+0.1
    #[arg(long, value_name = "BASE[+INC]")]
    clock: Option<Clock>,
    /// The 30-minute rule: a game that has taken this long goes to the side with more pieces
    #[arg(long, value_name = "MINUTES", num_args = 0..=1, default_missing_value = "30", value_parser = milliseconds_of_minutes)]
    game_time: Option<u64>,
    /// Start from the games or positions of this file, and not from random openings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "position", "moves", "opening_plies"])]
    book: Option<PathBuf>,
    /// The length of the random openings [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_OPENING_PLIES)))]
    opening_plies: Option<u32>,
    #[command(flatten)]
    source: Source,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

fn milliseconds_of_minutes(text: &str) -> Result<u64, &'static str> {
    let milliseconds = text.parse::<f64>().ok().map(|minutes| (minutes * 60_000.0).round());
    let fitting = milliseconds.filter(|time| (1.0..=MOST_MILLISECONDS.into()).contains(time));
    fitting.map(|time| time as u64).ok_or("expected minutes, above 0 and up to a week")
}

impl Arguments {
    fn engine(&self, text: &str, settings: &GameSettings) -> Result<Engine> {
        let spec = Spec::parse(text, settings).context("--engine")?;
        let spec = Spec {
            depth: spec.depth.or(self.depth),
            nodes: spec.nodes.or(self.nodes),
            time: spec.time.or(self.time),
            ..spec
        };
        let spec = match self.clock {
            // A clock is a limit, so the default policy and time do not apply.
            Some(_) => Spec {
                policy: spec.policy.or(Some(spec.depth.map_or(Policy::None, |_| Policy::Fixed))),
                ..spec
            },
            None => spec.settled(settings),
        };
        Ok(Engine::any(spec, settings)?)
    }

    fn openings(&self, input: &Input) -> Result<Openings> {
        let Some(path) = &self.book else { return Ok(Openings::random(input.history()?, &input.settings)?) };
        let name = path.display().to_string();
        let source = read_games(&input.settings.games, path, input.settings.input_encoding)?;
        let (doubt, rules) = (source.notice(), input.settings.rules().clone());
        let book = Catalogue::list(source, None, &rules, &|_| true).map_err(|cause| {
            FileProblem::Invalid { name: name.clone(), cause: cause.into(), doubt: doubt.clone() }
        })?;
        input.print_own_notices();
        doubt.iter().chain(&book.notices).for_each(|text| notice(&format!("{name}: {text}")));
        Ok(Openings::book(&name, book, &input.settings)?)
    }
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let [first, second] = &self.engine[..] else {
            clap::Error::raw(ErrorKind::WrongNumberOfValues, "a match needs --engine exactly twice\n").exit()
        };
        input.settings.openings.plies = self.opening_plies.unwrap_or(input.settings.openings.plies);
        let settings = &input.settings;
        let engines = [self.engine(first, settings)?, self.engine(second, settings)?];
        if engines.iter().any(|engine| !engine.spec().program.protocol.takes_moves()) {
            notice(
                "an SAU engine cannot be given an opening: it chooses all its own moves, so openings vary less",
            );
        }
        engines.iter().flat_map(Engine::idle_switches).for_each(|text| notice(&text));
        if self.games % 2 == 1 {
            notice("with an odd number of games, the last opening is played with one colour only");
        }
        let conditions = Conditions {
            games: self.games,
            clock: self.clock,
            game_milliseconds: self.game_time,
            sprt: self.sprt,
            shard: self.shard,
        };
        let contest = Match::new(engines, self.openings(&input)?, conditions, settings)?;
        let mut progress = Progress::start()?;
        let results =
            contest.run(&self.out, self.concurrency.into(), &mut |sight| progress.watch("", sight))?;
        drop(progress);
        print_results(&results, &self.out, self.json)?;
        if results.is_complete() { Ok(ExitCode::SUCCESS) } else { Err(LabError::Interrupted.into()) }
    }
}
