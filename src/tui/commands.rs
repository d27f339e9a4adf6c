//! The commands of the command line, and how each completes.

use std::path::{Path, PathBuf};

use super::action::Action;
use super::board::Drawn;
use crate::engine::Spec;
use crate::lab::Experiment;
use crate::search::depth::Policy;
use crate::text::{quoted, unknown};
use crate::trace::{Breakpoint, Step};
use crate::workbench::{Motion, Overwrite, Refusal, View, Workbench};

/// The most names of one folder that are looked at, so that a key stays quick.
pub const MOST_FILES: usize = 5_000;

/// What follows a command's name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Argument {
    Nothing,
    Text(&'static str),
    File,
    Engine,
    Keys,
    Policy,
    Breakpoint,
    Experiment,
}

/// A command does its work on the workbench, and may leave an action for the screen.
type Run<G> = fn(&mut Workbench<G>, &str) -> Result<Option<Action>, Refusal>;

pub struct Command<G: Drawn> {
    name: &'static str,
    argument: Argument,
    pub help: &'static str,
    run: Run<G>,
}

impl<G: Drawn> Command<G> {
    pub fn usage(&self) -> String {
        let argument = match self.argument {
            Argument::Nothing => "",
            Argument::Text(name) => name,
            Argument::File => "[FILE]",
            Argument::Engine => "SPEC",
            Argument::Keys => "KEY=VALUE",
            Argument::Policy => "NAME",
            Argument::Experiment => "NAME",
            Argument::Breakpoint => "[WHAT]",
        };
        format!(":{} {argument}", self.name)
    }
}

fn finished(done: Result<(), Refusal>) -> Result<Option<Action>, Refusal> {
    done.map(|()| None)
}

fn number(text: &str) -> Result<usize, Refusal> {
    text.replace(['_', ','], "")
        .parse()
        .map_err(|_| Refusal::because(format!("expected a whole number, not {}", quoted(text))))
}

/// A path as typed or pasted: perhaps in quotes, perhaps from the home folder.
fn path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

fn save<G: Drawn>(
    bench: &mut Workbench<G>,
    file: &str,
    overwrite: Overwrite,
) -> Result<Option<Action>, Refusal> {
    let home = bench.document().home().map(Path::to_owned);
    let target = if file.is_empty() { home } else { Some(path(file)) };
    finished(
        bench
            .save(&target.ok_or_else(|| Refusal::because("name the file, as in :save game.pgn"))?, overwrite),
    )
}

