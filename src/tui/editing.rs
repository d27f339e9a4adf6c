//! The actions of the position editor.

use super::action::Action;
use super::app::App;
use super::cursor::Cursor;
use crate::board::Point;
use crate::game::Side;
use crate::workbench::{Done, Touch};

impl App {
    /// Where the editor's cursor is. It starts at the top left.
    pub fn setup_point(&self) -> Point {
        self.cursor.as_ref().map_or(Point { column: 0, row: 0 }, |cursor| cursor.point)
    }

    /// Puts down the piece that a letter stands for, if any does: the first side's for a capital.
    pub fn type_piece(&mut self, letter: char) {
        let kinds = self.bench.game().piece_kinds;
        if let Some(kind) = kinds.iter().position(|(known, _)| known.eq_ignore_ascii_case(&letter)) {
            self.perform(Action::TouchDraft(Touch::Kind(kind as u8)));
            self.perform(Action::PutPiece(Some(Side::BOTH[usize::from(letter.is_lowercase())])));
        }
    }

    pub fn perform_in_setup(&mut self, action: Action) -> Done {
        let point = self.setup_point();
        self.cursor = Some(Cursor::at(point, false));
        let touch = match action {
            Action::CyclePiece => Some(Touch::Cycle(point)),
            Action::PutPiece(side) => Some(Touch::Put(point, side)),
            Action::MarkRight if !self.bench.game().piece_kinds.is_empty() => Some(Touch::Right(point)),
            Action::TouchDraft(touch) => Some(touch),
            _ => None,
        };
        match action {
            _ if let Some((setup, touch)) = self.bench.setup_mut().zip(touch) => setup.touch(touch),
            Action::Confirm => self.bench.finish_setup()?,
            Action::Close => self.bench.cancel_setup(),
            Action::MoveCursor(..) | Action::Help => self.perform_in_view(action)?,
            _ => self.bench.say("finish the position first, or cancel it"),
        }
        self.cursor.take_if(|_| self.bench.setup().is_none());
        Ok(())
    }
}
