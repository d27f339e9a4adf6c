//! The layout of the Analysis view.
//!
//! With room, the board and the game stand on the left and the rest in one or two columns on the right.

use ratatui::layout::{Constraint, Layout, Rect};

use super::{COLUMN_WIDTH, Placement, board_and_game, board_size, is_narrow, last_row, narrow_board, stack};
use crate::tui::panels::{Panel, View};

const TABS: [Panel; 12] = [
    Panel::Ranking,
    Panel::Rating,
    Panel::Threats,
    Panel::Moves,
    Panel::Ending,
    Panel::Depth,
    Panel::Tree,
    Panel::Nodes,
    Panel::Chart,
    Panel::Compare,
    Panel::Eval,
    Panel::Game,
];

pub fn place(view: &View, area: Rect) -> Placement {
    let board = board_size(view, area);
    // Of an outside engine's search there is nothing to count but what it says.
    let is_outside = view.bench.analysis().traffic().is_some();
    let judges_turns = view.bench.analysis().plan().options.algorithm.judges_turns();
    let tree = Some(match (is_outside, judges_turns) {
        (true, _) => Panel::Protocol,
        (_, true) => Panel::Turns,
        _ => Panel::Tree,
    });
    let ending = Some(Panel::Ending).filter(|_| !view.bench.analysis().move_results().is_empty());
    let [threats, moves] = [Panel::Threats, Panel::Moves].map(|panel| view.bench.insight().map(|_| panel));
    let ranking = Some(Panel::Ranking).filter(|_| !view.bench.analysis().ranking().is_empty());
    let rating = view.game().move_model.map(|_| Panel::Rating);
    // Where the ratings steer a search that has no depth, they take the depth's place.
    let algorithm = view.bench.analysis().plan().options.algorithm;
    let steering = if algorithm.samples() && !algorithm.has_horizon() { rating } else { Some(Panel::Depth) };
    let tab = |panel| match panel {
        Panel::Rating => rating,
        Panel::Ranking => ranking,
        Panel::Threats => threats,
        Panel::Moves => moves,
        Panel::Depth | Panel::Nodes | Panel::Chart | Panel::Compare if moves.is_some() => None,
        Panel::Ending => ending,
        Panel::Tree => tree,
        Panel::Nodes if is_outside || judges_turns => None,
        _ => Some(panel),
    };
    let tabs: Vec<Panel> = TABS.into_iter().filter_map(tab).collect();
    let focus = view.arrangement.focus;
    let comparison = Some(Panel::Compare).filter(|_| view.bench.analysis().is_comparing());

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
                    Some(Panel::Lines),
                    ending,
                    Some(Panel::Game),
                    steering,
                    tree,
                ],
            ),
        };
        return Placement {
            panels,
            tabs: [&[Panel::Board, Panel::Lines], &tabs[..]].concat(),
            tab_row: last_row(area),
            board_rows: u16::MAX,
        };
    }

    let [board_area, game_area, right] = board_and_game(board, area);
    let mut panels = vec![(Panel::Board, board_area), (Panel::Game, game_area)];

    let lines_height = Panel::Lines.heights(view, right.width).1.min(area.height / 3);
    let [lines_area, rest] =
        Layout::vertical([Constraint::Length(lines_height), Constraint::Fill(1)]).areas(right);
    let nodes = Some(Panel::Nodes).filter(|_| !view.bench.analysis().samples() && !is_outside);
    let note = Some(Panel::Note).filter(|_| view.note_overflows(game_area));
    let game = Some(Panel::Game).filter(|_| game_area.is_empty());
    panels.push((Panel::Lines, lines_area));
    match focus.filter(|panel| tabs.contains(panel)) {
        Some(panel) => panels.push((panel, rest)),
        None if moves.is_some() => panels.extend(stack(view, rest, &[threats, moves, ending, note])),
        None if rest.width >= 2 * COLUMN_WIDTH => {
            let [first, second] = Layout::horizontal([Constraint::Fill(1); 2]).areas(rest);
            panels.extend(stack(
                view,
                first,
                &[game, ending, ranking, note, steering, comparison, Some(Panel::Eval), Some(Panel::Chart)],
            ));
            panels.extend(stack(view, second, &[tree, nodes]));
        }
        None => {
            let wanted = [comparison, game, ending, ranking, steering, note, tree, Some(Panel::Chart), nodes];
            panels.extend(stack(view, rest, &wanted));
        }
    }
    Placement { panels, tabs, tab_row: last_row(right), board_rows: u16::MAX }
}
