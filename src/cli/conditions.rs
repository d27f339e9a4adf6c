//! The flags that say how games are played. `match` and `tune` share them.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::input::{Input, Source};
use super::output::notice;
use crate::any::{Catalogue, GameSettings};
use crate::engine::{Engine, Spec};
use crate::lab::{Adjudication, Clock, Conditions, Entrant, NodeAllowance, Openings};
use crate::search::MAX_DEPTH;
use crate::search::depth::Policy;
use crate::settings::{MOST_MILLISECONDS, MOST_OPENING_PLIES};
use crate::workbench::{FileProblem, read_games};

#[derive(clap::Args)]
pub struct Play {
    /// The depth, for an engine whose spec has none
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// The nodes for a move, likewise
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The milliseconds for a move, likewise
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i64::from(MOST_MILLISECONDS)))]
    time: Option<u32>,
    /// A clock for each side: seconds for the game, and seconds gained with each move, as in 10+0.1. Repeat it to give each engine its own
    #[arg(long, value_name = "BASE[+INC]")]
    clock: Vec<Clock>,
    /// The same, counted in nodes, as in 100000+1000. Such games repeat on any machine
    #[arg(long, value_name = "BASE[+INC]", conflicts_with = "clock")]
    node_clock: Vec<NodeAllowance>,
    /// End a game once both engines have seen one side this far ahead for so many moves [default: 4], from move FROM on
    #[arg(long, value_name = "POINTS[,MOVES[,FROM]]")]
    resign: Option<Adjudication>,
    /// Likewise a draw, once neither side has been further ahead than this
    #[arg(long, value_name = "POINTS[,MOVES[,FROM]]")]
    draw: Option<Adjudication>,
    /// The 30-minute rule: a game that has taken this long goes to the side with more pieces
    #[arg(long, value_name = "MINUTES", num_args = 0..=1, default_missing_value = "30", value_parser = milliseconds_of_minutes)]
    game_time: Option<u64>,
    /// Start from the games or positions of this file, and not from random openings
    #[arg(long, value_name = "FILE", conflicts_with_all = ["file", "position", "moves", "opening_plies"])]
    book: Option<PathBuf>,
    /// The length of the random openings [default: 6]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MOST_OPENING_PLIES)))]
    opening_plies: Option<u32>,
    /// Keep only the random openings that `full` finds level, for games between versions of it
    #[arg(long, conflicts_with = "book")]
    level_openings: bool,
    #[command(flatten)]
    pub source: Source,
}

fn milliseconds_of_minutes(text: &str) -> Result<u64, &'static str> {
    let milliseconds = text.parse::<f64>().ok().map(|minutes| (minutes * 60_000.0).round());
    let fitting = milliseconds.filter(|time| (1.0..=MOST_MILLISECONDS.into()).contains(time));
    fitting.map(|time| time as u64).ok_or("expected minutes, above 0 and up to a week")
}

/// The one for all engines, or this engine's own.
fn own<T: Copy>(flag: &str, given: &[T], index: usize, engines: usize) -> Result<Option<T>> {
    ensure!(given.len() <= 1 || given.len() == engines, "give --{flag} once, or once for each engine");
    Ok(given.get(index).or(given.first()).copied())
}

impl Play {
    pub fn has_clock(&self) -> bool {
        !self.clock.is_empty() || !self.node_clock.is_empty()
    }

    /// A spec under the limits that the flags add.
    pub fn limited(&self, text: &str, settings: &GameSettings) -> Result<Spec> {
        let spec = Spec::parse(text, settings).context("--engine")?;
        Ok(Spec {
            depth: spec.depth.or(self.depth),
            nodes: spec.nodes.or(self.nodes),
            time: spec.time.or(self.time),
            ..spec
        })
    }

    pub fn entrants(&self, specs: Vec<Spec>, settings: &GameSettings) -> Result<Vec<Entrant>> {
        let count = specs.len();
        let enter = |(index, spec): (usize, Spec)| {
            let spec = match self.has_clock() {
                // A clock is a limit, so the default policy and time do not apply.
                true => Spec {
                    policy: spec.policy.or(Some(spec.depth.map_or(Policy::None, |_| Policy::Fixed))),
                    ..spec
                },
                false => spec.settled(settings),
            };
            ensure!(
                self.node_clock.is_empty() || spec.program.protocol.sets_up(),
                "--node-clock: {} has no limit on nodes",
                spec.program.protocol.name()
            );
            let (clock, node_clock) = (
                own("clock", &self.clock, index, count)?,
                own("node-clock", &self.node_clock, index, count)?,
            );
            Ok(Entrant { engine: Engine::any(spec, settings)?, clock, node_clock })
        };
        let entrants = specs.into_iter().enumerate().map(enter).collect::<Result<Vec<_>>>()?;
        if entrants.iter().any(|entrant| !entrant.engine.spec().program.protocol.takes_moves()) {
            notice(
                "an SAU engine cannot be given an opening: it chooses all its own moves, so openings vary less",
            );
        }
        entrants.iter().flat_map(|entrant| entrant.engine.idle_switches()).for_each(|text| notice(&text));
        Ok(entrants)
    }

    /// With the first engine's clocks.
    pub fn conditions(&self, games: u32, settings: &GameSettings) -> Result<Conditions> {
        ensure!(
            self.draw.is_none() || !settings.game.decisive,
            "--draw: a game of {} is never drawn",
            settings.game.name
        );
        Ok(Conditions {
            games,
            clock: self.clock.first().copied(),
            node_clocks: self.node_clock.first().map(|&clock| [clock; 2]),
            game_milliseconds: self.game_time,
            resign: self.resign,
            draw: self.draw,
            ..Conditions::default()
        })
    }

    /// The flags again, but for the limits that a spec holds.
    pub fn flags(&self) -> Vec<String> {
        let given = [
            ("--clock", self.clock.first().map(Clock::to_string)),
            ("--node-clock", self.node_clock.first().map(NodeAllowance::to_string)),
            ("--resign", self.resign.map(|rule| rule.to_string())),
            ("--draw", self.draw.map(|rule| rule.to_string())),
            ("--game-time", self.game_time.map(|time| (time as f64 / 60_000.0).to_string())),
            ("--book", self.book.as_ref().map(|path| path.display().to_string())),
            ("--opening-plies", self.opening_plies.map(|plies| plies.to_string())),
        ];
        let flags = given.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        flags
            .chain(self.level_openings.then(|| "--level-openings".to_owned()))
            .chain(self.source.flags())
            .collect()
    }

    /// It lays the flags over the settings.
    pub fn openings(&self, input: &mut Input) -> Result<Openings> {
        input.settings.openings.plies = self.opening_plies.unwrap_or(input.settings.openings.plies);
        if self.level_openings {
            input.settings.level_openings();
        }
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
