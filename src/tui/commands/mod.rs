//! The commands of the command line.

mod completion;

use crate::board::figure::Paper;
use std::path::{Path, PathBuf};

pub use completion::{MOST_FILES, completions, matching_moves};

use super::action::Action;
use super::export::{Clip, check_format, export, holds_position};
use crate::record::{PGN, WriteError};
use crate::text::{quoted, unknown};
use crate::trace::TraceFile;
use crate::workbench::{Done, Motion, Overwrite, Refusal, View, Workbench};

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
    Game,
    Pairing,
    Clip,
    Export,
    Lesson,
}

/// A command does its work on the workbench, and may leave an action for the screen.
type Run = fn(&mut Workbench, &str) -> Result<Option<Action>, Refusal>;

pub struct Command {
    name: &'static str,
    argument: Argument,
    pub help: &'static str,
    run: Run,
}

impl Command {
    pub fn usage(&self) -> String {
        let argument = match self.argument {
            Argument::Nothing => "",
            Argument::Text(name) => name,
            Argument::File => "[FILE]",
            Argument::Engine => "SPEC",
            Argument::Keys => "KEY=VALUE",
            Argument::Policy => "NAME",
            Argument::Experiment => "NAME",
            Argument::Game => "NAME|N",
            Argument::Breakpoint | Argument::Clip => "[WHAT]",
            Argument::Lesson => "[NAME]",
            Argument::Pairing => "[TERMS]",
            Argument::Export => "FORMAT FILE",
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

/// One path, or several with spaces between them. Among several, a name with a space needs quotes.
fn paths(text: &str) -> Result<Vec<PathBuf>, Refusal> {
    if path(text).exists() {
        return Ok(vec![path(text)]);
    }
    let words = shell_words::split(text).map_err(|_| Refusal::because("a quote is not closed"))?;
    Ok(words.iter().map(|word| path(word)).collect())
}

/// The file named, or else the open one.
fn target(bench: &Workbench, file: &str) -> Result<PathBuf, Refusal> {
    let target = if file.is_empty() { bench.document().home().map(Path::to_owned) } else { Some(path(file)) };
    target.ok_or_else(|| Refusal::because("name the file, as in :save game.pgn"))
}

fn save(bench: &mut Workbench, file: &str, overwrite: Overwrite) -> Result<Option<Action>, Refusal> {
    let target = target(bench, file)?;
    let extension = target.extension().unwrap_or_default().to_string_lossy();
    let is_format = holds_position(&extension)
        || Paper::named(&extension).is_some()
        || bench
            .game()
            .files
            .formats()
            .iter()
            .any(|&name| name != PGN && name.eq_ignore_ascii_case(&extension));
    finished(match is_format && !file.is_empty() {
        true => export_to(bench, &extension, &target, overwrite),
        false => bench.save(&target, overwrite),
    })
}

fn export_as(bench: &mut Workbench, text: &str, overwrite: Overwrite) -> Result<Option<Action>, Refusal> {
    let (format, file) = text
        .split_once(' ')
        .ok_or_else(|| Refusal::because("name a format and a file, as in :export svg board.svg"))?;
    finished(export_to(bench, format, &path(file.trim()), overwrite))
}

fn export_to(bench: &mut Workbench, format: &str, file: &Path, overwrite: Overwrite) -> Done {
    if let Some((paper, steps)) = Paper::named(format).zip(bench.steps())
        && let Some(page) = steps.page()
    {
        let text = page?.write(paper);
        return bench.export("the tree", &text, file, overwrite);
    }
    let refusal = |cause: WriteError| Refusal::because(cause.to_string());
    check_format(bench.game(), format, &completion::formats_on_offer(bench)).map_err(refusal)?;
    let (record, node) = (bench.document().record(), bench.document().node());
    let position = (holds_position(format) && record.size() > 0).then(|| record.position_at(node));
    let exported = export(
        format,
        1,
        &|_| position.as_ref().unwrap_or(record).clone(),
        bench.history(),
        bench.settings().workbench.ascii,
    )
    .map_err(refusal)?;
    bench.export(
        if holds_position(format) { "the position" } else { "the game" },
        &exported.text,
        file,
        overwrite,
    )?;
    exported.warning.into_iter().for_each(|warning| bench.say(warning));
    Ok(())
}

fn clip(text: &str) -> Result<Clip, Refusal> {
    let found = Clip::ALL.into_iter().find(|(name, _)| name.starts_with(text));
    found
        .map(|(_, clip)| clip)
        .ok_or_else(|| Refusal::because(unknown("thing", text, &Clip::ALL.map(|(name, _)| name))))
}

#[rustfmt::skip]
pub fn commands() -> Vec<Command> {
    use Argument as With;
    let command = |name, argument, help, run: Run| Command { name, argument, help, run };
    vec![
        command("open", With::File, "open a file, or explore a folder", |bench, file| match file {
            "" => Ok(Some(Action::OpenPicker)),
            _ => finished(bench.open_file(&path(file))),
        }),
        command("explore", With::File, "explore files and folders of games as one; with none, the open file", |bench, names| finished(bench.explore(paths(names)?))),
        command("save", With::File, "save as PGN; to a name in .epd, .svg, .sgf and so on, export", |bench, file| save(bench, file, Overwrite::Own)),
        command("save!", With::File, "the same, replacing any file", |bench, file| save(bench, file, Overwrite::Any)),
        command("recode", With::File, "save as PGN, with the whole file in UTF-8", |bench, file| finished(bench.save_in_utf8(&target(bench, file)?))),
        command("encoding", With::Text("NAME"), "open this file again, in another encoding", |bench, name| finished(bench.reopen_in(name))),
        command("export", With::Export, "write the game or position in another format; in Steps, svg and tikz draw the tree", |bench, text| export_as(bench, text, Overwrite::Own)),
        command("export!", With::Export, "the same, replacing any file", |bench, text| export_as(bench, text, Overwrite::Any)),
        command("copy", With::Clip, "copy the position, game or board", |_, what| Ok(Some(Action::CopyOut(clip(what)?)))),
        command("resume", With::Nothing, "list earlier work, the latest first", |_, _| Ok(Some(Action::ListWork))),
        command("play", With::Pairing, "play a game, as in toss 5+3 level4; also a side, human, here", |bench, terms| finished(bench.start_game_as(terms))),
        command("end", With::Nothing, "end the turn: the other units stay put", |_, _| Ok(Some(Action::EndTurn))),
        command("hint", With::Nothing, "ask for a hint", |_, _| Ok(Some(Action::Hint))),
        command("takeback", With::Nothing, "take your last move back", |_, _| Ok(Some(Action::TakeBack))),
        command("resign", With::Nothing, "resign", |_, _| Ok(Some(Action::Resign))),
        command("puzzles", With::Nothing, "solve the open file's positions, or the built-in ones", |bench, _| finished(bench.start_puzzles(None))),
        command("practise", With::Text("[SIDE]"), "solve your own mistakes; with a side, keep its mistakes in the reviewed game", |bench, side| finished(bench.practise(side))),
        command("rules", With::Nothing, "show the rules", |bench, _| finished(bench.show_rules())),
        command("lesson", With::Lesson, "a guided tour of alpha-beta, ordering, expectimax, uct or tables", |bench, name| finished(bench.start_lesson(name))),
        command("review", With::Text("[SPEC]"), "review the game; with an engine spec, by that engine from now on", |bench, spec| {
            (if spec.is_empty() { Ok(()) } else { bench.review_with(spec) }).map(|()| Some(Action::Show(View::Review)))
        }),
        command("comment", With::Text("[TEXT]"), "set this move's comment, or remove it", |bench, text| finished(bench.set_comment(text))),
        command("mark", With::Text("SIGN"), "mark this move, or with none remove the mark", |bench, sign| finished(bench.set_mark(sign))),
        command("tag", With::Text("NAME VALUE"), "set a tag; with no value, remove it", |bench, text| finished(bench.set_tag(text))),
        command("promote", With::Nothing, "promote this variation", |_, _| Ok(Some(Action::Promote))),
        command("delete", With::Nothing, "delete this move and all after it", |_, _| Ok(Some(Action::Delete))),
        command("undo", With::Nothing, "undo the last change", |_, _| Ok(Some(Action::Undo))),
        command("redo", With::Nothing, "redo it", |_, _| Ok(Some(Action::Redo))),
        command("setup", With::Nothing, "set up a position on the board", |_, _| Ok(Some(Action::StartSetup))),
        command("new", With::Nothing, "start a new game", |bench, _| finished(bench.new_game())),
        command("position", With::Text("[TEXT]"), "open a position, or show this one's text", |bench, text| match text {
            "" => {
                bench.say(bench.history().position().position_text());
                Ok(None)
            }
            _ => finished(bench.open_position(text.trim_matches(['"', '\'']))),
        }),
        command("game", With::Game, "change to another game by its name, or open the file's Nth game or position", |bench, text| finished(match number(text) {
            Ok(place) => bench.select_entry(place.wrapping_sub(1)),
            Err(_) => bench.change_game(text),
        })),
        command("ply", With::Text("N"), "the position after N moves", |_, n| Ok(Some(Action::GoToPly(number(n)?)))),
        command("engine", With::Engine, "use an engine, as in alphabeta,table=on", |bench, spec| finished(bench.set_engine(spec))),
        command("set", With::Keys, "change keys of the engine, as in table=off", |bench, keys| finished(bench.set_keys(keys))),
        command("params", With::Nothing, "list the engine's numeric parameters, to adjust them", |bench, _| finished(bench.list_parameters())),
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
        command("versus", With::Engine, "compare the search with another engine's, or with a trace file", |bench, text| finished(match TraceFile::at(&path(text)) {
            Some(file) => bench.ask_versus_trace(file),
            None if text.contains('.') && !text.contains('=') => Err(Refusal::because(format!("there is no trace at {}", quoted(text)))),
            None => bench.ask_versus(text),
        })),
        command("algorithms", With::Nothing, "a table of the algorithms on this position", |_, _| Ok(Some(Action::Algorithms))),
        command("break", With::Breakpoint, "path MOVES, position TEXT, ply N, event KIND or node N, on or off; or clear", |bench, text| {
            finished(bench.with_steps(|steps| steps.toggle_breakpoint(text))?)
        }),
        command("node", With::Text("N"), "go to a node of the search", |_, n| Ok(Some(Action::Go(Motion::Node(number(n)? as u64))))),
        command("perft", With::Text("DEPTH"), "browse perft by move", |bench, n| finished(bench.browse_perft(number(n)?.try_into().unwrap_or(0)))),
        command("reload", With::Nothing, "reload the engine's model file", |_, _| Ok(Some(Action::ReloadModel))),
        command("match", With::Text("[N] A vs B"), "play N games between engine specs, in the Lab; with more than two, a round robin", |bench, text| {
            bench.with_lab(|lab| lab.start_match(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("gauntlet", With::Text("A vs B…"), "the same, where A meets each of the others", |bench, text| {
            bench.with_lab(|lab| lab.start_gauntlet(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("tune", With::Text("NAMES of A"), "tune parameters of an engine spec by SPSA; a number first sets the games", |bench, text| {
            bench.with_lab(|lab| lab.start_tuning(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("sweep", With::Text("NAME of A"), "play a match for each of some values of one parameter", |bench, text| {
            bench.with_lab(|lab| lab.start_sweep(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("experiment", With::Experiment, "repeat a paper's experiment; a number after the name sets its games", |bench, text| {
            bench.with_lab(|lab| lab.start_experiment(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("evolve", With::Text("[ROUNDS]"), "breed the models that rate moves, in the Lab", |bench, text| {
            bench.with_lab(|lab| lab.start_evolution(text)).map(|()| Some(Action::Show(View::Lab)))
        }),
        command("flip", With::Nothing, "rotate the board", |_, _| Ok(Some(Action::Flip))),
        command("help", With::Nothing, "show the help", |_, _| Ok(Some(Action::Help))),
        command("quit", With::Nothing, "quit", |_, _| Ok(Some(Action::Quit))),
    ]
}

/// Runs a command, or a unique start of one. Bare moves are played, and a bare position is set up.
pub fn run(bench: &mut Workbench, line: &str) -> Result<Option<Action>, Refusal> {
    let line = line.trim();
    let (name, argument) = line.split_once(' ').map_or((line, ""), |(name, rest)| (name, rest.trim()));
    if line.is_empty() {
        return Ok(None);
    } else if (bench.game().looks_like_position)(name) {
        return finished(bench.open_position(line));
    } else if (bench.game().looks_like_move)(name)
        || name.contains(|letter: char| letter.is_ascii_digit())
        || bench.history().position().parse_move(line).is_ok()
    {
        return finished(bench.play_text(line));
    }
    let (all, name) = (commands(), name.to_lowercase());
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
