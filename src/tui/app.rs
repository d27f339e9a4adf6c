//! The state of the screen, and which view or overlay an action goes to.

use ratatui::layout::Rect;

use super::action::Action;
use super::content::Hits;
use super::cursor::Cursor;
use super::keys::{Context, Keymap};
use super::overlay::Overlay;
use super::panels::Pane;
use crate::any::AnyGame;
use crate::board::theme::Theme;
use crate::game::Side;
use crate::workbench::{Activity, Done, Mode, View, Workbench};

/// What the event loop must do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Nothing has changed.
    Idle,
    Draw,
    /// Forget what is on the screen, and draw.
    Redraw,
    Suspend,
    Quit,
}

/// How the user has arranged the view.
#[derive(Default)]
pub struct Arrangement {
    /// The game that it was made for.
    pub game: Option<AnyGame>,
    pub flipped: bool,
    /// The side that the board was last turned for, by a game or a puzzle.
    pub facing: Option<Side>,
    /// During a puzzle, whether it was flipped before.
    pub was_flipped: Option<bool>,
    /// The panel that is enlarged.
    pub focus: Option<Pane>,
    /// Of the help if it is open, or else of the enlarged panel.
    pub scroll: usize,
    /// The depth that the Nodes panel shows, if not the latest.
    pub iteration: Option<u32>,
    /// What has been typed in answer to the quiz.
    pub typed: String,
    /// Which link of an answer is selected.
    pub link: usize,
}

/// What the last drawing left for the mouse and the keys to refer to.
#[derive(Default)]
pub struct Drawing {
    pub hits: Hits,
    pub board: Rect,
    /// The panels that can be enlarged at this size.
    pub tabs: Vec<Pane>,
    pub most_scroll: usize,
    pub has_chart: bool,
}

pub struct App {
    pub bench: Workbench,
    pub theme: Theme,
    pub keymap: Keymap,
    pub arrangement: Arrangement,
    pub cursor: Option<Cursor>,
    pub overlay: Option<Overlay>,
    pub drawing: Drawing,
    /// Text for the event loop to copy.
    pub clipboard: Option<String>,
    pub command_history: Vec<String>,
}

impl App {
    pub fn new(bench: Workbench, theme: Theme, keymap: Keymap) -> Self {
        let (arrangement, drawing) =
            (Arrangement { game: Some(bench.game()), ..Arrangement::default() }, Drawing::default());
        App {
            bench,
            theme,
            keymap,
            arrangement,
            cursor: None,
            overlay: None,
            drawing,
            clipboard: None,
            command_history: Vec::new(),
        }
    }

    /// On an empty board, points a newcomer to what is not in sight.
    pub fn greet(&mut self) {
        let is_empty =
            self.bench.document().record().size() == 0 && self.bench.history().position().is_usual_start();
        if is_empty && self.bench.view() == View::Analysis && self.bench.explorer().is_none() {
            let rules =
                if self.bench.game().rule_pages.is_empty() { "" } else { ":rules shows the rules · " };
            let layout = format!(
                "{} {}'s layout",
                self.keymap.key_of(Action::SwitchLayout),
                self.bench.layout().other().name()
            );
            self.bench.say(format!("{layout} · {rules}:lesson in alpha-beta"));
        }
    }

