//! The NoGo board, with who can play each point, and the ratings as a heat map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::goban::Goban;
use super::{Drawn, Point, Scene};
use crate::game::Notation;
use crate::game::nogo::{self, BLACK, NoGo, WHITE};
use crate::tui::theme::{ACCENT, BAD, DIM, GRID, PAST};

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

impl Drawn for NoGo {
    const LEGEND: &'static str =
        "Digits rate the moves, 9 the best. Only Black can play on x, only White on o, neither on -.";

    fn board_sizes(&self) -> Vec<Size> {
        goban(self).sizes()
    }

    fn draw_board(scene: &Scene<Self>, area: Rect, buffer: &mut Buffer) {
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

    fn point_at(&self, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        goban(self).point_at(area, flipped, cell)
    }

    fn grid(&self) -> Size {
        goban(self).grid
    }

    fn first_point(&self) -> Option<Point> {
        Some(Point { column: self.grid().width / 2, row: self.grid().height / 2 })
    }

    fn picks(point: nogo::Point) -> Vec<Point> {
        vec![point.into()]
    }

    /// `h` and `j` are keys, and entry for only some of the columns would confuse. So moves are typed after `:`.
    fn starts_move(_: char) -> bool {
        false
    }

    fn summary(&self) -> String {
        let [black, white] = [BLACK, WHITE].map(|side| (self.playable(side) - self.playable(!side)).len());
        format!("{black} x, {white} o")
    }
}
