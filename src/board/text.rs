//! The board of a game that has only lines of text to show.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::{Board, Scene};
use crate::game::Game;
use crate::text::{counted, printable};

/// It leaves room for the frame's words, and for the panel below.
const LEAST_SIZE: Size = Size::new(31, 5);
const MOST_SIZE: Size = Size::new(400, 200);

pub struct TextBoard<G>(pub fn(&G) -> String);

fn size_of(text: &str) -> Size {
    let (width, height) = (text.lines().map(str::width).max().unwrap_or(0), text.lines().count());
    Size::new(width.min(MOST_SIZE.width.into()) as u16, height.min(MOST_SIZE.height.into()) as u16)
}

/// The room that a board of plain text needs.
pub fn text_size(text: &str) -> Size {
    let size = size_of(&printable(text));
    Size::new(size.width.max(LEAST_SIZE.width), size.height.max(LEAST_SIZE.height))
}

pub fn draw_text(text: &str, area: Rect, buffer: &mut Buffer) {
    let text = printable(text);
    let size = size_of(&text);
    let area = area.centered(size.width.into(), size.height.into()).intersection(buffer.area);
    for (row, line) in area.rows().zip(text.lines()) {
        buffer.set_stringn(row.x, row.y, line, row.width.into(), Style::new());
    }
}

impl<G: Game> Board<G> for TextBoard<G> {
    fn sizes(&self, position: &G) -> Vec<Size> {
        vec![text_size(&self.0(position))]
    }

    fn draw(&self, scene: &Scene<G>, area: Rect, buffer: &mut Buffer) {
        draw_text(&self.0(scene.position), area, buffer);
    }

    fn summary(&self, position: &G) -> String {
        counted(position.count_moves(), "move")
    }
}
