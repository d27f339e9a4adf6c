//! The layout of the Steps view.

use crate::any::Position;
use crate::board::figure::Subject;
use crate::game::Game;
use crate::trace::Diagram;
use crate::tui::content::{FRAME_HEIGHT, FRAME_WIDTH};
use ratatui::layout::{Constraint, Layout, Rect, Size};

use super::{COLUMN_WIDTH, LEAST_COLUMN_WIDTH, Placement, framed, last_row, stack};
use crate::board::text_size;
use crate::tui::panels::*;
use crate::workbench::Steps;

/// From this height on, the sentence of the Steps view gets a further row.
const TALL: u16 = 30;
/// A search is drawn with little boards at once if its whole tree has no more nodes than this.
const MOST_BOARDS: usize = 1_500;
const WIDE_WORKING: u16 = 62;

/// The sentence runs along the foot. A drawn tree takes the top, and a board the left.
pub fn place(view: &View, steps: &Steps, area: Rect) -> Placement {
    let (root, is_trace) = (steps.at().root.as_ref(), steps.source().is_file());
    let theirs = steps.source().traced().and_then(|(_, header)| header.board.as_deref());
    let (is_written_out, diagram) =
        (root.is_some_and(|root| root.extent().is_some()), Diagram::blank(steps.source(), steps.voice()));
    let tabs = [
        (FINDINGS, is_trace),
        (SEARCH, true),
        (CODE, true),
        (WINDOW, steps.voice().account.is_some()),
        (EVAL, root.is_some() && !is_written_out),
        (BOARD, root.is_some() && !is_written_out || root.is_none() && theirs.is_some()),
        (DIAGRAM, diagram.is_some()),
    ];
    let tabs: Vec<_> = tabs.into_iter().filter_map(|(panel, applies)| applies.then_some(panel)).collect();
    // The code is a textbook's, so beside a trace it gives way to what is wrong there.
    let lower = if is_trace { FINDINGS } else { CODE };
    let lesson_height =
        view.bench.course().map_or(0, |_| LESSON.heights(view, area.width).0.min(area.height / 3));
    let [lesson, area] =
        Layout::vertical([Constraint::Length(lesson_height), Constraint::Fill(1)]).areas(area);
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
    let drawing = diagram.filter(|_| area.width > FRAME_WIDTH).and_then(|diagram| {
        diagram_height(diagram.subject, upper, below_tree, is_written_out || steps.has_pointer())
    });
    let fits = |size: &Size| {
        size.height <= upper.height && size.width + LEAST_COLUMN_WIDTH.max(size.width) <= upper.width
    };
    let sizes = match root {
        Some(_) if is_written_out => Vec::new(),
        Some(root) => root.board_sizes(),
        None => theirs.map(text_size).into_iter().collect(),
    };
    let board = sizes.iter().map(framed).rfind(fits);
    let focus = view.arrangement.focus.filter(|panel| tabs.contains(panel));
    // A board that is too tall to stand over the sentence stands beside it.
    let is_tall = |size: &Size| size.height <= area.height && size.width + LEAST_COLUMN_WIDTH <= area.width;
    if let Some(tall) = sizes
        .first()
        .map(framed)
        .filter(is_tall)
        .filter(|_| board.is_none() && drawing.is_none() && focus.is_none())
    {
        let [left, right] = split(area, tall.width);
        let (least, liked) = STORY.heights(view, right.width);
        let heights = [Constraint::Fill(1), Constraint::Length(liked.max(2 * least).min(area.height / 2))];
        let [upper, story] = Layout::vertical(heights).areas(right);
        let panels = [
            vec![(LESSON, lesson), (BOARD, left), (STORY, story)],
            stack(view, upper, &[Some(SEARCH), Some(WINDOW)]),
        ];
        return Placement { panels: panels.concat(), ..Placement::of(tabs, last_row(story)) };
    }
    let mut panels = match (focus, drawing, board) {
        (Some(panel), _, Some(board)) if panel != BOARD && panel != DIAGRAM => {
            let [left, right] = split(upper, board.width);
            vec![(BOARD, left), (panel, right)]
        }
        (Some(panel), ..) => vec![(panel, upper)],
        (None, Some(height), _) => {
            let [top, rest] =
                Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(upper);
            // The terms of a bound are long, and say more than the code.
            let is_wide = steps.voice().samples() && steps.voice().account.is_some();
            let left_width = if is_wide { rest.width } else { rest.width / 2 }
                .min(rest.width.saturating_sub(COLUMN_WIDTH));
            let [left, right] =
                split(rest, if is_wide && left_width < WIDE_WORKING { rest.width } else { left_width });
            [vec![(DIAGRAM, top), (lower, right)], stack(view, left, &[Some(WINDOW), Some(SEARCH)])].concat()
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
    // The findings give way to it, or the one that it tells of would be hidden.
    for (_, place) in
        panels.iter_mut().filter(|(panel, place)| *panel == FINDINGS && place.y + FRAME_HEIGHT < story.y)
    {
        place.height = place.height.min(story.y - place.y);
    }
    panels.extend([(LESSON, lesson), (STORY, story)]);
    Placement { panels, ..Placement::of(tabs, last_row(story)) }
}

/// The rows for the drawn tree, which leaves `below` for other panels unless it needs those to be seen whole. None
/// if little boards would not show enough of their search, unless the tree `is_wanted` anyway.
fn diagram_height(mut subject: Subject<Position>, area: Rect, below: u16, is_wanted: bool) -> Option<u16> {
    // One whole branch is as tall as the tree gets.
    let mut node = subject.root.clone();
    while let Some(&mv) = node.legal_moves().first().filter(|_| subject.focus.len() < subject.depth as usize)
    {
        subject.focus.push(mv);
        node.apply(mv);
    }
    let height = |room: u16| {
        let drawing = subject.fit(Size::new(area.width - FRAME_WIDTH, room.saturating_sub(FRAME_HEIGHT)))?;
        Some(drawing.size.1 as u16 + FRAME_HEIGHT)
    };
    let shared = area.height.saturating_sub(below);
    let needed =
        is_wanted.then_some(()).or_else(|| subject.whole().filter(|all| all.len() <= MOST_BOARDS).map(drop));
    match needed.and_then(|()| height(shared))? {
        rows if rows <= shared => Some(rows.max(area.height / 2).min(shared)),
        rows if rows <= area.height + area.height / 4 || shared < area.height / 2 && is_wanted => {
            Some(area.height)
        }
        _ => is_wanted.then_some(shared),
    }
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
