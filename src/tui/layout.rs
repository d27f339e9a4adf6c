//! Sharing a view out among its panels.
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

const STEPS_TABS: [Panel; 4] = [Panel::Search, Panel::Code, Panel::Eval, Panel::Board];
/// From this height on, the sentence of the Steps view gets a further row.
const TALL: u16 = 30;

pub struct Placement {
    pub panels: Vec<(Panel, Rect)>,
    /// The panels that can be enlarged, and the row on which to list them.
    pub tabs: Vec<Panel>,
    pub tab_row: Rect,
}

pub fn place<G: Drawn>(view: &View<G>, area: Rect) -> Placement {
    match view.bench.steps() {
        Some(steps) => place_steps(view, &steps.at().root, area),
        None => place_analysis(view, area),
    }
}

fn framed(size: &Size) -> Size {
    Size::new(size.width.saturating_add(FRAME_WIDTH), size.height + FRAME_HEIGHT)
}

fn last_row(area: Rect) -> Rect {
    area.rows().next_back().unwrap_or_default()
}

/// The sentence runs along the foot. A textbook tree takes the top, and any other board the left.
fn place_steps<G: Drawn>(view: &View<G>, root: &G, area: Rect) -> Placement {
    use Panel::{Board, Code, Eval, Search, Story, Window};
    let (least_story, liked_story) = Story.heights(view, area.width);
    let usual_story = (least_story + u16::from(area.height >= TALL)).min(area.height);
    let upper = Rect { height: area.height - usual_story, ..area };
    // A long sentence covers the foot of the other panels, so that they do not jump about.
    let story_height = liked_story.min(area.height / 2).max(usual_story);
    let story = Rect { y: area.bottom() - story_height, height: story_height, ..area };
    let split = |area: Rect, width: u16| {
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas::<2>(area)
    };

    let below_tree = Code.heights(view, area.width).0;
    let drawing = root
        .search_sizes()
        .iter()
        .map(framed)
        .rfind(|size| size.width <= upper.width && size.height + below_tree <= upper.height);
    let fits = |size: &Size| {
        size.height <= upper.height && size.width + LEAST_COLUMN_WIDTH.max(size.width) <= upper.width
    };
    let board = root.board_sizes().iter().map(framed).rfind(fits).filter(|_| root.extent().is_none());
    let focus = view.arrangement.focus.filter(|panel| STEPS_TABS.contains(panel));
    let mut panels = match (focus, drawing, board) {
        (Some(panel), _, Some(board)) if panel != Board => {
            let [left, right] = split(upper, board.width);
            vec![(Board, left), (panel, right)]
        }
        (Some(panel), ..) => vec![(panel, upper)],
        (None, Some(drawing), _) => {
            let [top, rest] = Layout::vertical([
                Constraint::Length(drawing.height.max(upper.height / 2)),
                Constraint::Fill(1),
            ])
            .areas(upper);
            let [left, right] = split(rest, (rest.width / 2).min(rest.width.saturating_sub(COLUMN_WIDTH)));
            [vec![(Board, top), (Code, right)], stack(view, left, &[Some(Window), Some(Search)])].concat()
        }
        (None, None, Some(board)) => {
            let [left, right] = split(upper, board.width);
            let mut panels = stack(
                view,
                Rect { y: left.y + board.height, height: left.height - board.height, ..left },
                &[Some(Eval)],
            );
            panels.retain(|(panel, area)| area.height >= panel.heights(view, area.width).0);
            panels
                .push((Board, if panels.is_empty() { left } else { Rect { height: board.height, ..left } }));
            if right.width >= 2 * COLUMN_WIDTH {
                let [middle, right] = split(right, right.width - COLUMN_WIDTH);
                [panels, vec![(Search, middle)], stack(view, right, &[Some(Window), Some(Code)])].concat()
            } else {
                [panels, search_column(view, right)].concat()
            }
        }
        (None, None, None) => search_column(view, upper),
    };
    panels.push((Story, story));
    Placement { panels, tabs: STEPS_TABS.to_vec(), tab_row: last_row(story) }
}

/// The outline of the search above its window and its code; it gets the rows that those leave.
fn search_column<G: Drawn>(view: &View<G>, area: Rect) -> Vec<(Panel, Rect)> {
    let least = |panel: Panel| panel.heights(view, area.width).0;
    let spare = area.height.saturating_sub(least(Panel::Search) + least(Panel::Window) + least(Panel::Code));
    let code = Panel::Code.heights(view, area.width).1.min(least(Panel::Code) + spare.div_ceil(2));
    let heights = [
        Constraint::Min(least(Panel::Search)),
        Constraint::Length(least(Panel::Window)),
        Constraint::Length(code),
    ];
    [Panel::Search, Panel::Window, Panel::Code]
        .into_iter()
        .zip(Layout::vertical(heights).areas::<3>(area))
        .collect()
}

fn place_analysis<G: Drawn>(view: &View<G>, area: Rect) -> Placement {
    let boards: Vec<Size> = view.position().board_sizes().iter().map(framed).collect();
    let focus = view.arrangement.focus;
    let comparison = Some(Panel::Compare).filter(|_| view.bench.analysis().is_comparing());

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
    let nodes = Some(Panel::Nodes).filter(|_| !view.bench.analysis().samples());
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
            panels.extend(stack(view, second, &[Some(Panel::Tree), nodes]));
        }
        None => {
            let wanted = [Some(Panel::Depth), comparison, note, Some(Panel::Tree), Some(Panel::Chart), nodes];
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
