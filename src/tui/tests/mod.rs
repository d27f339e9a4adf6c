//! The workbench driven by keys and clicks, on a screen in memory.

mod files;
mod lab;
mod moves;
mod screens;
mod steps;

use std::path::PathBuf;
use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::app::App;
use super::board::Drawn;
use super::theme::Theme;
use crate::engine::{Engine, Spec};
use crate::game::Notation;
use crate::game::surakarta::Surakarta;
use crate::settings::Settings;
use crate::workbench::{Document, Surroundings, Workbench};

/// Its last move is a capture, and so is the best reply.
const GAME: &str = "[White \"full\"] [Black \"pvs\"] 1. d2-d3 e5-d4 2. c2-c3 (2. b2-b3 {quieter}) d4-e3 3. d1xe3 d5-d4 4. e3-f4 d6xf4 *";

struct Driver<G: Drawn = Surakarta> {
    app: App<G>,
    size: (u16, u16),
    folder: TempDir,
}

impl Driver {
    fn new() -> Driver {
        Driver::open("new game", Surakarta::default(), "full,policy=fuzzy,depth=4,time=60000,hash=1")
    }

    fn with_game() -> Driver {
        let mut driver = Driver::new();
        driver.paste(GAME);
        driver
    }
}

impl<G: Drawn> Driver<G> {
    fn open(name: &str, start: G, spec: &str) -> Self {
        let (settings, folder) = (Settings::default(), tempfile::tempdir().unwrap());
        let engine = Engine::new(Spec::parse(spec, &settings).unwrap(), &settings).unwrap();
        let around =
            Surroundings { settings, settings_file: None, state_folder: folder.path().join("state") };
        let bench = Workbench::new(around, Document::starting_at(name, start), engine, Arc::new(|| ()));
        Driver {
            app: App::new(bench, Theme { colour: true, ascii: false, styles: true }),
            size: (80, 24),
            folder,
        }
    }

    /// Runs a command on a file of the driver's own folder.
    fn run_on(&mut self, command: &str, name: &str) -> &mut Self {
        let path = self.path(name).display().to_string();
        self.keys(&format!(":{command} ")).paste(&path).keys("\n")
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.app.draw(frame)).unwrap();
        terminal.backend().buffer().clone()
    }

    /// The screen once the engine has finished.
    fn screen(&mut self) -> String {
        self.app.bench.settle();
        let buffer = self.buffer();
        let row = |row: Rect| {
            row.positions().map(|cell| buffer[cell].symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.area.rows().map(row).collect::<Vec<_>>().join("\n")
    }

    /// Types text. Arrows stand for themselves, `⇱` and `⇲` for Home and End, and `⎋` for Esc.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for letter in keys.chars() {
            self.screen();
            self.app.handle(Event::Key(key_code(letter).into()));
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.app.handle(Event::Paste(text.to_owned()));
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.screen();
        self.app.handle(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self
    }

    fn click(&mut self, cell: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), cell)
            .mouse(MouseEventKind::Up(MouseButton::Left), cell)
    }

    /// Clicks the first place where some text shows.
    fn click_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let (row, (before, _)) =
            screen.lines().enumerate().find_map(|(row, line)| Some((row, line.split_once(text)?))).unwrap();
        self.click((before.chars().count() as u16, row as u16))
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "{text:?} is not on the screen:\n{screen}");
        self
    }

    #[track_caller]
    fn has_played(&mut self, moves: &str) -> &mut Self {
        let history = self.app.bench.history();
        assert_eq!(history.start().line_text(history.moves()).join(" "), moves);
        self
    }
}

fn key_code(letter: char) -> KeyCode {
    match letter {
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '⇱' => KeyCode::Home,
        '⇲' => KeyCode::End,
        '⎋' => KeyCode::Esc,
        '⌫' => KeyCode::Backspace,
        '\n' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        _ => KeyCode::Char(letter),
    }
}
