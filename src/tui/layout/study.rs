//! The layouts of the Review and Play views, and of the position editor.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Placement, board_and_game, board_size, is_narrow, last_row, narrow_board, stack};
use crate::tui::content::FRAME_HEIGHT;
use crate::tui::panels::*;

const REVIEW_TABS: [Pane; 4] = [GRAPH, MISTAKES, LINES, GAME];

pub fn review(view: &View, area: Rect) -> Placement {
    let (board, focus) =
        (board_size(view, area), view.arrangement.focus.filter(|panel| REVIEW_TABS.contains(panel)));
    // The review knows only the main line, so in a variation the live analysis takes the verdict's place.
    let verdict = Some(if view.bench.is_in_variation() { LINES } else { VERDICT });
    let (graph, accuracy, mistakes) = (Some(GRAPH), Some(ACCURACY), Some(MISTAKES));
    if is_narrow(board, area) {
        let wanted = [narrow_board(board, area), verdict, graph, accuracy, Some(GAME)];
        let panels = focus.map_or_else(|| stack(view, area, &wanted), |panel| vec![(panel, area)]);
        return Placement { panels, ..Placement::of(REVIEW_TABS.to_vec(), last_row(area)) };
    }
    let [board_area, game_area, right] = board_and_game(board, area);
    let mut panels = vec![(BOARD, board_area), (GAME, game_area)];
    match focus {
        Some(panel) => panels.push((panel, right)),
        None => panels.extend(stack(view, right, &[graph, verdict, accuracy, mistakes])),
    }
    Placement { panels, ..Placement::of(REVIEW_TABS.to_vec(), last_row(right)) }
}

pub fn beside_board(view: &View, area: Rect, main: Pane, other: Option<Pane>) -> Placement {
    let board = board_size(view, area);
    let panels = if is_narrow(board, area) {
        let needs_board = view.bench.menu().is_none() || view.bench.rules().is_some();
        let height = narrow_board(board, area).filter(|_| needs_board).map_or(0, |_| board.height);
        let [above, below] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
        [vec![(BOARD, above)], stack(view, below, &[Some(main), other])].concat()
    } else {
        let [left, right] =
            Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).areas(area);
        [vec![(BOARD, left)], stack(view, right, &[Some(main), other])].concat()
    };
    Placement {
        panels,
        board_rows: board.height - FRAME_HEIGHT,
        ..Placement::of(Vec::new(), Rect::default())
    }
}
