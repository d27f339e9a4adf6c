//! Keys, clicks and pastes become actions.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::action::Action;
use super::app::{App, Flow};
use super::cursor::Cursor;
use super::help::how_to_move;
use super::overlay::Overlay;
use crate::board::Point;
use crate::record::LARGEST_FILE_MIB;
use crate::text::{Encoding, decode, read_stream};
use crate::workbench::Refusal;

/// Rows that a notch of the wheel scrolls.
const WHEEL_ROWS: isize = 3;
const LONGEST_ANSWER: usize = 60;

impl App {
    pub fn handle(&mut self, event: Event) -> Flow {
        let flow = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => self.point(mouse),
            Event::Paste(text) => self.paste(&text),
            Event::Resize(..) => Flow::Draw,
            _ => Flow::Idle,
        };
        if flow != Flow::Idle {
            // Until the next drawing, what could be clicked may refer to things that are gone.
            self.drawing.hits.clear();
        }
        flow
    }

    fn takes_moves(&self) -> bool {
        self.contexts().iter().any(|context| context.takes_moves())
    }

    fn press(&mut self, mut key: KeyEvent) -> Flow {
        // Over a slow link, Esc and the next key arrive together and look like Alt.
        if key.modifiers == KeyModifiers::ALT || key.modifiers == KeyModifiers::ALT | KeyModifiers::SHIFT {
            key.modifiers.remove(KeyModifiers::ALT);
            self.perform(Action::Close);
        }
        self.bench.attend();
        if let Some(action) = self.keymap.action(self.contexts(), key) {
            return self.perform(action);
        }
        let letter = key.code.as_char().filter(|_| !key.modifiers.contains(KeyModifiers::CONTROL));
        let (is_asked, takes_moves) = (self.is_asked(), self.takes_moves());
        match (&mut self.overlay, letter) {
            (Some(Overlay::Prompt(prompt)), _)
                if key.code == KeyCode::Backspace && prompt.text().is_empty() =>
            {
                self.overlay = None
            }
            (Some(Overlay::Prompt(prompt)), _) => prompt.edit(key, &self.bench),
            (Some(Overlay::Picker(picker)), _) if letter.is_some() || key.code == KeyCode::Backspace => {
                picker.filter(letter, &self.bench)
            }
            (None, Some(letter)) if is_asked && self.arrangement.typed.len() < LONGEST_ANSWER => {
                self.arrangement.typed.push(letter)
            }
            (None, None) if is_asked && key.code == KeyCode::Backspace => drop(self.arrangement.typed.pop()),
            (None, Some(letter)) if self.bench.setup().is_some() => self.type_piece(letter),
            (None, Some(letter)) if takes_moves && (self.bench.game().starts_move)(letter) => {
                self.open_prompt(&letter.to_string(), true)
            }
            (None, Some(letter))
                if takes_moves && (self.bench.game().looks_like_move)(&format!("{letter}1")) =>
            {
                self.bench.say(how_to_move(self.bench.history().position()))
            }
            _ => {}
        }
        Flow::Draw
    }

    fn paste(&mut self, text: &str) -> Flow {
        self.bench.attend();
        if let Some(Overlay::Prompt(prompt)) = &mut self.overlay {
            prompt.paste(text, &mut self.bench);
            return Flow::Draw;
        }
        self.overlay = None;
        self.bench.close_answer();
        let text = read_stream(text.as_bytes(), LARGEST_FILE_MIB)
            .and_then(|bytes| decode(bytes, Some(Encoding::UTF_8), &|_| None))
            .map_err(|cause| Refusal::because(format!("cannot paste: {cause}")));
        let outcome = text.and_then(|text| self.bench.paste(text.text()));
        self.report(outcome)
    }

    fn point(&mut self, mouse: MouseEvent) -> Flow {
        let cell = Position::new(mouse.column, mouse.row);
        let is_setting_up = self.overlay.is_none() && self.bench.setup().is_some();
        let on_board = (self.takes_moves() || is_setting_up) && self.drawing.board.contains(cell);
        let position = self.bench.history().position();
        let point =
            position.point_at(self.drawing.board, self.arrangement.flipped, cell).filter(|_| on_board);
        let wheel = |by: isize| match (on_board, self.bench.walk()) {
            (true, Some(_)) => Action::WalkOn(by),
            (true, None) => Action::Step(by),
            (false, _) => Action::Scroll(by * WHEEL_ROWS),
        };
        let is_dropped =
            |cursor: &Cursor| Some(cursor.point) != point && !cursor.choices(position).is_empty();
        let action = match (mouse.kind, point) {
            (MouseEventKind::Down(button), Some(point)) if is_setting_up => {
                self.cursor = Some(Cursor::at(point, false));
                if button == MouseButton::Left { Action::CyclePiece } else { Action::PutPiece(None) }
            }
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) if is_setting_up => return Flow::Idle,
            (MouseEventKind::ScrollUp, _) => wheel(-1),
            (MouseEventKind::ScrollDown, _) => wheel(1),
            (MouseEventKind::Down(MouseButton::Left), Some(_)) if self.bench.walk().is_some() => {
                Action::Close
            }
            (MouseEventKind::Down(MouseButton::Left), Some(point)) => return self.click_point(point),
            (MouseEventKind::Up(MouseButton::Left), Some(point))
                if self.cursor.as_ref().is_some_and(is_dropped) =>
            {
                return self.click_point(point);
            }
            (MouseEventKind::Down(MouseButton::Left), None) => {
                let Some(&(_, action)) = self.drawing.hits.iter().rfind(|(area, _)| area.contains(cell))
                else {
                    return Flow::Idle;
                };
                action
            }
            _ => return Flow::Idle,
        };
        self.bench.attend();
        self.perform(action)
    }

    fn click_point(&mut self, point: Point) -> Flow {
        self.bench.attend();
        self.bench.stop_autoplay();
        self.cursor.get_or_insert(Cursor::at(point, true)).point = point;
        let outcome = self.pick();
        let position = self.bench.history().position();
        self.cursor.take_if(|cursor| cursor.by_mouse && cursor.choices(position).is_empty());
        self.report(outcome)
    }
}
