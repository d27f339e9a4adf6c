//! A board of points with black and white stones on them, for any game that has one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, Spot};
use super::{Point, Scene};
use crate::board::theme::{ACCENT, CHIPS, DIM, GOOD, PAST, Theme};
use crate::game::{Game, Side};

/// Room for the row numbers on the left and the column letters below.
const LABELS: Spot = (2, 1);
/// The first side's stones, which are black, and then the other's.
const STONES: [&str; 2] = ["X", "O"];
/// With so many cells from one point to the next, a stone has room for a rim.
const WIDE_PITCH: i32 = 3;

#[derive(Clone, Copy)]
pub struct Goban {
    pub grid: Size,
    /// From one point to the next, at each size.
    pub pitches: &'static [Spot],
}

impl Goban {
    fn size(self, (x, y): Spot) -> Size {
        let (columns, rows) = (i32::from(self.grid.width), i32::from(self.grid.height));
        Size::new((LABELS.0 + columns * x + 1) as u16, ((rows - 1) * y + 1 + LABELS.1) as u16)
    }

    pub fn sizes(self) -> Vec<Size> {
        self.pitches.iter().map(|&pitch| self.size(pitch)).collect()
    }

    fn points(self) -> impl Iterator<Item = Point> {
        (0..self.grid.height)
            .flat_map(move |row| (0..self.grid.width).map(move |column| Point { column, row }))
    }

    fn fit(self, area: Rect, flipped: bool) -> Geometry {
        let fits =
            |&pitch: &Spot| self.size(pitch).width <= area.width && self.size(pitch).height <= area.height;
        let pitch = self.pitches.iter().copied().rfind(fits).unwrap_or(self.pitches[0]);
        let x = area.x + area.width.saturating_sub(self.size(pitch).width) / 2;
        let y = area.y + area.height.saturating_sub(self.size(pitch).height) / 2;
        Geometry { goban: self, pitch, corner: (x.into(), y.into()), flipped }
    }

    pub fn point_at(self, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        let geometry = self.fit(area, flipped);
        let is_near =
            |at: i32, cell: u16, pitch: i32| (-(pitch - 1) / 2..=pitch / 2).contains(&(i32::from(cell) - at));
        let covers =
            |(x, y): Spot| is_near(x, cell.x, geometry.pitch.0) && is_near(y, cell.y, geometry.pitch.1);
        self.points().find(|&point| covers(geometry.spot(point)))
    }

    pub fn painter<'a, G: Game>(self, scene: &Scene<G>, area: Rect, buffer: &'a mut Buffer) -> Painter<'a> {
        Painter {
            canvas: Canvas { area, buffer },
            geometry: self.fit(area, scene.flipped),
            theme: scene.theme,
        }
    }
}

/// Where on the screen each point is.
#[derive(Clone, Copy)]
struct Geometry {
    goban: Goban,
    pitch: Spot,
    corner: Spot,
    flipped: bool,
}

impl Geometry {
    fn spot(self, Point { column, row }: Point) -> Spot {
        let turned = |place: u16, count: u16| i32::from(if self.flipped { count - 1 - place } else { place });
        (
            self.corner.0
                + LABELS.0
                + (self.pitch.0 + 1) / 2
                + turned(column, self.goban.grid.width) * self.pitch.0,
            self.corner.1 + turned(row, self.goban.grid.height) * self.pitch.1,
        )
    }
}

pub struct Painter<'a> {
    canvas: Canvas<'a>,
    geometry: Geometry,
    theme: Theme,
}

impl Painter<'_> {
    pub fn is_wide(&self) -> bool {
        self.geometry.pitch.0 >= WIDE_PITCH
    }

    pub fn mark(&mut self, point: impl Into<Point>, symbol: &str, style: impl Into<Style>) {
        self.canvas.put(self.geometry.spot(point.into()), symbol, style.into());
    }

    pub fn flank(
        &mut self,
        point: impl Into<Point>,
        [left, right]: [&str; 2],
        style: impl Into<Style> + Copy,
    ) {
        let (x, y) = self.geometry.spot(point.into());
        self.canvas.put((x - 1, y), left, style.into());
        self.canvas.put((x + 1, y), right, style.into());
    }

    /// Labels a point's column and row with the letter and the number of its name.
    pub fn label(&mut self, point: impl Into<Point>, name: &str) {
        let Geometry { goban, pitch, corner, .. } = self.geometry;
        let ((x, y), (letter, number)) = (self.geometry.spot(point.into()), name.split_at(1));
        self.canvas.put((x, corner.1 + i32::from(goban.size(pitch).height) - 1), letter, DIM.into());
        self.canvas.put((corner.0, y), &format!("{number:>2}"), DIM.into());
    }

    fn stone(&mut self, point: Point, side: Side, rim: Option<Color>) {
        let (body, ink) = CHIPS[usize::from(side == Side::First)];
        let mut face = Style::new().fg(ink).bg(body).bold();
        if !self.theme.colour && side != Side::First {
            face = face.reversed();
        }
        self.mark(point, STONES[side.index()], face);
        match rim {
            Some(rim) => self.flank(point, ["(", ")"], Style::new().fg(rim).bold()),
            None if self.is_wide() && self.theme.colour && !self.theme.ascii => {
                self.flank(point, ["▐", "▌"], body)
            }
            None => {}
        }
    }

    /// Draws all that goes over a game's own marks: the moves pointed out, the stones, and the cursor.
    pub fn finish<G: Game>(
        mut self,
        scene: &Scene<G>,
        stones: impl Iterator<Item = (G::Move, Side)>,
        winning: &[G::Move],
    ) where
        G::Move: Into<Point>,
    {
        for best in scene.best.into_iter().chain(scene.after_best) {
            self.mark(best, "◆", Style::new().fg(GOOD).bold());
        }
        scene.choices.iter().for_each(|&choice| self.mark(choice, "●", ACCENT));
        let last = [scene.last.map(|(_, mv)| mv), scene.before_last];
        for (stone, side) in stones.filter(|_| scene.draft.is_none()) {
            let rim =
                winning.contains(&stone).then_some(GOOD).or(last.contains(&Some(stone)).then_some(PAST));
            self.stone(stone.into(), side, rim);
        }
        scene
            .draft
            .iter()
            .flat_map(|draft| &draft.pieces)
            .for_each(|(&point, piece)| self.stone(point, piece.side, None));
        for (marked, signs, colour) in [(scene.hint, ["»", "«"], GOOD), (scene.cursor, ["►", "◄"], ACCENT)]
        {
            if let Some(point) = self.geometry.goban.points().find(|&point| marked == Some(point)) {
                self.flank(point, signs, Style::new().fg(colour).bold().reversed());
            }
        }
    }
}
