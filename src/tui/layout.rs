//! Sharing the Analysis view out among its panels.
//!
//! With room, the board and the game stand on the left and the rest in one or two columns on the right.
//! Whatever does not fit is a Tab away.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::board::Drawn;
use super::content::{FRAME_HEIGHT, FRAME_WIDTH};
use super::panels::{Panel, View};

/// The width that a column of panels is designed for, and the least that it can do with.
const COLUMN_WIDTH: u16 = 45;
const LEAST_COLUMN_WIDTH: u16 = 40;
/// The rows kept for the Game panel when a larger board is chosen.
const GAME_HEIGHT: u16 = 4;

const TABS: [Panel; 7] =
    [Panel::Depth, Panel::Tree, Panel::Nodes, Panel::Chart, Panel::Compare, Panel::Eval, Panel::Game];

pub struct Placement {
    pub panels: Vec<(Panel, Rect)>,
    /// The panels that can be enlarged, and the row on which to list them.
    pub tabs: Vec<Panel>,
    pub tab_row: Rect,
}

pub fn place<G: Drawn>(view: &View<G>, area: Rect) -> Placement {
    let framed = |size: &Size| Size::new(size.width + FRAME_WIDTH, size.height + FRAME_HEIGHT);
    let boards: Vec<Size> = view.position().board_sizes().iter().map(framed).collect();
    let focus = view.arrangement.focus;
    let comparison = Some(Panel::Compare).filter(|_| view.bench.analysis().is_comparing());
    let last_row = |area: Rect| area.rows().next_back().unwrap_or_default();

    if area.width < boards[0].width + LEAST_COLUMN_WIDTH || area.height < boards[0].height {
        let board = Some(Panel::Board)
            .filter(|_| area.height >= boards[0].height && area.width + 2 >= boards[0].width);
        let panels = match focus {
            Some(panel) => vec![(panel, area)],
            None => stack(
                view,
                area,
                &[
                    comparison,
                    board,
                    Some(Panel::Lines),
                    Some(Panel::Game),
                    Some(Panel::Depth),
                    Some(Panel::Tree),
                ],
            ),
        };
        return Placement {
            panels,
            tabs: [&[Panel::Board, Panel::Lines], &TABS[..]].concat(),
            tab_row: last_row(area),
        };
    }

    // The board grows only while it leaves the figures more than half of the width.
    let fits = |size: &&Size| {
        size.height + GAME_HEIGHT <= area.height
            && size.width + COLUMN_WIDTH.max(size.width * 5 / 4) <= area.width
    };
    let board = *boards.iter().rfind(fits).unwrap_or(&boards[0]);
    let [left, right] =
        Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).areas(area);
    let game_height = Some(area.height - board.height).filter(|&height| height > FRAME_HEIGHT).unwrap_or(0);
    let [board_area, game_area] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(game_height)]).areas(left);
    let mut panels = vec![(Panel::Board, board_area), (Panel::Game, game_area)];

    let lines_height = Panel::Lines.heights(view, right.width).1.min(area.height / 3);
    let [lines_area, rest] =
        Layout::vertical([Constraint::Length(lines_height), Constraint::Fill(1)]).areas(right);
    let note = Some(Panel::Note).filter(|_| view.note_overflows(game_area));
    panels.push((Panel::Lines, lines_area));
    match focus.filter(|panel| TABS.contains(panel)) {
        Some(panel) => panels.push((panel, rest)),
        None if rest.width >= 2 * COLUMN_WIDTH => {
            let [first, second] = Layout::horizontal([Constraint::Fill(1); 2]).areas(rest);
            panels.extend(stack(
                view,
                first,
                &[note, Some(Panel::Depth), comparison, Some(Panel::Eval), Some(Panel::Chart)],
            ));
            panels.extend(stack(view, second, &[Some(Panel::Tree), Some(Panel::Nodes)]));
        }
        None => {
            let wanted = [
                Some(Panel::Depth),
                comparison,
                note,
                Some(Panel::Tree),
                Some(Panel::Chart),
                Some(Panel::Nodes),
            ];
            panels.extend(stack(view, rest, &wanted));
        }
    }
    Placement { panels, tabs: TABS.to_vec(), tab_row: last_row(right) }
}

/// Stacks as many panels as get their least height, then lets each in turn grow to what it would like.
fn stack<G: Drawn>(view: &View<G>, area: Rect, wanted: &[Option<Panel>]) -> Vec<(Panel, Rect)> {
    let mut spare = area.height;
    let mut shares = Vec::new();
    for &panel in wanted.iter().flatten() {
        let (least, liked) = panel.heights(view, area.width);
        if least <= spare || shares.is_empty() {
            shares.push((panel, least.min(spare), liked));
            spare -= least.min(spare);
        }
    }
    for (panel, height, liked) in &mut shares {
        let growth = liked.saturating_sub(*height);
        if growth <= spare || panel.grows_by_rows() {
            *height += growth.min(spare);
            spare -= growth.min(spare);
        }
    }
    let last = shares.len().saturating_sub(1);
    let taker = shares.iter().rposition(|(panel, ..)| panel.grows_by_rows()).unwrap_or(last);
    let mut y = area.y;
    let place = |(index, (panel, height, _)): (usize, (Panel, u16, u16))| {
        let height = height + if index == taker { spare } else { 0 };
        y += height;
        (panel, Rect { y: y - height, height, ..area })
    };
    shares.into_iter().enumerate().map(place).collect()
}
