//! The layout of the Steps view.

use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::{COLUMN_WIDTH, LEAST_COLUMN_WIDTH, Placement, framed, last_row, stack};
use crate::board::text_size;
use crate::tui::panels::*;
use crate::workbench::Steps;

/// From this height on, the sentence of the Steps view gets a further row.
const TALL: u16 = 30;

/// The sentence runs along the foot. A textbook tree takes the top, and any other board the left.
pub fn place(view: &View, steps: &Steps, area: Rect) -> Placement {
    let (root, is_trace) = (steps.at().root.as_ref(), steps.source().is_file());
    let theirs = steps.source().traced().and_then(|(_, header)| header.board.as_deref());
    let tabs = [
        (FINDINGS, is_trace),
        (SEARCH, true),
        (CODE, true),
        (EVAL, root.is_some()),
        (BOARD, root.is_some() || theirs.is_some()),
    ];
    let tabs: Vec<_> = tabs.into_iter().filter_map(|(panel, applies)| applies.then_some(panel)).collect();
    // The code is a textbook's, so beside a trace it gives way to what is wrong there.
    let lower = if is_trace { FINDINGS } else { CODE };
    let (least_story, liked_story) = STORY.heights(view, area.width);
    let usual_story = (least_story + u16::from(area.height >= TALL)).min(area.height);
    let upper = Rect { height: area.height - usual_story, ..area };
    // A long sentence covers the foot of the other panels, so that they do not jump about.
    let story_height = liked_story.min(area.height / 2).max(usual_story);
    let story = Rect { y: area.bottom() - story_height, height: story_height, ..area };
    let split = |area: Rect, width: u16| {
        Layout::horizontal([Constraint::Length(width), Constraint::Fill(1)]).areas::<2>(area)
    };

    let below_tree = lower.heights(view, area.width).0;
    let drawing = root
        .map_or(Vec::new(), |root| root.search_sizes())
        .iter()
        .map(framed)
        .rfind(|size| size.width <= upper.width && size.height + below_tree <= upper.height);
    let fits = |size: &Size| {
        size.height <= upper.height && size.width + LEAST_COLUMN_WIDTH.max(size.width) <= upper.width
    };
    let sizes = match root {
        Some(root) if root.extent().is_some() => Vec::new(),
        Some(root) => root.board_sizes(),
        None => theirs.map(text_size).into_iter().collect(),
    };
    let board = sizes.iter().map(framed).rfind(fits);
    let focus = view.arrangement.focus.filter(|panel| tabs.contains(panel));
    let mut panels = match (focus, drawing, board) {
        (Some(panel), _, Some(board)) if panel != BOARD => {
            let [left, right] = split(upper, board.width);
            vec![(BOARD, left), (panel, right)]
        }
        (Some(panel), ..) => vec![(panel, upper)],
        (None, Some(drawing), _) => {
            let [top, rest] = Layout::vertical([
                Constraint::Length(drawing.height.max(upper.height / 2)),
                Constraint::Fill(1),
            ])
            .areas(upper);
            let [left, right] = split(rest, (rest.width / 2).min(rest.width.saturating_sub(COLUMN_WIDTH)));
            [vec![(BOARD, top), (lower, right)], stack(view, left, &[Some(WINDOW), Some(SEARCH)])].concat()
        }
        (None, None, Some(board)) => {
            let [left, right] = split(upper, board.width);
            let mut panels = stack(
                view,
                Rect { y: left.y + board.height, height: left.height - board.height, ..left },
                &[Some(if is_trace { CODE } else { EVAL })],
            );
            panels.retain(|(panel, area)| area.height >= panel.heights(view, area.width).0);
            panels
                .push((BOARD, if panels.is_empty() { left } else { Rect { height: board.height, ..left } }));
            if right.width >= 2 * COLUMN_WIDTH {
                let [middle, right] = split(right, right.width - COLUMN_WIDTH);
                [panels, vec![(SEARCH, middle)], stack(view, right, &[Some(WINDOW), Some(lower)])].concat()
            } else {
                [panels, search_column(view, right, lower)].concat()
            }
        }
        (None, None, None) => search_column(view, upper, lower),
    };
    panels.push((STORY, story));
    Placement { panels, tabs, tab_row: last_row(story), board_rows: u16::MAX }
}

/// The outline of the search above its window and its code; it gets the rows that those leave.
fn search_column(view: &View, area: Rect, lower: Pane) -> Vec<(Pane, Rect)> {
    let least = |panel: Pane| panel.heights(view, area.width).0;
    let spare = area.height.saturating_sub(least(SEARCH) + least(WINDOW) + least(lower));
    let code = lower.heights(view, area.width).1.min(least(lower) + spare.div_ceil(2));
    let heights =
        [Constraint::Min(least(SEARCH)), Constraint::Length(least(WINDOW)), Constraint::Length(code)];
    [SEARCH, WINDOW, lower].into_iter().zip(Layout::vertical(heights).areas::<3>(area)).collect()
}