#[rustfmt::skip]
pub fn commands<G: Drawn>() -> Vec<Command<G>> {
    use Argument as With;
    let command = |name, argument, help, run: Run<G>| Command { name, argument, help, run };
    vec![
        command("open", With::File, "open a file", |bench, file| match file {
            "" => Ok(Some(Action::OpenPicker)),
            _ => finished(bench.open_file(&path(file))),
        }),
        command("save", With::File, "save as PGN; to a name in .epd, the position", |bench, file| save(bench, file, Overwrite::Own)),
        command("save!", With::File, "the same, replacing any file", |bench, file| save(bench, file, Overwrite::Any)),
        command("new", With::Nothing, "start a new game", |bench, _| finished(bench.new_game())),
        command("position", With::Text("[TEXT]"), "set up a position, or show this one's text", |bench, text| match text {
            "" => {
                bench.say(bench.history().position().position_text());
                Ok(None)
            }
            _ => finished(bench.open_position(text.trim_matches(['"', '\'']))),
        }),
        command("game", With::Text("N"), "the file's Nth game or position", |bench, n| finished(bench.select_entry(number(n)?.wrapping_sub(1)))),
        command("ply", With::Text("N"), "the position after N moves", |_, n| Ok(Some(Action::GoToPly(number(n)?)))),
        command("engine", With::Engine, "use an engine, as in alphabeta,table=on", |bench, spec| finished(bench.set_engine(spec))),
        command("set", With::Keys, "change keys of the engine, as in table=off", |bench, keys| finished(bench.set_keys(keys))),
        command("policy", With::Policy, "set the depth policy", |bench, name| finished(bench.set_keys(&format!("policy={name}")))),
        command("depth", With::Text("N"), "set the base depth", |bench, n| finished(bench.set_keys(&format!("depth={n}")))),
        command("time", With::Text("MS|off"), "set the time limit, in milliseconds", |bench, time| finished(match time {
            "off" | "0" => bench.lift_time_limit(),
            _ => bench.set_keys(&format!("time={time}")),
        })),
        command("lines", With::Text("N"), "set the number of lines", |bench, n| finished(bench.set_lines(number(n)?))),
        command("compare", With::Nothing, "run all three policies", |_, _| Ok(Some(Action::Compare))),
        command("only", With::Text("[MOVES]"), "search these root moves alone; with none, all", |bench, moves| finished(bench.search_only(moves))),
        command("why", With::Text("[MOVES]"), "why not this move, or this line?", |bench, moves| finished(bench.ask_why_not(moves))),
        command("versus", With::Engine, "compare the search with another engine's", |bench, spec| finished(bench.ask_versus(spec))),
        command("algorithms", With::Nothing, "a table of the algorithms on this position", |_, _| Ok(Some(Action::Algorithms))),
        command("break", With::Breakpoint, "path MOVES, position TEXT, ply N, event KIND or node N, on or off; or clear", |bench, text| {
            finished(bench.toggle_breakpoint(text))
        }),
        command("node", With::Text("N"), "go to a node of the search", |_, n| Ok(Some(Action::Go(Motion::Node(number(n)? as u64))))),
        command("perft", With::Text("DEPTH"), "browse perft by move", |bench, n| finished(bench.browse_perft(number(n)?.try_into().unwrap_or(0)))),
        command("reload", With::Nothing, "reload the engine's model file", |_, _| Ok(Some(Action::ReloadModel))),
        command("match", With::Text("[N] A vs B"), "play N games between two engine specs, in the Lab", |bench, text| {
            bench.start_match(text).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("experiment", With::Experiment, "repeat a paper's experiment; a number after the name sets its games", |bench, text| {
            bench.start_experiment(text).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("flip", With::Nothing, "rotate the board", |_, _| Ok(Some(Action::Flip))),
        command("help", With::Nothing, "show the help", |_, _| Ok(Some(Action::Help))),
        command("quit", With::Nothing, "quit", |_, _| Ok(Some(Action::Quit))),
    ]
}

/// Runs a command, or a unique start of one. Bare moves are played, and a bare position is set up.
pub fn run<G: Drawn>(bench: &mut Workbench<G>, line: &str) -> Result<Option<Action>, Refusal> {
    let line = line.trim();
    let (name, argument) = line.split_once(' ').map_or((line, ""), |(name, rest)| (name, rest.trim()));
    if line.is_empty() {
        return Ok(None);
    } else if G::looks_like_position(name) {
        return finished(bench.open_position(line));
    } else if G::looks_like_move(name)
        || name.contains(|letter: char| letter.is_ascii_digit())
        || bench.history().position().parse_move(line).is_ok()
    {
        return finished(bench.play_text(line));
    }
    let (all, name) = (commands::<G>(), name.to_lowercase());
    let starting: Vec<_> = all.iter().filter(|command| command.name.starts_with(&name)).collect();
    let only = starting.first().filter(|_| starting.len() == 1);
    let Some(command) = starting.iter().find(|command| command.name == name).or(only) else {
        return Err(Refusal::because(unknown(
            "command",
            &name,
            &all.iter().map(|command| command.name).collect::<Vec<_>>(),
        )));
    };
    let may_be_bare = command.argument == Argument::Nothing || command.usage().ends_with(']');
    if argument.is_empty() && !may_be_bare || !argument.is_empty() && command.argument == Argument::Nothing {
        return Err(Refusal::because(format!("usage: {}", command.usage())));
    }
    (command.run)(bench, argument)
}

/// The legal moves whose text starts with what has been typed, in any spelling.
pub fn matching_moves<G: Drawn>(position: &G, typed: &str) -> Vec<G::Move> {
    let bare = |text: &str| text.trim().to_lowercase().replace(['-', 'x'], "");
    let typed = bare(typed);
    position
        .legal_moves()
        .into_iter()
        .filter(|&mv| bare(&position.move_text(mv)).starts_with(&typed))
        .collect()
}

/// Where in `line` the word being typed starts, and what it could become.
pub fn completions<G: Drawn>(bench: &Workbench<G>, line: &str, moves_only: bool) -> (usize, Vec<String>) {
    let all = commands::<G>();
    let starting = |typed: &str, words: Vec<String>| {
        words.into_iter().filter(|word| word.starts_with(typed)).collect::<Vec<_>>()
    };
    let Some((name, typed)) = line.split_once(' ') else {
        let position = bench.history().position();
        let mut moves: Vec<_> =
            matching_moves(position, line).into_iter().map(|mv| position.move_text(mv)).collect();
        moves.sort();
        let names = all.iter().filter(|_| !moves_only).map(|command| command.name.to_owned()).collect();
        return (
            0,
            [starting(line, names), if line.is_empty() && !moves_only { Vec::new() } else { moves }].concat(),
        );
    };
    let argument =
        all.iter().find(|command| command.name == name).map_or(Argument::Nothing, |command| command.argument);
    let after = |separator| typed.rfind(separator).map_or(0, |at: usize| at + 1);
    let (start, words) = match argument {
        Argument::File => (after('/'), file_names(&path(&typed[..after('/')]))),
        Argument::Engine if !typed.contains(',') => {
            (0, Spec::names(bench.settings()).into_iter().map(str::to_owned).collect())
        }
        Argument::Engine | Argument::Keys => {
            (after(','), Spec::keys().into_iter().map(|key| format!("{key}=")).collect())
        }
        Argument::Policy => (0, Policy::ALL.iter().map(|policy| policy.name().to_owned()).collect()),
        Argument::Experiment => (0, Experiment::ALL.iter().map(|each| each.name().to_owned()).collect()),
        Argument::Breakpoint => {
            let words = if typed.starts_with("event ") {
                Step::<G::Move>::KINDS
            } else {
                Breakpoint::<G::Move>::KINDS
            };
            (
                typed.strip_prefix("event ").map_or(0, |_| after(' ')),
                words.iter().map(|word| word.to_string()).collect(),
            )
        }
        Argument::Nothing | Argument::Text(_) => (0, Vec::new()),
    };
    (name.len() + 1 + start, starting(&typed[start..], words))
}

/// The names in a folder, sorted, with `/` after each folder.
fn file_names(folder: &Path) -> Vec<String> {
    let entries =
        std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten().take(MOST_FILES);
    let name = |entry: std::fs::DirEntry| {
        Some(entry.file_name().into_string().ok()? + if entry.path().is_dir() { "/" } else { "" })
    };
    let mut names: Vec<String> = entries.filter_map(name).filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}
