//! A small board of ruled squares, with a label for each column and row.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::canvas::{Canvas, Pen, Spot, Tracks};
use super::theme::{ACCENT, DIM, GOOD, GRID};
use super::{Draft, Point, Scene};
use crate::game::grid::{Grid, Square};
use crate::game::{Game, NoRules, Notation, Side};

/// It leaves room for the frame's words.
const LEAST_WIDTH: u16 = 31;
const MARGIN: i32 = 2;

/// Which lines are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ruling {
    None,
    /// Between the squares, but not round them.
    Hash,
    /// Down both sides of each column, and along the foot.
    Rack,
}

#[derive(Clone, Copy)]
pub struct Squares {
    pub grid: Size,
    /// From one square to the next, at each size. Both are even, but for a height of 1.
    pub pitches: &'static [Spot],
    pub ruling: Ruling,
}

impl Squares {
    fn extent(self, (x, y): Spot) -> Spot {
        let foot = if self.ruling == Ruling::Rack { 2 } else { 1 };
        (MARGIN + i32::from(self.grid.width) * x + 1, i32::from(self.grid.height - 1) * y + 1 + foot)
    }

    pub fn sizes(self) -> Vec<Size> {
        let size = |(width, height): Spot| Size::new((width as u16).max(LEAST_WIDTH), height as u16);
        self.pitches.iter().map(|&pitch| size(self.extent(pitch))).collect()
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.grid.height)
            .flat_map(move |row| (0..self.grid.width).map(move |column| Point { column, row }))
    }

    /// The pitch that fits, and the middle of the first square.
    fn fit(self, area: Rect) -> (Spot, Spot) {
        let spare = |pitch| {
            (i32::from(area.width) - self.extent(pitch).0, i32::from(area.height) - self.extent(pitch).1)
        };
        let fitting = self.pitches.iter().copied().rfind(|&pitch| spare(pitch).0.min(spare(pitch).1) >= 0);
        let pitch = fitting.unwrap_or(self.pitches[0]);
        let (left, top) = (spare(pitch).0.max(0) / 2, spare(pitch).1.max(0) / 2);
        (pitch, (i32::from(area.x) + left + MARGIN + pitch.0 / 2, i32::from(area.y) + top))
    }

    fn spot(self, area: Rect, point: Point) -> Spot {
        let (pitch, first) = self.fit(area);
        (first.0 + i32::from(point.column) * pitch.0, first.1 + i32::from(point.row) * pitch.1)
    }

    pub fn point_at(self, area: Rect, cell: Position) -> Option<Point> {
        let (pitch, _) = self.fit(area);
        self.points().find(|&point| {
            let (x, y) = self.spot(area, point);
            (x - i32::from(cell.x)).abs() <= pitch.0 / 2 && (y - i32::from(cell.y)).abs() <= pitch.1 / 2
        })
    }

    /// `face` says what is on a square, and `labels` has a character for each column, and for each row. The marks
    /// of a scene go where `point_of` puts its moves, and its cursor where `shown` puts that.
    pub fn draw<G: Game>(
        self,
        scene: &Scene<G>,
        (area, buffer): (Rect, &mut Buffer),
        labels: [&str; 2],
        face: impl Fn(Point) -> (&'static str, Style),
        point_of: impl Fn(G::Move) -> Point,
        shown: impl Fn(Point) -> Point,
    ) {
        let (mut canvas, (pitch, first)) = (Canvas { area, buffer }, self.fit(area));
        let last = self.spot(area, Point { column: self.grid.width - 1, row: self.grid.height - 1 });
        let (left, right) = (first.0 - pitch.0 / 2, last.0 + pitch.0 / 2);
        let (mut rules, is_rack) = (Tracks::default(), self.ruling == Ruling::Rack);
        let foot = last.1 + i32::from(is_rack);
        for x in (left..=right).step_by(pitch.0 as usize).filter(|x| is_rack || ![left, right].contains(x)) {
            rules.trace(&[(x, first.1), (x, foot)], GRID.into());
        }
        let across = (first.1 + pitch.1 / 2..last.1).step_by(pitch.1 as usize);
        for y in if is_rack { vec![foot] } else { across.collect() } {
            rules.trace(&[(left, y), (right, y)], GRID.into());
        }
        if self.ruling != Ruling::None {
            rules.draw(&mut canvas, Pen::LIGHT);
        }
        for (place, label) in (0..self.grid.width.into()).zip(labels[0].chars()) {
            canvas.put((first.0 + place * pitch.0, foot + 1), &label.to_string(), DIM.into());
        }
        for (place, label) in (0..self.grid.height.into()).zip(labels[1].chars()) {
            canvas.put((left - MARGIN, first.1 + place * pitch.1), &label.to_string(), DIM.into());
        }
        let mut put = |point, text: &str, style| {
            let (x, y) = self.spot(area, point);
            canvas.put((x - text.chars().count() as i32 / 2, y), text, style);
        };
        let pointers = [(scene.hint, "» «", GOOD), (scene.cursor, "► ◄", ACCENT)];
        for point in self.points() {
            let is_at = |mv: &G::Move| point_of(*mv) == point;
            let (text, style) = match face(point) {
                _ if scene.choices.iter().any(is_at) => ("•", ACCENT.into()),
                _ if scene.best.as_ref().is_some_and(is_at) => ("◆", Style::new().fg(GOOD).bold()),
                plain => plain,
            };
            let pointer = pointers.iter().rfind(|(at, ..)| at.map(&shown) == Some(point));
            let middle = text.chars().nth(text.chars().count() / 2).unwrap_or(' ').to_string();
            match pointer {
                Some(&(_, signs, colour)) => {
                    put(point, signs, Style::new().fg(colour).bold());
                    put(point, &middle, style);
                }
                None if text.trim().is_empty() => {}
                None => put(point, text, style),
            }
        }
    }
}

impl Point {
    pub fn square(self) -> Square {
        (self.column as u8, self.row as u8)
    }
}

impl Draft {
    pub fn of(squares: Squares, owner: impl Fn(Square) -> Option<Side>, side_to_move: Side) -> Draft {
        let pieces = squares.points().filter_map(|point| Some((point, owner(point.square())?)));
        Draft::plain(pieces, side_to_move)
    }

    pub fn owner(&self, (column, row): Square) -> Option<Side> {
        self.side_at(Point { column: column.into(), row: row.into() })
    }

    /// The position that it shows, in a game that is written as a [`Grid`].
    pub fn position<G: Notation<Rules = NoRules>>(&self, grid: Grid) -> Result<G, String> {
        let text = grid.write(|square| self.owner(square), self.side_to_move);
        G::parse_position(&text, &NoRules).map_err(|cause| cause.to_string())
    }
}
