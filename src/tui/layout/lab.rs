//! The layout of the Lab view: the board on the left, and the score, the curves and the games beside it.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{Placement, board_size, is_narrow, last_row, stack};
use crate::tui::content::FRAME_HEIGHT;
use crate::tui::panels::*;
use crate::workbench::{Lab, Stage};

const TABS: [Pane; 4] = [RESULTS, CURVES, GAMES, BOARD];

pub fn place(view: &View, lab: &Lab, area: Rect) -> Placement {
    if lab.news().is_none() {
        return Placement { panels: vec![(GAMES, area)], ..Placement::of(Vec::new(), Rect::default()) };
    }
    let board = board_size(view, area);
    let (score, curves, games) = (Some(SCORE), Some(CURVES), Some(GAMES));
    let mut tab_row = last_row(area);
    let panels = match view.arrangement.focus.filter(|panel| TABS.contains(panel)) {
        Some(panel) => vec![(panel, area)],
        None if lab.news().is_some_and(|news| {
            news.count.is_some() || news.matches.is_empty() && matches!(news.stage, Stage::Finished(_))
        }) =>
        {
            vec![(RESULTS, area)]
        }
        None if is_narrow(board, area) => stack(view, area, &[score, games, curves]),
        None => {
            let [left, right] =
                Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).areas(area);
            tab_row = last_row(right);
            // The games go under the board if there is room for one of them.
            if area.height > board.height + FRAME_HEIGHT {
                let [above, below] =
                    Layout::vertical([Constraint::Length(board.height), Constraint::Fill(1)]).areas(left);
                [vec![(BOARD, above), (GAMES, below)], stack(view, right, &[score, curves])].concat()
            } else {
                [vec![(BOARD, left)], stack(view, right, &[score, games, curves])].concat()
            }
        }
    };
    Placement { panels, ..Placement::of(TABS.to_vec(), tab_row) }
}
