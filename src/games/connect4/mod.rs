//! Connect Four as a game of the program. Its rules are in [`crate::game::connect4`].

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::any::{AnyGame, Definition, Local, RulePage, example};
use crate::board::figure::Portrait;
use crate::board::squares::{Ruling, Squares};
use crate::board::theme::{BAD, GRID as FAINT, PAST};
use crate::board::{Board, Draft, Point, Scene};
use crate::game::connect4::{Connect4, GRID, OpenFours};
use crate::game::{Game, Mirrors, mixed};
use crate::settings::Engines;
use crate::text::counted;

const SQUARES: Squares = Squares { grid: Size::new(7, 6), pitches: &[(4, 1), (6, 2)], ruling: Ruling::Rack };
const FULL_DEPTH: u32 = 24;
const RULES: &[RulePage] = &[RulePage {
    title: "Four in a row",
    text: "In turn, drop a disc into a column, where it falls to the lowest empty place. Four of a side's discs in a \
           line win: across, upright or diagonal. A full board is a draw. Here Red wins on either mark.",
    position: "334455",
    moves: "2 6",
}];

/// Where the next disc of a column comes to rest.
fn landing(position: &Connect4, column: u8) -> Point {
    Point { column: column.into(), row: 5_u8.saturating_sub(position.height(column)).into() }
}

struct View;

impl Board<Connect4> for View {
    fn sizes(&self, _: &Connect4) -> Vec<Size> {
        SQUARES.sizes()
    }

    fn draw(&self, scene: &Scene<Connect4>, area: Rect, buffer: &mut Buffer) {
        let (position, is_played) = (scene.position, scene.draft.is_none());
        let face = |point: Point| {
            let owner =
                scene.draft.map_or(position.owner(point.square()), |draft| draft.owner(point.square()));
            let Some(side) = owner else { return ("·", FAINT.into()) };
            let is_last = scene.last.is_some_and(|(before, column)| landing(before, column) == point);
            let is_marked = is_last || is_played && position.is_in_winning_line(point.square());
            let signs = if is_marked { ["(R)", "(Y)"] } else { [" R ", " Y "] };
            let style = Style::new().fg([BAD, PAST][side.index()]).bold();
            (
                signs[side.index()],
                if scene.theme.colour || side.index() == 0 { style.reversed() } else { style },
            )
        };
        let shown = |point: Point| if is_played { landing(position, point.column as u8) } else { point };
        SQUARES.draw(scene, (area, buffer), ["1234567", ""], face, |column| landing(position, column), shown);
    }

    /// The empty rows at the top are left out.
    fn portrait(&self, position: &Connect4) -> Option<Portrait> {
        let height = (0..7).map(|column| position.height(column)).fold(1, u8::max);
        let rows = GRID.lines(|square| position.owner(square)).split_off((6 - height).into());
        Some(Portrait::of_board(position.side_to_move(), rows))
    }

    fn point_at(&self, _: &Connect4, area: Rect, _: bool, cell: Position) -> Option<Point> {
        SQUARES.point_at(area, cell)
    }

    fn grid(&self, _: &Connect4) -> Size {
        SQUARES.grid
    }

    fn picks(&self, _: &Connect4, column: u8) -> Vec<Point> {
        vec![Point { column: column.into(), row: 0 }]
    }

    fn picked_at(&self, point: Point) -> Point {
        Point { row: 0, ..point }
    }

    fn summary(&self, position: &Connect4) -> String {
        counted((0..7).map(|column| usize::from(position.height(column))).sum(), "disc")
    }

    fn draft(&self, position: &Connect4) -> Option<Draft> {
        Some(Draft::of(SQUARES, |square| position.owner(square), position.side_to_move()))
    }

    fn set_up(&self, _: &Connect4, draft: &Draft) -> Result<Connect4, String> {
        draft.position(GRID)
    }
}

pub fn game() -> AnyGame {
    let mut engines = Engines::USUAL;
    (engines.full.depth, engines.full.cost.exponent) = (FULL_DEPTH, 0.3);
    let mut definition = Definition::new(OpenFours);
    definition.configure = Box::new(move |_| Ok(Local::new(OpenFours, engines)));
    let Definition { parts, profile, .. } = &mut definition;
    parts.canonical_key = |position| {
        let discs = (0..42)
            .map(|square| (square % 7, square / 7))
            .filter_map(|square| Some((square, position.owner(square)?)));
        mixed([Mirrors::Upright.least_key((7, 6), discs), position.side_to_move().index() as u64])
    };
    parts.board = Box::new(View);
    (profile.rule_pages, profile.can_flip, profile.switches) = (RULES, false, &[]);
    profile.examples =
        vec![example!("connect4", "positions.epd", "wins to find, and small searches to draw")];
    profile.unit = "twenty open lines";
    definition.register()
}
