//! The Connect6 board, with the vacancy ranking as a heat map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::board::goban::{Goban, Painter};
use crate::board::theme::{ACCENT, BAD, DIM, GOOD, GRID};
use crate::board::{Board, Draft, Point, Scene};
use crate::game::Game;
use crate::game::connect6::{self, Connect6};
use crate::text::counted;

const SIDE: u16 = connect6::Point::SIDE as u16;
const GOBAN: Goban = Goban { grid: Size::new(SIDE, SIDE), pitches: &[(2, 1), (4, 2)] };
/// The ranks that stand out most.
const HOTTEST: usize = 4;
/// Past the cut, this many times the width are still shown as warm.
const WARM_WIDTHS: usize = 2;
/// The marks of Go, which help to find a point.
const STARS: [u8; 3] = [3, 9, 15];

/// The points that are searched carry their rank, and those just past the cut a fainter mark.
fn heat(painter: &mut Painter, &Scene { ranking, width, .. }: &Scene<Connect6>) {
    for (rank, &point) in (1..).zip(ranking.iter().take(WARM_WIDTHS * width)) {
        // Only stones have a background.
        match rank {
            _ if rank > width => painter.mark(point, ":", DIM),
            ..=HOTTEST => painter.mark(point, &rank.to_string(), Style::new().fg(ACCENT).bold().underlined()),
            _ if rank < 10 => painter.mark(point, &rank.to_string(), ACCENT),
            _ if painter.is_wide() && rank < 100 => painter.mark(point, &rank.to_string(), ACCENT),
            _ => painter.mark(point, "*", ACCENT),
        }
    }
}

impl From<connect6::Point> for Point {
    fn from(point: connect6::Point) -> Point {
        Point { column: point.column().into(), row: point.mirrored().row().into() }
    }
}

pub(super) struct View;

impl Board<Connect6> for View {
    fn sizes(&self, _: &Connect6) -> Vec<Size> {
        GOBAN.sizes()
    }

    fn draw(&self, scene: &Scene<Connect6>, area: Rect, buffer: &mut Buffer) {
        let (mut painter, position) = (GOBAN.painter(scene, area, buffer), scene.position);
        for point in connect6::Point::all() {
            let is_star = STARS.contains(&point.column()) && STARS.contains(&point.row());
            painter.mark(point, if is_star { "+" } else { "·" }, GRID);
            if point.column() == point.row() {
                painter.label(point, &point.to_string());
            }
        }
        heat(&mut painter, scene);
        let shows_threats =
            scene.draft.is_none() && position.outcome().is_none() && !scene.ranking.is_empty();
        for side in [!position.side_to_move(), position.side_to_move()].into_iter().filter(|_| shows_threats)
        {
            let colour = if side == position.side_to_move() { GOOD } else { BAD };
            for point in position.threatened_points(side) {
                painter.mark(point, "!", Style::new().fg(colour).bold());
            }
        }
        painter.finish(scene, position.stones(), &position.winning_stones());
    }

    fn point_at(&self, _: &Connect6, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        GOBAN.point_at(area, flipped, cell)
    }

    fn grid(&self, _: &Connect6) -> Size {
        GOBAN.grid
    }

    fn first_point(&self, _: &Connect6) -> Option<Point> {
        Some(connect6::Point::CENTRE.into())
    }

    fn picks(&self, _: &Connect6, point: connect6::Point) -> Vec<Point> {
        vec![point.into()]
    }

    fn summary(&self, position: &Connect6) -> String {
        match position.outcome() {
            Some(_) => counted(position.placed(), "stone"),
            None => format!("{} to place", counted(position.stones_left().into(), "stone")),
        }
    }

    fn draft(&self, position: &Connect6) -> Option<Draft> {
        let pieces = position.stones().map(|(point, side)| (point.into(), side));
        Some(Draft::plain(pieces, position.side_to_move()))
    }

    fn set_up(&self, _: &Connect6, draft: &Draft) -> Result<Connect6, String> {
        let stones = connect6::Point::all().filter_map(|point| Some((point, draft.side_at(point.into())?)));
        let stones_left = if draft.pieces.is_empty() { 1 } else { 2 };
        Connect6::new(stones, draft.side_to_move, stones_left).map_err(|cause| cause.to_string())
    }
}
