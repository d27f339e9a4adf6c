//! The workbench driven by keys and clicks, on a screen in memory.

mod chess;
mod classroom;
mod connect6;
mod editing;
mod files;
mod games;
mod lab;
mod live_depth;
mod moves;
#[path = "../suite/mutation.rs"]
mod mutation;
mod nogo;
mod playing;
mod review;
mod screens;
mod settings;
mod soak;
mod steps;
mod stored;
mod studying;
mod traces;
mod tubstap;
mod work;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;

use super::app::App;
use super::keys::Keymap;
use crate::any::{GameSettings, Position, game_named};
use crate::board::theme::Theme;
use crate::engine::{Engine, Spec};
use crate::game::Side;
use crate::games::SHIPPED;
use crate::settings::Settings;
use crate::settings::{Layer, SettingsError, load};
use crate::study::Critic;
use crate::text::one_line;
use crate::workbench::{Document, Surroundings, Workbench};

/// Its last move is a capture, and so is the best reply.
const GAME: &str = "[White \"full\"] [Black \"pvs\"] 1. d2-d3 e5-d4 2. c2-c3 (2. b2-b3 {quieter}) d4-e3 3. d1xe3 d5-d4 4. e3-f4 d6xf4 *";

const ENGINE: &str = "full,policy=fuzzy,depth=4,time=60000,hash=1";
const QUICK: &str = "review.engine = 'full,nodes=4000,hash=1'\nplay.pause = 0\n";

fn settings_with(text: &str) -> Result<Settings, SettingsError> {
    load(&[Layer::of_text("mine.toml", &format!("{QUICK}{text}"))], |shared| {
        let shared = Arc::new(shared.clone());
        SHIPPED.iter().try_for_each(|&game| {
            super::check_settings(&GameSettings::new(game, SHIPPED[..].into(), shared.clone())?)
        })
    })
}

/// The start of a game under its usual rules.
fn start_of(game: &str) -> Position {
    game_named(&*SHIPPED, game).unwrap().default_rules.start(Side::First)
}

fn position_of(game: &str, text: &str) -> Position {
    start_of(game).rules().parse_position(text).unwrap()
}

struct Driver {
    app: App,
    size: (u16, u16),
    folder: Rc<TempDir>,
}

impl Driver {
    fn new() -> Driver {
        Driver::open("new game", start_of(SHIPPED[0].name), ENGINE)
    }

    fn with_settings(text: &str) -> Driver {
        Driver::start(
            "new game",
            start_of(SHIPPED[0].name),
            ENGINE,
            text,
            Rc::new(tempfile::tempdir().unwrap()),
        )
    }

    /// Another workbench with the same state folder.
    fn beside(&self) -> Driver {
        let mut other =
            Driver::start("new game", start_of(SHIPPED[0].name), ENGINE, "", Rc::clone(&self.folder));
        other.app.bench.start_blank();
        other
    }

    fn with_game() -> Driver {
        let mut driver = Driver::new();
        driver.paste(GAME);
        driver
    }

    fn open(name: &str, start: Position, spec: &str) -> Self {
        Driver::start(name, start, spec, "", Rc::new(tempfile::tempdir().unwrap()))
    }

    fn start(name: &str, start: Position, spec: &str, settings: &str, folder: Rc<TempDir>) -> Self {
        let settings =
            GameSettings::new(start.game(), SHIPPED[..].into(), settings_with(settings).unwrap().into())
                .unwrap();
        let engine = Engine::new(Spec::parse(spec, &settings).unwrap(), &settings).unwrap();
        let (theme, keymap) = (Theme::new(&settings).unwrap(), Keymap::new(&settings).unwrap());
        let critic = Critic::new(None, &settings, &folder.path().join("engine.log")).unwrap();
        let around = Surroundings {
            settings,
            settings_file: None,
            state_folder: folder.path().join("state"),
            wake: Arc::new(|| ()),
        };
        let bench = Workbench::new(around, Document::starting_at(name, start), engine, critic);
        Driver { app: App::new(bench, theme, keymap), size: (80, 24), folder }
    }

    /// The open game's moves and comments, on one line.
    fn movetext(&self) -> String {
        let pgn = self.app.bench.document().record().to_pgn();
        one_line(pgn.split_once("\n\n").unwrap().1)
    }

    #[track_caller]
    fn holds(&mut self, movetext: &str) -> &mut Self {
        self.screen();
        assert_eq!(self.movetext(), movetext);
        self
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} is on the screen:\n{screen}");
        self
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
        let mut buffer = self.buffer();
        // Drawing the chart is what starts its searches.
        if !self.app.bench.analysis().curve.is_complete {
            self.app.bench.settle();
            buffer = self.buffer();
        }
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
