//! The command line: a file a subcommand.

mod analysed;
mod analyze;
mod bench;
mod book;
mod calibrate;
mod check;
mod conditions;
mod convert;
mod diff;
mod emitter;
mod engine;
mod evolve;
mod experiment;
mod explore;
mod findings;
mod fit;
mod fuzzy;
mod input;
mod keys;
mod manual;
mod matches;
mod merge;
mod opened;
mod output;
mod params;
mod perft;
mod progress;
mod puzzles;
mod results;
mod review;
mod search;
mod show;
mod solve;
mod standings;
mod suite;
mod tablebase;
mod trace;
mod traced;
mod train;
mod tune;
mod verdict;
mod work;
mod workbench;
mod worksheet;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::any::{AnyGame, Definition};
use crate::game::{Captures, Evaluator, Notation};
use crate::games::SHIPPED;
use input::{Input, Source};

/// A terminal workbench for analysing game-tree search. Without a command, it opens the workbench.
#[derive(Parser)]
#[command(name = "plyscope", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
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
    /// Find bugs in any engine's search, from its trace or by questioning it
    Check(check::Arguments),
    /// Find where two searches part, in their order and in their values
    Diff(diff::Arguments),
    /// Print a file that makes your own engine write a trace
    Emitter(emitter::Arguments),
    /// Judge every move of a game, or of each game in a file
    Review(review::Arguments),
    /// Show what a collection of games has played from a position, and what the book says
    Explore(explore::Arguments),
    /// Fit the winning chances of reviews to the results of games
    Calibrate(calibrate::Arguments),
    /// Find puzzles in games, and write them as EPD
    Puzzles(puzzles::Arguments),
    /// Make game-tree exercises and their answer key, as SVG and LaTeX
    Worksheet(worksheet::Arguments),
    /// Rewrite a file of games or positions to standard output
    Convert(convert::Arguments),
    /// Prove the result of a position
    Solve(solve::Arguments),
    /// Play games between two engines or more, and measure their differences in Elo
    Match(matches::Arguments),
    /// Join the shards of a match or a tournament, or runs with other seeds
    Merge(merge::Arguments),
    /// List an engine's numeric parameters
    Params(params::Arguments),
    /// Tune parameters by SPSA, or sweep one
    Tune(tune::Arguments),
    /// Be an engine for another program, over UGI, UCI, SAU, GTP or the Cloudict protocol
    Engine(engine::Arguments),
    /// Fit the fuzzy depth policy to games, and write it as FML
    Fit(fit::Arguments),
    /// Train the evaluation network by self-play
    Train(train::Arguments),
    /// Breed fuzzy models that rate moves, and keep the best
    Evolve(evolve::Arguments),
    /// Evaluate an FML file, and explain the result
    Fuzzy(fuzzy::Arguments),
    /// Build the end-game tables
    Tablebase(tablebase::Arguments),
    /// Show an opening book, or grow one
    Book(book::Arguments),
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

    fn run(&self, input: Input) -> Result<ExitCode>;

    /// The name of the game to take where no flag or file names one, if it is not the program's first.
    fn usual_game(&self, _games: &[AnyGame]) -> Option<String> {
        None
    }
}

fn dispatch(command: &dyn Run, games: &[AnyGame]) -> Result<ExitCode> {
    command.run(Input::gather(&command.source(), games, command.usual_game(games))?)
}

/// The name of the first game that has something.
fn first_with(games: &[AnyGame], has: impl Fn(AnyGame) -> bool) -> Option<String> {
    games.iter().find(|&&game| has(game)).map(|game| game.name.to_owned())
}

/// The commands and their flags, with the help that depends on the games.
fn command_line(games: &[AnyGame]) -> clap::Command {
    let names: Vec<_> = games.iter().map(|game| game.name).collect();
    let help = format!("The game: {}; needless where a file tells [default: {}]", names.join(", "), names[0]);
    let explain = |command: clap::Command| {
        command.mut_args(|flag| if flag.get_id() == "game" { flag.help(&help) } else { flag })
    };
    explain(CommandLine::command()).mut_subcommands(explain)
}

/// The whole program, workbench and commands alike, with the games that it knows.
///
/// By default those are the games that plyscope comes with. `examples/own_game.rs` adds one.
#[derive(Default)]
pub struct Program {
    own: Vec<AnyGame>,
}

impl Program {
    /// Adds a game. The first one added is the default. It hides any built-in game of its name.
    #[must_use]
    pub fn with_game<G: Notation + Captures, E: Evaluator<G> + Send + 'static>(
        mut self,
        definition: Definition<G, E>,
    ) -> Program {
        self.own.push(definition.register());
        self
    }

    /// Runs the program on the command line of this process.
    pub fn run(self) -> ExitCode {
        let games = &[&self.own[..], &SHIPPED[..]].concat();
        let matches = command_line(games)
            .get_matches_from(engine::implied_by_name(std::env::args_os().collect(), games));
        let arguments = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let outcome = match &arguments.command {
            None => dispatch(&arguments.workbench, games),
            Some(Command::Show(command)) => dispatch(command, games),
            Some(Command::Perft(command)) => dispatch(command, games),
            Some(Command::Analyze(command)) => dispatch(command, games),
            Some(Command::Trace(command)) => dispatch(command, games),
            Some(Command::Check(command)) => dispatch(command, games),
            Some(Command::Diff(command)) => command.run(games),
            Some(Command::Emitter(command)) => command.run(),
            Some(Command::Review(command)) => dispatch(command, games),
            Some(Command::Calibrate(command)) => dispatch(command, games),
            Some(Command::Explore(command)) => dispatch(command, games),
            Some(Command::Puzzles(command)) => dispatch(command, games),
            Some(Command::Worksheet(command)) => dispatch(command, games),
            Some(Command::Convert(command)) => dispatch(command, games),
            Some(Command::Solve(command)) => dispatch(command, games),
            Some(Command::Match(command)) => dispatch(command, games),
            Some(Command::Params(command)) => dispatch(command, games),
            Some(Command::Tune(command)) => dispatch(command, games),
            Some(Command::Engine(command)) => dispatch(command, games),
            Some(Command::Fit(command)) => dispatch(command, games),
            Some(Command::Train(command)) => dispatch(command, games),
            Some(Command::Evolve(command)) => dispatch(command, games),
            Some(Command::Tablebase(command)) => dispatch(command, games),
            Some(Command::Book(command)) => dispatch(command, games),
            Some(Command::Experiment(command)) => dispatch(command, games),
            Some(Command::Bench(command)) => dispatch(command, games),
            Some(Command::Keys(command)) => dispatch(command, games),
            Some(Command::Merge(command)) => command.run(games),
            Some(Command::Fuzzy(command)) => command.run(),
            Some(Command::Completions(command)) => command.run(command_line(games)),
            Some(Command::Manual(command)) => command.run(command_line(games)),
        };
        outcome.unwrap_or_else(|error| output::fail(&error))
    }
}

/// Runs the program on its command line.
pub fn main() -> ExitCode {
    Program::default().run()
}
