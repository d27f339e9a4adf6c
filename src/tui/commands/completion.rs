//! What the word being typed on the command line could become.

use std::path::Path;

use super::{Argument, commands, path};
use crate::any::{Move, Position};
use crate::engine::Spec;
use crate::game::Game;
use crate::lab::Experiment;
use crate::search::depth::Policy;
use crate::trace::{Breakpoint, Step};
use crate::tui::export::{Clip, export_formats};
use crate::workbench::{Pairing, Steps, Workbench, lesson_names};

/// The most names of one folder that are looked at, so that a key stays quick.
pub const MOST_FILES: usize = 5_000;

/// The legal moves whose text starts with what has been typed, in any spelling.
pub fn matching_moves(position: &Position, typed: &str) -> Vec<Move> {
    let matching = |bare: fn(&str) -> String| {
        let fits = |text: String| bare(&text).starts_with(&bare(typed.trim()));
        let mut moves = position.legal_moves();
        moves.retain(|&mv| fits(position.move_text(mv)) || fits(position.engine_text(mv)));
        moves
    };
    // In chess, b is a pawn's file and B a bishop.
    let exact = matching(|text| text.replace(['-', 'x', '='], ""));
    if exact.is_empty() { matching(|text| text.to_lowercase().replace(['-', 'x', '='], "")) } else { exact }
}

/// Where in `line` the word being typed starts, and what it could become.
pub fn completions(bench: &Workbench, line: &str, moves_only: bool) -> (usize, Vec<String>) {
    let all = commands();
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
        Argument::Experiment => {
            (0, bench.game().extras::<Experiment>().map(|each| each.name.to_owned()).collect())
        }
        Argument::Game => (0, bench.settings().games.iter().map(|game| game.name.to_owned()).collect()),
        Argument::Breakpoint => {
            let words = if typed.starts_with("event ") { Step::KINDS } else { Breakpoint::KINDS };
            (
                typed.strip_prefix("event ").map_or(0, |_| after(' ')),
                words.iter().map(|word| word.to_string()).collect(),
            )
        }
        Argument::Pairing => (after(' '), Pairing::words(bench.settings())),
        Argument::Clip => (0, Clip::ALL.map(|(name, _)| name.to_owned()).to_vec()),
        Argument::Export => (0, formats_on_offer(bench).into_iter().map(str::to_owned).collect()),
        Argument::Lesson => {
            (0, lesson_names(&bench.settings().games).into_iter().map(str::to_owned).collect())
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

pub(super) fn formats_on_offer(bench: &Workbench) -> Vec<&'static str> {
    let drawn = bench.steps().and_then(Steps::diagram).map(|_| "tikz");
    export_formats(bench.game()).into_iter().chain(drawn).collect()
}
