//! The command line: a file a subcommand.

mod analyze;
mod bench;
mod convert;
mod engine;
mod evolve;
mod experiment;
mod findings;
mod fit;
mod fuzzy;
mod input;
mod keys;
mod manual;
mod matches;
mod merge;
mod output;
mod perft;
mod progress;
mod puzzles;
mod results;
mod review;
mod search;
mod show;
mod solve;
mod suite;
mod tablebase;
mod trace;
mod train;
mod work;
mod workbench;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Parser, Subcommand};

use crate::game::Game;
use crate::game::connect6::Connect6;
use crate::game::nogo::NoGo;
use crate::game::surakarta::Surakarta;
use crate::game::tree::Tree;
use crate::game::tubstap::Tubstap;
use crate::record::{self, is_sgf};
use crate::text::{Hint, unknown};
use crate::tui::Drawn;
use input::{Input, Source};

/// A terminal workbench for analysing game-tree search. Without a command, it opens the workbench.
#[derive(Parser)]
#[command(name = "plyscope", version, args_conflicts_with_subcommands = true)]
struct Program {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    workbench: workbench::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Print a position and its legal moves
    Show(show::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Search one position, or each of an EPD suite
    Analyze(analyze::Arguments),
    /// Write out every step of a search
    Trace(trace::Arguments),
    /// Judge every move of a game, or of each game in a file
    Review(review::Arguments),
    /// Find puzzles in games, and write them as EPD
    Puzzles(puzzles::Arguments),
    /// Rewrite a file of games or positions to standard output
    Convert(convert::Arguments),
    /// Prove the result of a position
    Solve(solve::Arguments),
    /// Play games between two engines, and measure the difference in Elo
    Match(matches::Arguments),
    /// Join the shards of a match
    Merge(merge::Arguments),
    /// Be an engine for another program, over UGI, SAU, GTP or the Cloudict protocol
    Engine(engine::Arguments),
    /// Fit the fuzzy depth policy to games, and write it as FML
    Fit(fit::Arguments),
    /// Train the evaluation network by self-play
    Train(train::Arguments),
    /// Breed fuzzy models that rate NoGo's moves, and keep the best
    Evolve(evolve::Arguments),
    /// Evaluate an FML file, and explain the result
    Fuzzy(fuzzy::Arguments),
    /// Build the end-game tables
    Tablebase(tablebase::Arguments),
    /// Repeat a paper's experiment, and print our tables beside its own
    Experiment(experiment::Arguments),
    /// Search the bundled positions; print the node signature and the speed
    Bench(bench::Arguments),
    /// List the workbench's keys, as a section for settings.toml
    Keys(keys::Arguments),
    /// Print a script that completes commands and flags in a shell
    Completions(manual::Completions),
    /// Print the man page
    Manual(manual::Manual),
}

/// What every command does, for whichever game is chosen.
trait Run {
    fn source(&self) -> Source;

    fn run<G: Drawn>(&self, input: Input) -> Result<ExitCode>;

    /// The game to take where no flag or file names one.
    fn usual_game(&self) -> Option<String> {
        None
    }
}

/// What a file's format says of its encoding, before its game is known.
fn encoding_hint(start: &str) -> Option<Hint> {
    let hints = [
        record::encoding_hint::<Connect6>,
        record::encoding_hint::<NoGo>,
        record::encoding_hint::<Tubstap>,
        record::encoding_hint::<Surakarta>,
    ];
    hints.into_iter().find_map(|hint| hint(start))
}

/// The one place where a game is chosen. A new game is a line here.
fn dispatch<C: Run>(command: &C) -> Result<ExitCode> {
    let games = [
        Entry::<C>::of::<Surakarta>(),
        Entry::of::<Connect6>(),
        Entry::of::<NoGo>(),
        Entry::of::<Tubstap>(),
        Entry::of::<Tree>(),
    ];

    let input = Input::gather(&command.source())?;
    let claimant =
        || games.iter().find(|game| input.text().is_some_and(game.claims)).map(|game| game.name.to_owned());
    let name = match input.game().or_else(|| command.usual_game()).or_else(claimant) {
        None if input.text().is_some_and(is_sgf::<Surakarta>) => {
            bail!("this SGF file does not say which game it holds; add --game nogo if it is NoGo")
        }
        name => name.unwrap_or_else(|| games[0].name.to_owned()),
    };
    match games.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim())) {
        Some(game) => (game.run)(command, input),
        None => bail!(unknown("game", &name, &games.map(|game| game.name))),
    }
}

const GAME_NAMES: [&str; 5] = [Surakarta::NAME, Connect6::NAME, NoGo::NAME, Tubstap::NAME, Tree::NAME];

struct Entry<C> {
    name: &'static str,
    claims: fn(&str) -> bool,
    run: fn(&C, Input) -> Result<ExitCode>,
}

impl<C: Run> Entry<C> {
    fn of<G: Drawn>() -> Self {
        let run = |command: &C, mut input: Input| {
            G::specialise(&mut input.settings);
            command.run::<G>(input)
        };
        Entry { name: G::NAME, claims: G::claims, run }
    }
}

/// Runs the program on its command line.
pub fn main() -> ExitCode {
    let arguments = Program::parse_from(engine::implied_by_name(std::env::args_os().collect(), &GAME_NAMES));
    let outcome = match &arguments.command {
        None => dispatch(&arguments.workbench),
        Some(Command::Show(command)) => dispatch(command),
        Some(Command::Perft(command)) => dispatch(command),
        Some(Command::Analyze(command)) => dispatch(command),
        Some(Command::Trace(command)) => dispatch(command),
        Some(Command::Review(command)) => dispatch(command),
        Some(Command::Puzzles(command)) => dispatch(command),
        Some(Command::Keys(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
        Some(Command::Manual(command)) => command.run(),
        Some(Command::Convert(command)) => dispatch(command),
        Some(Command::Solve(command)) => dispatch(command),
        Some(Command::Train(command)) => command.run(),
        Some(Command::Tablebase(command)) => command.run(),
        Some(Command::Match(command)) => dispatch(command),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Engine(command)) => dispatch(command),
        Some(Command::Fit(command)) => dispatch(command),
        Some(Command::Evolve(command)) => command.run(),
        Some(Command::Fuzzy(command)) => command.run(),
        Some(Command::Experiment(command)) => dispatch(command),
        Some(Command::Bench(command)) => dispatch(command),
    };
    outcome.unwrap_or_else(|error| output::fail(&error))
}