    /// The sets of keys that hold now, the first before the others.
    pub fn contexts(&self) -> &'static [Context] {
        use Context::*;
        match self.overlay {
            Some(Overlay::Prompt(_)) => &[Prompt, Everywhere],
            Some(Overlay::Picker(_)) => &[List, Everywhere],
            Some(Overlay::Help) => &[Reading, Everywhere],
            None => self.view_contexts(),
        }
    }

    /// The same, for what lies under any overlay.
    pub fn view_contexts(&self) -> &'static [Context] {
        use Context::*;
        let (bench, has_cursor) = (&self.bench, self.cursor.is_some());
        match bench.mode() {
            _ if bench.answer().is_some() => &[List, Everywhere],
            Mode::Setup(_) => &[Setup, Everywhere],
            Mode::Lab => &[Lab, Screen, Everywhere],
            Mode::Steps if self.is_asked() => &[Quiz, Everywhere],
            Mode::Steps if bench.steps().is_some_and(|steps| steps.has_pointer()) => {
                &[Pointer, Screen, Everywhere]
            }
            Mode::Steps if bench.course().is_some() => &[Lesson, Steps, Screen, Everywhere],
            Mode::Steps => &[Steps, Screen, Everywhere],
            Mode::Analysis(Some(_)) => &[Walk, Game, Engine, Edit, Screen, Everywhere],
            Mode::Analysis(_) if has_cursor => &[Cursor, Game, Engine, Edit, Screen, Everywhere],
            Mode::Analysis(_) => &[Game, Engine, Edit, Screen, Everywhere],
            Mode::Review(Some(_)) => &[Walk, Review, Game, Edit, Screen, Everywhere],
            Mode::Review(_) if has_cursor => &[Cursor, Review, Game, Edit, Screen, Everywhere],
            Mode::Review(_) => &[Review, Game, Edit, Screen, Everywhere],
            Mode::Rules(_) => &[Rules, Screen, Everywhere],
            Mode::Play(walk) => match bench.activity() {
                None => &[Menu, Screen, Everywhere],
                Some(Activity::GameInPlay(_)) if has_cursor => &[Cursor, GameInPlay, Screen, Everywhere],
                Some(Activity::GameInPlay(_)) => &[GameInPlay, Screen, Everywhere],
                Some(_) if walk.is_some() => &[Replay, Puzzle, Screen, Everywhere],
                Some(_) if has_cursor => &[Cursor, Puzzle, Screen, Everywhere],
                Some(_) => &[Puzzle, Screen, Everywhere],
            },
        }
    }

    pub fn perform(&mut self, action: Action) -> Flow {
        let outcome = match (action, self.overlay.take()) {
            (Action::Quit, _) => return Flow::Quit,
            (Action::Suspend | Action::Redraw, overlay) => {
                self.overlay = overlay;
                return if action == Action::Suspend { Flow::Suspend } else { Flow::Redraw };
            }
            (Action::Close, Some(_)) => {
                self.arrangement.scroll = 0;
                Ok(())
            }
            (Action::Confirm, Some(Overlay::Prompt(prompt))) => return self.run_command(prompt.text()),
            (_, Some(overlay)) => self.perform_in_overlay(action, overlay),
            (_, None) if self.bench.answer().is_some() => self.perform_in_answer(action),
            (_, None) => match self.bench.mode() {
                Mode::Lab => self.perform_in_lab(action),
                Mode::Setup(_) => self.perform_in_setup(action),
                Mode::Play(_) | Mode::Rules(_) => self.perform_in_play(action),
                Mode::Analysis(_) | Mode::Review(_) | Mode::Steps => self.perform_in_view(action),
            },
        };
        self.report(outcome)
    }

    pub fn report(&mut self, outcome: Done) -> Flow {
        if let Err(refusal) = outcome {
            self.bench.complain(refusal);
        }
        Flow::Draw
    }

    /// Picks the point under the cursor, and plays the move if that completes one.
    pub fn pick(&mut self) -> Done {
        let Some(cursor) = &mut self.cursor else { return Ok(()) };
        let Some(mv) = cursor.pick(self.bench.history().position())? else { return Ok(()) };
        self.bench.play(mv)
    }

    /// A cursor, a turned board or an enlarged panel may make no sense in another game.
    pub fn follow_game(&mut self) {
        let game = Some(self.bench.game());
        if self.arrangement.game != game {
            (self.cursor, self.arrangement) = (None, Arrangement { game, ..Arrangement::default() });
            self.keymap = Keymap::new(self.bench.settings()).expect("loading has checked the keys");
        }
    }

    pub fn focus(&mut self, panel: Option<Pane>) {
        (self.arrangement.focus, self.arrangement.scroll) = (panel, 0);
    }

    pub fn scroll(&mut self, by: isize) {
        let most = self.drawing.most_scroll;
        self.arrangement.scroll = self.arrangement.scroll.min(most).saturating_add_signed(by).min(most);
    }
}
