//! What a panel has to show, before it is framed, and the small parts that panels are made of.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};

use super::action::Action;
use crate::board::theme::{DIM, GRID, Theme};
pub use crate::text::{clip, wrap};

/// The cells that a frame takes from a panel's width and height.
pub const FRAME_WIDTH: u16 = 4;
pub const FRAME_HEIGHT: u16 = 2;

pub type Row = Line<'static>;

/// The parts of the screen that can be clicked, and what a click does. Later ones lie on top.
pub type Hits = Vec<(Rect, Action)>;

/// The space inside a panel.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    /// Whether to give all there is, because it can be scrolled or is being measured.
    pub whole: bool,
}

impl Room {
    pub fn inside(area: Rect, whole: bool) -> Room {
        let inner = inside(area);
        Room { width: inner.width.into(), height: inner.height.into(), whole }
    }
}

/// Rows of text, some of which can be clicked.
#[derive(Default)]
pub struct Content {
    pub title: Row,
    pub footer: Row,
    pub rows: Vec<Row>,
    /// By row and columns. The title is row `None`.
    clicks: Vec<(Option<usize>, Range<usize>, Action)>,
}

impl Content {
    pub fn titled(title: impl Into<String>) -> Content {
        Content { title: title.into().bold().into(), ..Content::default() }
    }

    pub fn push(&mut self, row: impl Into<Row>) {
        self.rows.push(row.into());
    }

    /// For a list with the best first: what does not fit is left to the enlarged panel.
    pub fn cut_to(mut self, room: Room) -> Content {
        self.rows.truncate(if room.whole { usize::MAX } else { room.height });
        self
    }

    /// Adds text over as many rows as it needs.
    pub fn push_wrapped(&mut self, text: &str, width: usize, style: impl Into<Style> + Copy) {
        self.rows.extend(wrap(text, width).into_iter().map(|row| Line::styled(row, style)));
    }

    /// Adds a clickable span to the last row.
    pub fn button(&mut self, span: Span<'static>, action: Action) {
        let index = self.rows.len().checked_sub(1);
        let row = self.rows.last_mut().unwrap_or(&mut self.title);
        self.clicks.push((index, row.width()..row.width() + span.width(), action));
        row.push_span(span);
    }

    /// `cells` count from the first row's start.
    pub fn make_clickable(&mut self, cells: Rect, action: Action) {
        let columns = usize::from(cells.x)..cells.right().into();
        self.clicks.extend(cells.rows().map(|row| (Some(row.y.into()), columns.clone(), action)));
    }

    /// Adds as much of a line of play as fits on the last row. A click on a move does `action` with its number,
    /// from 1. The move numbered `current` is marked, and kept in sight.
    pub fn add_line(
        &mut self,
        texts: Vec<String>,
        current: usize,
        width: usize,
        action: impl Fn(usize) -> Action,
    ) {
        let widest = texts.iter().map(String::len).max().unwrap_or(0) + 1;
        let fitting = (width.saturating_sub(self.rows.last().map_or(0, Row::width)) / widest).max(1);
        let is_cut = texts.len() > fitting.max(current);
        for (number, text) in (1..).zip(texts).skip(current.saturating_sub(fitting)).take(fitting) {
            self.add(" ");
            self.button(if number == current { text.reversed() } else { text.into() }, action(number));
        }
        if is_cut && self.rows.last().is_some_and(|row| row.width() < width) {
            self.add(dim("…"));
        }
    }

    /// Adds plain text to the last row.
    pub fn add(&mut self, span: impl Into<Span<'static>>) {
        self.rows.last_mut().unwrap_or(&mut self.title).push_span(span);
    }

    /// Keeps these rows only.
    pub fn keep(&mut self, rows: Range<usize>) {
        self.rows.truncate(rows.end);
        self.rows.drain(..rows.start.min(self.rows.len()));
        self.clicks.retain(|(row, ..)| row.is_none_or(|row| rows.contains(&row)));
        self.clicks.iter_mut().for_each(|(row, ..)| *row = row.map(|row| row - rows.start));
    }

