//! The NoGo board, with who can play each point, and the ratings as a heat map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use crate::board::goban::Goban;
use crate::board::theme::{ACCENT, BAD, DIM, GRID, PAST};
use crate::board::{Board, Draft, Point, Scene};
use crate::game::nogo::{self, BLACK, NoGo, WHITE};
use crate::game::{Game, Notation};

/// The heat of the best-rated move; the worst has 0.
const HOTTEST: f64 = 9.0;

fn goban(position: &NoGo) -> Goban {
    let grid = Size::new(position.size().columns().into(), position.size().rows().into());
    Goban { grid, pitches: &[(3, 1), (4, 2), (6, 3)] }
}

/// A digit for each rated move, on the scale of this position's ratings.
fn heat(ratings: &[(nogo::Point, f64)], point: nogo::Point) -> Option<(String, Style)> {
    let all = || ratings.iter().map(|&(_, rating)| rating);
    let (least, most) = (all().reduce(f64::min)?, all().reduce(f64::max)?);
    let &(_, rating) = ratings.iter().find(|(rated, _)| *rated == point).filter(|_| most > least)?;
    let heat = (HOTTEST * (rating - least) / (most - least)).round() as u8;
    let style = match heat {
        ..=2 => DIM.into(),
        3..=5 => ACCENT.into(),
        6..=8 => Style::new().fg(PAST).bold(),
        9.. => Style::new().fg(PAST).bold().underlined(),
    };
    Some((heat.to_string(), style))
}

impl From<nogo::Point> for Point {
    fn from(point: nogo::Point) -> Point {
        Point { column: point.column().into(), row: point.row().into() }
    }
}

pub(super) struct View;

impl Board<NoGo> for View {
    fn sizes(&self, position: &NoGo) -> Vec<Size> {
        goban(position).sizes()
    }

    fn draw(&self, scene: &Scene<NoGo>, area: Rect, buffer: &mut Buffer) {
        let (mut painter, position) = (goban(scene.position).painter(scene, area, buffer), scene.position);
        let playable = [BLACK, WHITE].map(|side| position.playable(side));
        for point in position.size().points().iter() {
            let (plain, warmth) = (Style::new(), heat(scene.ratings, point));
            let (symbol, style) = match playable.map(|points| points.contains(point) || scene.draft.is_some())
            {
                [true, true] => warmth.unwrap_or(("·".to_owned(), GRID.into())),
                [true, false] => ("x".to_owned(), plain),
                [false, true] => ("o".to_owned(), plain),
                [false, false] => ("-".to_owned(), BAD.into()),
            };
            painter.mark(point, &symbol, style);
            painter.label(point, &position.move_text(point));
        }
        painter.finish(scene, position.all_stones(), &[]);
    }

    fn point_at(&self, position: &NoGo, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        goban(position).point_at(area, flipped, cell)
    }

    fn grid(&self, position: &NoGo) -> Size {
        goban(position).grid
    }

    fn first_point(&self, position: &NoGo) -> Option<Point> {
        Some(Point { column: self.grid(position).width / 2, row: self.grid(position).height / 2 })
    }

    fn picks(&self, _: &NoGo, point: nogo::Point) -> Vec<Point> {
        vec![point.into()]
    }

    fn summary(&self, position: &NoGo) -> String {
        let [black, white] =
            [BLACK, WHITE].map(|side| (position.playable(side) - position.playable(!side)).len());
        format!("{black} x, {white} o")
    }

    fn draft(&self, position: &NoGo) -> Option<Draft> {
        let pieces = position.all_stones().map(|(point, side)| (point.into(), side));
        Some(Draft::plain(pieces, position.side_to_move()))
    }

    fn set_up(&self, position: &NoGo, draft: &Draft) -> Result<NoGo, String> {
        let stones =
            position.size().points().iter().filter_map(|point| Some((point, draft.side_at(point.into())?)));
        NoGo::new(position.size(), stones, draft.side_to_move).map_err(|cause| cause.to_string())
    }
}
