//! Sharing a view out among its panels. Whatever does not fit is a Tab away.

mod analysis;
mod lab;
mod player;
mod steps;
mod study;

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::content::{FRAME_HEIGHT, FRAME_WIDTH};
use crate::settings;
use crate::tui::panels::*;
use crate::workbench::Mode;

/// The width that a column of panels is designed for, and the least that it can do with.
const COLUMN_WIDTH: u16 = 45;
const LEAST_COLUMN_WIDTH: u16 = 35;
/// The rows kept for a panel under the board, when a larger one is chosen.
const UNDER_BOARD: u16 = 4;

pub struct Placement {
    pub panels: Vec<(Pane, Rect)>,
    /// The panels that can be enlarged, and the row on which to list them.
    pub tabs: Vec<Pane>,
    pub tab_row: Rect,
    /// The most rows of its panel that the board is centred in, so that it keeps its place from view to view.
    pub board_rows: u16,
    /// The panels that have no frame.
    pub bare: &'static [Pane],
}

impl Placement {
    /// With no panels yet.
    fn of(tabs: Vec<Pane>, tab_row: Rect) -> Placement {
        Placement { panels: Vec::new(), tabs, tab_row, board_rows: u16::MAX, bare: &[] }
    }
}

pub fn place(view: &View, area: Rect) -> Placement {
    match view.bench.mode() {
        _ if let Some(steps) = view.bench.steps() => steps::place(view, steps, area),
        _ if let Some(lab) = view.bench.lab() => lab::place(view, lab, area),
        Mode::Setup(_) => study::beside_board(view, area, SETUP, None),
        Mode::Analysis(_) | Mode::Review(_) | Mode::Play(_)
            if view.bench.layout() == settings::Layout::Player
                && view.bench.menu().is_none()
                && view.position().extent().is_none()
                && let Some(placement) = player::place(view, area) =>
        {
            placement
        }
        Mode::Review(_) => study::review(view, area),
        Mode::Play(_) => study::beside_board(view, area, PLAY, view.bench.game_in_play().map(|_| GAME)),
        Mode::Rules(_) => study::beside_board(view, area, PLAY, None),
        _ => analysis::place(view, area),
    }
}

/// The board with its frame. It widens only while it leaves the figures more than half of the width.
fn board_size(view: &View, area: Rect) -> Size {
    let boards: Vec<Size> = view.position().board_sizes().iter().map(framed).collect();
    let fits = |size: &&Size| {
        size.height + UNDER_BOARD <= area.height
            && (size.width == boards[0].width
                || size.width + COLUMN_WIDTH.max(size.width * 5 / 4) <= area.width)
    };
    *boards.iter().rfind(fits).unwrap_or(&boards[0])
}

/// Whether a column of panels has no room beside the board.
fn is_narrow(board: Size, area: Rect) -> bool {
    area.width < board.width + LEAST_COLUMN_WIDTH || area.height < board.height
}

/// The board, if it fits on a narrow screen at all.
fn narrow_board(board: Size, area: Rect) -> Option<Pane> {
    Some(BOARD).filter(|_| area.height >= board.height && area.width + 2 >= board.width)
}

/// The areas of the board, of the game under it, which may be empty, and of the rest.
fn board_and_game(board: Size, area: Rect) -> [Rect; 3] {
    let [left, right] =
        Layout::horizontal([Constraint::Length(board.width), Constraint::Fill(1)]).areas(area);
    let game_height = Some(area.height - board.height).filter(|&height| height > FRAME_HEIGHT).unwrap_or(0);
    let [above, below] = Layout::vertical([Constraint::Fill(1), Constraint::Length(game_height)]).areas(left);
    [above, below, right]
}

fn framed(size: &Size) -> Size {
    Size::new(size.width.saturating_add(FRAME_WIDTH), size.height + FRAME_HEIGHT)
}

fn last_row(area: Rect) -> Rect {
    area.rows().next_back().unwrap_or_default()
}

/// Stacks as many panels as get their least height, then lets each in turn grow to what it would like.
fn stack(view: &View, area: Rect, wanted: &[Option<Pane>]) -> Vec<(Pane, Rect)> {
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
    let place = |(index, (panel, height, _)): (usize, (Pane, u16, u16))| {
        let height = height + if index == taker { spare } else { 0 };
        y += height;
        (panel, Rect { y: y - height, height, ..area })
    };
    shares.into_iter().enumerate().map(place).collect()
}
