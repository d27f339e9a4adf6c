//! Tic-tac-toe as a game of the program. Its rules are in [`crate::game::tictactoe`].

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::any::{AnyGame, Definition, RulePage, example};
use crate::board::figure::Portrait;
use crate::board::squares::{Ruling, Squares};
use crate::board::theme::{ACCENT, GOOD, PAST};
use crate::board::{Board, Draft, Point, Scene};
use crate::game::tictactoe::{GRID, OpenLines, TicTacToe};
use crate::game::{Game, Mirrors, mixed};
use crate::search::Options;
use crate::text::counted;

const SQUARES: Squares = Squares { grid: Size::new(3, 3), pitches: &[(6, 2), (8, 4)], ruling: Ruling::Hash };
const RULES: &[RulePage] = &[RulePage {
    title: "Three in a row",
    text: "X and O take turns to mark an empty square. Three of a side's marks in a row, a column or a diagonal win. \
           If the board fills without that, the game is drawn. Here X wins on the marked square.",
    position: "x.o/.xo/... x",
    moves: "c1",
}];

fn point_of(square: u8) -> Point {
    Point { column: (square % 3).into(), row: (square / 3).into() }
}

struct View;

impl Board<TicTacToe> for View {
    fn sizes(&self, _: &TicTacToe) -> Vec<Size> {
        SQUARES.sizes()
    }

    fn draw(&self, scene: &Scene<TicTacToe>, area: Rect, buffer: &mut Buffer) {
        let face = |point: Point| {
            let owner =
                scene.draft.map_or(scene.position.owner(point.square()), |draft| draft.owner(point.square()));
            let Some(side) = owner else { return (" ", Style::new()) };
            let is_last = scene.last.is_some_and(|(_, mv)| point_of(mv) == point);
            let is_winning = scene.draft.is_none() && scene.position.is_in_winning_line(point.square());
            let colour = if is_winning { GOOD } else { [ACCENT, PAST][side.index()] };
            let signs = if is_winning || is_last { ["(X)", "(O)"] } else { ["X", "O"] };
            (signs[side.index()], Style::new().fg(colour).bold())
        };
        SQUARES.draw(scene, (area, buffer), ["abc", "321"], face, point_of, |point| point);
    }

    fn portrait(&self, position: &TicTacToe) -> Option<Portrait> {
        Some(Portrait::of_board(position.side_to_move(), GRID.lines(|square| position.owner(square))))
    }

    fn point_at(&self, _: &TicTacToe, area: Rect, _: bool, cell: Position) -> Option<Point> {
        SQUARES.point_at(area, cell)
    }

    fn grid(&self, _: &TicTacToe) -> Size {
        SQUARES.grid
    }

    fn picks(&self, _: &TicTacToe, square: u8) -> Vec<Point> {
        vec![point_of(square)]
    }

    fn summary(&self, position: &TicTacToe) -> String {
        counted(position.count_moves(), "move")
    }

    fn draft(&self, position: &TicTacToe) -> Option<Draft> {
        Some(Draft::of(SQUARES, |square| position.owner(square), position.side_to_move()))
    }

    fn set_up(&self, _: &TicTacToe, draft: &Draft) -> Result<TicTacToe, String> {
        draft.position(GRID)
    }
}

pub fn game() -> AnyGame {
    let mut definition = Definition::new(OpenLines);
    let Definition { parts, profile, .. } = &mut definition;
    parts.canonical_key = |position| {
        let marks = (0..9)
            .map(|square| (square % 3, square / 3))
            .filter_map(|square| Some((square, position.owner(square)?)));
        mixed([Mirrors::All.least_key((3, 3), marks), position.side_to_move().index() as u64])
    };
    parts.board = Box::new(View);
    // The whole game is in reach, so nothing is worth guessing.
    (profile.full, profile.switches) = (Options::thorough(), &[]);
    (profile.rule_pages, profile.can_flip) = (RULES, false);
    profile.examples = vec![example!("tictactoe", "positions.epd", "small searches to draw")];
    profile.unit = "not used here: an estimate counts open lines";
    profile.starts_move = |letter| matches!(letter, 'a'..='c');
    definition.register()
}
