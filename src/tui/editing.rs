//! The actions of the position editor.

use super::action::Action;
use super::app::App;
use super::cursor::Cursor;
use crate::board::Point;
use crate::workbench::{Done, Touch};

impl App {
    /// Where the editor's cursor is. It starts at the top left.
    pub fn setup_point(&self) -> Point {
        self.cursor.as_ref().map_or(Point { column: 0, row: 0 }, |cursor| cursor.point)
    }

    pub fn perform_in_setup(&mut self, action: Action) -> Done {
        let point = self.setup_point();
        self.cursor = Some(Cursor::at(point, false));
        let touch = match action {
            Action::CyclePiece => Some(Touch::Cycle(point)),
            Action::PutPiece(side) => Some(Touch::Put(point, side)),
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
