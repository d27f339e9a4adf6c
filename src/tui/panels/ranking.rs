//! The moves in the order of their ranking, and the line under which they are not searched.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use crate::board::theme::{ACCENT, PAST};
use crate::game::Game;
use crate::search::Switch;
use crate::tui::content::{Content, Room, dim};

const LEAST_ROWS: usize = 8;
/// A rank, a move and a bonus.
const CELL_WIDTH: usize = 12;

#[derive(Debug)]
pub struct RankingPanel;

impl Panel for RankingPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (analysis, mut content) = (view.bench.analysis(), Content::titled("Ranking"));
        let (ranking, options) = (analysis.ranking(), &analysis.plan().options);
        let width = options.width.unwrap_or(usize::MAX).min(ranking.len());
        let pairs = if view.position().is_mid_turn() {
            String::new()
        } else {
            format!(", {} pairs", width * width.saturating_sub(1) / 2)
        };
        content.add(dim(format!(" · width {width}{pairs}")));
        let columns = ((room.width + 2) / (CELL_WIDTH + 1)).max(1);
        let cells: Vec<_> = (1..)
            .zip(ranking)
            .map(|(rank, &(mv, bonus))| format!("{rank:2} {:3}{bonus:5}  ", view.position().move_text(mv)))
            .collect();
        cells[..width].chunks(columns).for_each(|row| content.push(row.concat().fg(PAST)));
        if width < cells.len() {
            let words =
                if options.has(Switch::Threats) { " searched only if forced " } else { " not searched " };
            content.push(format!("{words:─^0$}", room.width).fg(ACCENT));
            cells[width..].chunks(columns).for_each(|row| content.push(dim(row.concat())));
        }
        if !room.whole {
            content.keep(0..room.height);
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, 0)
    }

    fn applies(&self, view: &View) -> bool {
        !view.bench.analysis().ranking().is_empty()
    }
}
