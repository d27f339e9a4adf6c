//! Depth against move number, for all three policies over the current line.

use ratatui::style::Stylize;
use ratatui::text::Span;

use super::MEASURING_HEIGHT;
use super::Measure;
use super::Panel;
use super::View;
use crate::board::theme::{ACCENT, DIM, GOOD, GRID, PAST};
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, dim};
use crate::workbench::CurvePoint;

const AXIS_WIDTH: usize = 4;
/// The legend, the axis and the move numbers.
const OTHER_ROWS: usize = 3;
const MOST_COLUMNS_PER_PLY: usize = 3;
const MOST_ROWS_PER_DEPTH: u32 = 3;
const LABEL_SPACING: usize = 6;

#[derive(Debug)]
pub struct ChartPanel;

impl Panel for ChartPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Depth by move");
        let curve = view.bench.analysis().curve.points.as_slice();
        let depths = || curve.iter().flat_map(|point| point.depths).flatten();
        let Some((low, high)) = depths().min().zip(depths().max()) else { return content };
        content.push(vec![dim("─ fixed  "), "□ linear  ".fg(PAST), "● fuzzy  ".fg(GOOD), "◉ both".fg(GOOD)]);

        if !view.bench.analysis().curve.is_complete {
            content.footer = dim("searching…").into();
        }

        let width = room.width.saturating_sub(AXIS_WIDTH).clamp(1, curve.len() * MOST_COLUMNS_PER_PLY);
        let columns: Vec<&CurvePoint> =
            (0..width).map(|column| &curve[column * curve.len() / width]).collect();
        let here = columns.iter().rposition(|point| point.ply <= view.bench.history().moves().len());
        // A row stands for several depths when there are more of them than rows.
        let rows = room.height.saturating_sub(OTHER_ROWS).max(1) as u32;
        let band = (high - low + 1).div_ceil(rows);
        let levels = (high - low) / band + 1;
        let spacing = ((rows - 1) / (levels - 1).max(1)).clamp(1, MOST_ROWS_PER_DEPTH);
        for level in (0..levels).rev() {
            for _ in (1..spacing).filter(|_| level + 1 < levels) {
                content.push(dim("   │"));
                content.add(here.map_or(String::new(), |column| " ".repeat(column) + "│").fg(ACCENT));
            }
            content.push(dim(format!("{:2} │", low + level * band)));
            for (column, point) in columns.iter().enumerate() {
                let [fixed, linear, fuzzy] =
                    point.depths.map(|depth| depth.is_some_and(|depth| (depth - low) / band == level));
                let mark: Span = match (fixed, linear, fuzzy) {
                    (_, true, true) => "◉".fg(GOOD),
                    (_, false, true) => "●".fg(GOOD),
                    (_, true, false) => "□".fg(PAST),
                    (true, false, false) => "─".fg(DIM),
                    _ if here == Some(column) => "│".fg(ACCENT),
                    _ => " ".into(),
                };
                content.button(mark, Action::GoToPly(point.ply));
            }
        }
        content.push("   └".fg(GRID));
        (0..width).for_each(|column| {
            content.add(if here == Some(column) { "▲".fg(ACCENT) } else { "─".fg(GRID) })
        });
        let room_for_labels = room.width.saturating_sub(AXIS_WIDTH + LABEL_SPACING / 2);
        let labels = columns
            .iter()
            .take(room_for_labels)
            .step_by(LABEL_SPACING)
            .map(|point| format!("{:<LABEL_SPACING$}", point.move_number));
        content.push(dim(" ".repeat(AXIS_WIDTH) + &labels.collect::<String>()));
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (MEASURING_HEIGHT - 2, MEASURING_HEIGHT)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.insight().is_none() && view.position().extent().is_none()
    }
}