    /// Draws it in a frame, from row `scroll` on. Returns the most that it can be scrolled.
    pub fn draw(
        mut self,
        area: Rect,
        scroll: usize,
        theme: Theme,
        buffer: &mut Buffer,
        hits: &mut Hits,
    ) -> usize {
        let pad = |row: Row| {
            if row.width() == 0 {
                row
            } else {
                Line::from([vec![" ".into()], row.spans, vec![" ".into()]].concat())
            }
        };
        let inner = inside(area);
        let most_scroll = self.rows.len().saturating_sub(inner.height.into());
        let scroll = scroll.min(most_scroll);
        self.keep(scroll..scroll + usize::from(inner.height));
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(GRID).title_style(Color::Reset);
        block.title(pad(self.title)).title_bottom(pad(self.footer).right_aligned()).render(area, buffer);
        for (mut row, place) in self.rows.into_iter().zip(inner.rows()) {
            row.spans.iter_mut().for_each(|span| span.content = theme.spell(&span.content).into());
            row.render(place, buffer);
        }
        if scroll < most_scroll && !inner.is_empty() {
            buffer[(area.right() - 1, inner.bottom() - 1)].set_char('▼');
        }
        for (row, columns, action) in self.clicks {
            let (x, y) = (
                inner.x.saturating_add(columns.start as u16),
                row.map_or(area.y, |row| inner.y + row as u16),
            );
            hits.push((Rect::new(x, y, columns.len() as u16, 1).intersection(area), action));
        }
        most_scroll
    }

    /// Draws it with no frame: any title on the first row, and the footer on the last if `spares_row`, or else
    /// beside the title. Returns the space between.
    pub fn draw_bare(self, area: Rect, spares_row: bool, buffer: &mut Buffer) -> Rect {
        let heights = [u16::from(self.title.width() > 0), u16::from(spares_row)].map(Constraint::Length);
        let [top, middle, foot] = Layout::vertical([heights[0], Constraint::Fill(1), heights[1]]).areas(area);
        let is_crowded = !spares_row && self.title.width() + self.footer.width() >= area.width.into();
        let title = if is_crowded { self.title.spans.into_iter().take(1).collect() } else { self.title };
        if spares_row || title.width() + self.footer.width() < area.width.into() {
            self.footer.right_aligned().render(if spares_row { foot } else { top }, buffer);
        }
        title.render(top, buffer);
        self.rows.into_iter().zip(middle.rows()).for_each(|(row, place)| row.render(place, buffer));
        middle
    }
}

/// The space inside a panel's frame.
pub fn inside(area: Rect) -> Rect {
    Block::bordered().padding(Padding::horizontal(1)).inner(area).intersection(area)
}

pub fn dim(text: impl Into<String>) -> Span<'static> {
    text.into().fg(DIM)
}

/// A bar that is `share` full.
pub fn bar(share: f64, width: usize, colour: Color) -> [Span<'static>; 2] {
    let filled = ((share * width as f64).round() as usize).min(width);
    ["■".repeat(filled).fg(colour), "·".repeat(width - filled).fg(GRID)]
}

/// Two columns of rows side by side, the left one `left_width` wide.
pub fn beside(left: Vec<Row>, left_width: usize, right: Vec<Row>) -> Vec<Row> {
    let rows = left.len().max(right.len());
    let (mut left, mut right) = (left.into_iter(), right.into_iter());
    let join = |_| {
        let mut row = left.next().unwrap_or_default();
        row.push_span(" ".repeat(left_width.saturating_sub(row.width())));
        row.extend(right.next().unwrap_or_default().spans);
        row
    };
    (0..rows).map(join).collect()
}

/// A cell filled from below, by eighths.
pub const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
