//! Lines on a grid of cells, which join where they meet.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthChar;

/// A cell of the screen, which may lie outside it.
pub type Spot = (i32, i32);

/// The part of the screen that may be drawn on.
pub struct Canvas<'a> {
    pub area: Rect,
    pub buffer: &'a mut Buffer,
}

impl Canvas<'_> {
    /// Writes from `spot` to the right.
    pub fn put(&mut self, (mut next, y): Spot, text: &str, style: Style) {
        for symbol in text.chars() {
            let x = next;
            next += symbol.width().unwrap_or(1).max(1) as i32;
            let cell = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(Position::from);
            if let Some(cell) =
                cell.filter(|&cell| self.area.contains(cell)).and_then(|cell| self.buffer.cell_mut(cell))
            {
                cell.reset();
                cell.set_char(symbol).set_style(style);
            }
        }
    }
}

/// The symbol for each set of directions: up is 1, down 2, left 4, right 8.
#[derive(Clone, Copy)]
pub struct Pen(&'static str);

impl Pen {
    pub const LIGHT: Pen = Pen(" │││─╯╮┤─╰╭├─┴┬┼");
    pub const HEAVY: Pen = Pen(" ┃┃┃━┛┓╋━┗┏╋━╋╋╋");
    pub const DOUBLE: Pen = Pen(" ║║║═╝╗╬═╚╔╬═╬╬╬");
}

/// Lines that have been traced and not yet drawn.
#[derive(Default)]
pub struct Tracks(HashMap<Spot, (usize, Style)>);

fn direction((x, y): Spot, (to_x, to_y): Spot) -> usize {
    usize::from(to_y < y)
        | usize::from(to_y > y) << 1
        | usize::from(to_x < x) << 2
        | usize::from(to_x > x) << 3
}

/// Every cell along straight lines from corner to corner.
pub fn cells_along(corners: &[Spot]) -> Vec<Spot> {
    let mut cells: Vec<Spot> = corners.first().copied().into_iter().collect();
    for &(to_x, to_y) in corners {
        while let Some(&(x, y)) = cells.last().filter(|&&last| last != (to_x, to_y)) {
            cells.push((x + (to_x - x).signum(), y + (to_y - y).signum()));
        }
    }
    cells
}

impl Tracks {
    /// Where lines cross, the later one's style shows.
    pub fn trace(&mut self, corners: &[Spot], style: Style) {
        for pair in cells_along(corners).windows(2) {
            for (here, there) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                let cell = self.0.entry(here).or_default();
                *cell = (cell.0 | direction(here, there), style);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, pen: Pen) {
        let symbols: Vec<String> = pen.0.chars().map(String::from).collect();
        for (&spot, &(directions, style)) in &self.0 {
            canvas.put(spot, &symbols[directions], style);
        }
    }
}
