//! The search drawn as a tree: a textbook's, or one of little boards.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::board::figure::Glyph;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, Row, dim};
use crate::tui::panels::{Measure, Panel, View};

#[derive(Debug)]
pub struct DiagramPanel;

impl Panel for DiagramPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(steps) = view.bench.steps() else { return Content::default() };
        let area = Rect::new(0, 0, room.width as u16, room.height as u16);
        let Some(drawing) = steps.diagram().and_then(|diagram| diagram.subject.fit(area.as_size())) else {
            return Content::default();
        };
        let (mut content, mut buffer) = (Content::titled("Tree"), Buffer::empty(area));
        let [first, second] = steps.voice().terms.sides;
        content.add(dim(match () {
            _ if drawing.has(|glyph| matches!(glyph, Glyph::Player(_))) => {
                " · 1: 2: … say which player picks".to_owned()
            }
            _ if steps.voice().samples() => format!(" · ▲ {first}  ▼ {second}  wins/visits"),
            _ if drawing.has(|glyph| glyph == Glyph::Chance) => {
                format!(" · ▲ {first}  ▼ {second}  ○ chance  × pruned")
            }
            _ => format!(" · ▲ {first}  ▼ {second}  × pruned"),
        }));
        let Size { width, height } = area.as_size();
        if (drawing.is_folded() || drawing.size.0 > width.into() || drawing.size.1 > height.into())
            && !steps.has_pointer()
        {
            content.footer = dim(format!("{} looks round", view.keymap.key_of(Action::StartPointer))).into();
        }
        drawing.draw(view.theme, area, &mut buffer);
        content.rows.extend(area.rows().map(|row| spans(&buffer, row)));
        if view.position().extent().is_some() {
            drawing
                .places(area)
                .into_iter()
                .for_each(|(cells, mv, _)| content.make_clickable(cells, Action::PointAt(mv)));
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (3, 0)
    }
}

/// A wide letter covers the cell after its own.
fn spans(buffer: &Buffer, row: Rect) -> Row {
    let mut next = 0;
    let span = |place: Position| {
        let cell = Some(&buffer[place]).filter(|_| place.x >= next)?;
        next = place.x + cell.symbol().width().max(1) as u16;
        Some(Span::styled(cell.symbol().to_owned(), cell.style()))
    };
    row.positions().filter_map(span).collect()
}
