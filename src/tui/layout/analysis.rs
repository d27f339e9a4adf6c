//! The layout of the Analysis view.
//!
//! With room, the board and the game stand on the left and the rest in one or two columns on the right.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{COLUMN_WIDTH, Placement, board_and_game, board_size, is_narrow, last_row, narrow_board, stack};
use crate::tui::panels::*;

const TABS: [Pane; 15] = [
    EXPLORER, RANKING, RATING, THREATS, MOVES, ENDING, DEPTH, PROTOCOL, TURNS, TREE, NODES, CHART, COMPARE,
    EVAL, GAME,
];

pub fn place(view: &View, area: Rect) -> Placement {
    let board = board_size(view, area);
    let tabs: Vec<Pane> = TABS.into_iter().filter(|panel| panel.applies(view)).collect();
    let [explorer, ending, threats, moves, ranking, rating, nodes] =
        [EXPLORER, ENDING, THREATS, MOVES, RANKING, RATING, NODES]
            .map(|panel| tabs.contains(&panel).then_some(panel));
    let tree = [PROTOCOL, TURNS, TREE].into_iter().find(|panel| tabs.contains(panel));
    // Where the ratings steer a search that has no depth, they take the depth's place.
    let algorithm = view.bench.analysis().plan().options.algorithm;
    let [depth, chart, eval] =
        [DEPTH, CHART, EVAL].map(|panel| view.position().extent().is_none().then_some(panel));
    let steering = if algorithm.samples() && !algorithm.has_horizon() { rating } else { depth };
    let focus = view.arrangement.focus;
    let comparison = Some(COMPARE).filter(|_| view.bench.analysis().is_comparing());

    if is_narrow(board, area) {
        let board = narrow_board(board, area);
        let panels = match focus {
            Some(panel) => vec![(panel, area)],
            None => stack(
                view,
                area,
                &[
                    comparison,
                    board,
                    threats,
                    moves,
                    explorer,
                    Some(LINES),
                    ending,
                    Some(GAME),
                    steering,
                    tree,
                ],
            ),
        };
        return Placement { panels, ..Placement::of([&[BOARD, LINES], &tabs[..]].concat(), last_row(area)) };
    }

    let [board_area, game_area, right] = board_and_game(board, area);
    let mut panels = vec![(BOARD, board_area), (GAME, game_area)];

    let lines_height = LINES.heights(view, right.width).1.min(area.height / 3);
    let [lines_area, rest] =
        Layout::vertical([Constraint::Length(lines_height), Constraint::Fill(1)]).areas(right);
    let nodes = nodes.filter(|_| !algorithm.samples());
    let note = Some(NOTE).filter(|_| view.note_overflows(game_area));
    let game = Some(GAME).filter(|_| game_area.is_empty());
    panels.push((LINES, lines_area));
    match focus.filter(|panel| tabs.contains(panel)) {
        Some(panel) => panels.push((panel, rest)),
        None if moves.is_some() => {
            panels.extend(stack(view, rest, &[threats, moves, explorer, ending, note]))
        }
        None if rest.width >= 2 * COLUMN_WIDTH => {
            let [first, second] = Layout::horizontal([Constraint::Fill(1); 2]).areas(rest);
            panels.extend(stack(
                view,
                first,
                &[
                    game,
                    ending,
                    ranking,
                    note,
                    steering,
                    comparison,
                    eval,
                    chart,
                    nodes.filter(|_| eval.is_none()),
                ],
            ));
            panels.extend(stack(view, second, &[explorer, tree, nodes.filter(|_| eval.is_some())]));
        }
        None => {
            let wanted = [comparison, explorer, game, ending, ranking, steering, note, tree, chart, nodes];
            panels.extend(stack(view, rest, &wanted));
        }
    }
    Placement { panels, ..Placement::of(tabs, last_row(right)) }
}
