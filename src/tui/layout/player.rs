//! The player's layout of Analysis, Review and Play: the evaluation bar, the largest board, the lines and a tall move list.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::{Placement, last_row, stack};
use crate::tui::panels::*;
use crate::workbench::Mode;

const BAR_WIDTH: u16 = 2;
/// Between the bar and the board, and between that and the column.
const GAP: u16 = 1;
const LEAST_COLUMN_WIDTH: u16 = 31;
/// Wider rows of moves are hard to read, so the board gets the rest.
const WIDEST_COLUMN: u16 = 72;

/// None if there is no room beside the board.
pub fn place(view: &View, area: Rect) -> Option<Placement> {
    // The board has a row for its title and no frame, which lets a larger one fit.
    let fits = |size: &Size| {
        size.height < area.height && BAR_WIDTH + 2 * GAP + size.width + LEAST_COLUMN_WIDTH <= area.width
    };
    let board = view.position().board_sizes().into_iter().rfind(fits)?;
    let width =
        (area.width - BAR_WIDTH - 2 * GAP - board.width).min(WIDEST_COLUMN).min(area.width / 2 + BAR_WIDTH);
    let [bar, board_area, column] =
        Layout::horizontal([Constraint::Length(BAR_WIDTH), Constraint::Fill(1), Constraint::Length(width)])
            .spacing(GAP)
            .areas(area);

    if matches!(view.bench.mode(), Mode::Play(_)) {
        // The bar would give the answer away.
        let beside = match view.bench.game_in_play() {
            Some(_) => above_sheet(view, column, &[Some(PLAY)]),
            None => vec![(PLAY, column)],
        };
        let panels = [vec![(BOARD, board_area)], beside].concat();
        return Some(Placement { panels, bare: &[BOARD], ..Placement::of(Vec::new(), Rect::default()) });
    }
    let tabs = match view.bench.review() {
        Some(_) => vec![GRAPH, MISTAKES, ACCURACY, LINES, GAME],
        None => {
            [EXPLORER, THREATS, MOVES, ENDING, GAME].into_iter().filter(|panel| panel.applies(view)).collect()
        }
    };
    let [explorer, threats, moves, ending] =
        [EXPLORER, THREATS, MOVES, ENDING].map(|panel| tabs.contains(&panel).then_some(panel));
    let beside = match (view.arrangement.focus.filter(|panel| tabs.contains(panel)), view.bench.review()) {
        (Some(panel), _) => vec![(panel, column)],
        (None, Some(_)) => {
            let verdict = if view.bench.is_in_variation() { LINES } else { VERDICT };
            above_sheet(view, column, &[Some(verdict), Some(GRAPH)])
        }
        (None, None) if moves.is_some() => stack(view, column, &[Some(LINES), threats, moves, explorer]),
        (None, None) => above_sheet(view, column, &[Some(LINES), explorer, ending]),
    };
    Some(Placement {
        panels: [vec![(BAR, bar), (BOARD, board_area)], beside].concat(),
        bare: &[BAR, BOARD],
        ..Placement::of(tabs, last_row(column))
    })
}

/// Stacks some panels in as few rows as they can do with, and gives the rest to the move list.
fn above_sheet(view: &View, area: Rect, wanted: &[Option<Pane>]) -> Vec<(Pane, Rect)> {
    let heights = wanted.iter().flatten().map(|panel| match panel.heights(view, area.width) {
        (least, _) if *panel == GRAPH => least.max(area.height / 5),
        (_, liked) => liked,
    });
    let height = heights
        .fold(0, u16::saturating_add)
        .min(area.height.saturating_sub(SHEET.heights(view, area.width).0));
    let [above, below] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
    [stack(view, above, wanted), vec![(SHEET, below)]].concat()
}
