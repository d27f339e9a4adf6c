//! Random keys, commands, pastes, clicks and resizes, with a drawing after each and no wait for the engines.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::mutation::{chance, effort, mutant};
use super::*;
use crate::game::Game;
use crate::text::is_printable;
use crate::tui::commands::commands;
use crate::tui::overlay::Overlay;

/// For each game, on a new workbench each time.
const EVENTS: usize = 400;
const QUICK_GAMES: &str =
    "analysis.hash = 1\nevolution = { models = 4, games = 1, playouts = 9, rounds = 1 }";
/// Those that change the view, or leave a mode, come more often.
const KEYS: &str =
    "←→↑↓←→↑↓→→⇱⇲⎋⎋⎋\n\n\n\n\t\t⌫  1122334550 9abcdefghijklmnoprtuvwxyzBCGHIKLMNOPQRSTWXYZ.,;:!?^/<>[]{}+-";
#[rustfmt::skip]
const COMMANDS: &[&str] = &[
    "engine uct,nodes=300", "engine full,nodes=300,threads=2", "engine dlmc,nodes=99", "engine hybrid,nodes=99", "engine fml",
    "engine pvs,depth=2", "play level1", "play human here", "play toss 1+1 level2", "puzzles", "rules", "review", "new", "ply 7",
    "game 2", "game nogo", "game tree", "game chess", "review full,nodes=99", "game surakarta", "break event cutoff", "break ply 2", "node 30", "perft 2", "versus minimax,depth=1", "why", "only", "lines 9",
    "params", "practise", "practise white", "open positions", "tune 8 c of uct,nodes=9", "gauntlet 2 random vs random vs random",
    "match 2 random vs random", "comment \u{1b}[2J 先手", "tag White =1+1", "mark ?!", "compare", "resume", "position", "end",
    "explore", "encoding gbk", "copy board", "hint", "takeback", "resign", "promote", "delete", "undo", "redo", "setup", "flip", "help",
    "lesson", "lesson ordering", "lesson expectimax", "lesson uct", "lesson tables", "algorithms", "set table=off", "policy fuzzy",
    "depth 2", "time 50", "reload", "sweep 2 c of uct,nodes=9", "experiment dlmc 2", "evolve 1",
];
/// These would write into the folder that the tests run in, or end the run.
const LEFT_OUT: [&str; 6] = ["save", "save!", "recode", "export", "export!", "quit"];
const BOOKS: [&str; 2] = ["tests/stored/1/opening.book", "tests/stored/1/proof.book"];

static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

/// A test's own thread has a name. An engine's has none, and its panic would otherwise pass unseen.
fn watch_other_threads() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        HAS_PANICKED.fetch_or(std::thread::current().name().is_none(), Relaxed);
        usual(panic);
    }));
}

impl Driver {
    fn press(&mut self, letter: char) {
        // A file could be saved into the folder that the tests run in.
        let writes = matches!(&self.app.overlay, Some(Overlay::Prompt(prompt))
            if ["sa", "rec", "expo"].iter().any(|start| prompt.text().trim().to_lowercase().starts_with(start)));
        self.app.handle(Event::Key(key_code(if writes { '⎋' } else { letter }).into()));
    }

    fn command(&mut self, text: &str) {
        "⎋:".chars().chain(text.chars()).chain(['\n']).for_each(|letter| self.press(letter));
    }

    fn act_at_random(&mut self, chance: &mut Xoshiro256PlusPlus) {
        let position = self.app.bench.history().position().clone();
        let (column, row) = (chance.random_range(0..self.size.0), chance.random_range(0..self.size.1));
        let example = position.game().profile().examples.choose(chance).unwrap().text;
        match chance.random_range(0..100) {
            0 => drop(self.paste(example)),
            1 => drop(self.paste(&mutant(example, chance))),
            3 => {
                let (sound, path) = (super::traces::theirs(7), self.path("trace.jsonl"));
                std::fs::write(&path, if chance.random() { mutant(&sound, chance) } else { sound }).unwrap();
                self.command(&format!(
                    "{} {}",
                    ["open", "open", "versus"].choose(chance).unwrap(),
                    path.display()
                ));
            }
            2 => self.size = (chance.random_range(1..200), chance.random_range(1..60)),
            4 => self.size = *[(80, 24), (160, 48)].choose(chance).unwrap(),
            5 => {
                let path = self.path("some.book");
                std::fs::copy(BOOKS.choose(chance).unwrap(), &path).unwrap();
                self.command(&format!("open {}", path.display()));
            }
            6..=12 => self.command(COMMANDS.choose(chance).unwrap()),
            13..=18 => position
                .legal_moves()
                .choose(chance)
                .into_iter()
                .for_each(|&mv| self.command(&position.move_text(mv))),
            19..=35 => {
                use MouseEventKind::*;
                let kinds = [
                    Down(MouseButton::Left),
                    Down(MouseButton::Left),
                    Up(MouseButton::Left),
                    Down(MouseButton::Right),
                    ScrollDown,
                    ScrollUp,
                ];
                let kind = *kinds.choose(chance).unwrap();
                self.app.handle(Event::Mouse(MouseEvent {
                    kind,
                    column,
                    row,
                    modifiers: KeyModifiers::NONE,
                }));
            }
            _ => self.press(*KEYS.chars().collect::<Vec<_>>().choose(chance).unwrap()),
        }
    }
}

fn soak(game: &str) {
    watch_other_threads();
    let mut chance = chance();
    for _ in 0..effort() {
        let (start, folder) = (start_of(game), Rc::new(tempfile::tempdir().unwrap()));
        let mut driver = Driver::start("new game", start, "full,nodes=300", QUICK_GAMES, folder);
        for _ in 0..EVENTS {
            driver.act_at_random(&mut chance);
            driver.app.bench.poll();
            let game = driver.app.bench.document().game();
            let is_legal =
                |(at, &mv): (&Position, _)| at.legal_moves().contains(&mv) || at.move_text(mv) == "--";
            assert!(game.positions().iter().zip(game.moves()).all(is_legal));
            assert!(driver.buffer().content.iter().flat_map(|cell| cell.symbol().chars()).all(is_printable));
        }
    }
    assert!(!HAS_PANICKED.load(Relaxed));
}

#[test]
fn no_command_is_forgotten() {
    for command in commands() {
        let usage = command.usage();
        let name = usage[1..].split(' ').next();
        assert!(COMMANDS.iter().chain(&LEFT_OUT).any(|line| line.split(' ').next() == name), "{usage}");
    }
}

#[test]
fn small_games() {
    ["tictactoe", "nim", "connect4"].into_iter().for_each(soak);
}

#[test]
fn surakarta() {
    soak("surakarta");
}

#[test]
fn connect6() {
    soak("connect6");
}

#[test]
fn nogo() {
    soak("nogo");
}

#[test]
fn tubstap() {
    soak("tubstap");
}

#[test]
fn tree() {
    soak("tree");
}

#[test]
fn chess() {
    soak("chess");
}
