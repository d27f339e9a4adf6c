//! The Connect6 board, with the vacancy ranking as a heat map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use super::canvas::{Canvas, Spot};
use super::{Drawn, Point, Scene};
use crate::game::connect6::{self, BLACK, Connect6};
use crate::game::{Game, Side};
use crate::text::counted;
use crate::tui::theme::{ACCENT, BAD, CHIPS, DIM, GOOD, GRID, PAST};

const SIDE: i32 = connect6::Point::SIDE as i32;
/// From one point to the next, at each size.
const PITCHES: [Spot; 2] = [(2, 1), (4, 2)];
/// Room for the row numbers on the left and the column letters below.
const LABELS: Spot = (2, 1);
/// Black's stones, then White's.
const STONES: [&str; 2] = ["X", "O"];
/// The ranks that stand out most.
const HOTTEST: usize = 4;
/// Past the cut, this many times the width are still shown as warm.
const WARM_WIDTHS: usize = 2;
/// The marks of Go, which help to find a point.
const STARS: [u8; 3] = [3, 9, 15];

fn size((x, y): Spot) -> Size {
    Size::new((LABELS.0 + SIDE * x + 1) as u16, ((SIDE - 1) * y + 1 + LABELS.1) as u16)
}

/// Where on the screen each point is.
#[derive(Clone, Copy)]
struct Geometry {
    pitch: Spot,
    corner: Spot,
    flipped: bool,
}

impl Geometry {
    fn fit(area: Rect, flipped: bool) -> Geometry {
        let fits = |&pitch: &Spot| size(pitch).width <= area.width && size(pitch).height <= area.height;
        let pitch = PITCHES.into_iter().rfind(fits).unwrap_or(PITCHES[0]);
        let x = area.x + area.width.saturating_sub(size(pitch).width) / 2;
        let y = area.y + area.height.saturating_sub(size(pitch).height) / 2;
        Geometry { pitch, corner: (x.into(), y.into()), flipped }
    }

    fn spot(self, point: connect6::Point) -> Spot {
        let Point { column, row } = point.into();
        let [column, row] =
            [column, row].map(i32::from).map(|place| if self.flipped { SIDE - 1 - place } else { place });
        (
            self.corner.0 + LABELS.0 + self.pitch.0 / 2 + column * self.pitch.0,
            self.corner.1 + row * self.pitch.1,
        )
    }

    fn is_large(self) -> bool {
        self.pitch != PITCHES[0]
    }
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    geometry: Geometry,
    scene: &'a Scene<'a, Connect6>,
}

impl Painter<'_> {
    fn mark(&mut self, point: connect6::Point, symbol: &str, style: impl Into<Style>) {
        self.canvas.put(self.geometry.spot(point), symbol, style.into());
    }

    fn flank(&mut self, point: connect6::Point, [left, right]: [&str; 2], style: Style) {
        let (x, y) = self.geometry.spot(point);
        self.canvas.put((x - 1, y), left, style);
        self.canvas.put((x + 1, y), right, style);
    }

    fn grid(&mut self) {
        for point in connect6::Point::all() {
            let is_star = STARS.contains(&point.column()) && STARS.contains(&point.row());
            self.mark(point, if is_star { "+" } else { "·" }, GRID);
            if point.column() == point.row() {
                let ((x, y), name, corner) =
                    (self.geometry.spot(point), point.to_string(), self.geometry.corner);
                self.canvas.put(
                    (x, corner.1 + i32::from(size(self.geometry.pitch).height) - 1),
                    &name[..1],
                    DIM.into(),
                );
                self.canvas.put((corner.0, y), &format!("{:>2}", &name[1..]), DIM.into());
            }
        }
    }

    /// The points that are searched carry their rank, and those just past the cut a fainter mark.
    fn heat(&mut self) {
        let Scene { ranking, width, .. } = *self.scene;
        for (rank, &point) in (1..).zip(ranking.iter().take(WARM_WIDTHS * width)) {
            let hot = Style::new().fg(PAST).bold();
            match rank {
                _ if rank > width => self.mark(point, ":", ACCENT),
                ..=HOTTEST => self.mark(point, &rank.to_string(), hot.reversed()),
                _ if rank < 10 => self.mark(point, &rank.to_string(), hot),
                _ if self.geometry.is_large() && rank < 100 => self.mark(point, &rank.to_string(), PAST),
                _ => self.mark(point, "*", PAST),
            }
        }
    }

    fn stone(&mut self, point: connect6::Point, side: Side, rim: Option<Color>) {
        let (body, ink) = CHIPS[usize::from(side == BLACK)];
        let mut face = Style::new().fg(ink).bg(body).bold();
        if !self.scene.theme.colour && side != BLACK {
            face = face.reversed();
        }
        self.mark(point, STONES[side.index()], face);
        match rim {
            Some(rim) => self.flank(point, ["(", ")"], Style::new().fg(rim).bold()),
            None if self.geometry.is_large() && self.scene.theme.colour && !self.scene.theme.ascii => {
                self.flank(point, ["▐", "▌"], body.into())
            }
            None => {}
        }
    }
}

impl Drawn for Connect6 {
    fn board_sizes(&self) -> Vec<Size> {
        PITCHES.map(size).to_vec()
    }

    fn draw_board(scene: &Scene<Self>, area: Rect, buffer: &mut Buffer) {
        let mut painter =
            Painter { canvas: Canvas { area, buffer }, geometry: Geometry::fit(area, scene.flipped), scene };
        let position = scene.position;
        painter.grid();
        painter.heat();
        let shows_threats =
            scene.draft.is_none() && position.outcome().is_none() && !scene.ranking.is_empty();
        for side in [!position.side_to_move(), position.side_to_move()].into_iter().filter(|_| shows_threats)
        {
            let colour = if side == position.side_to_move() { GOOD } else { BAD };
            position
                .threatened_points(side)
                .into_iter()
                .for_each(|point| painter.mark(point, "!", Style::new().fg(colour).bold()));
        }
        scene
            .best
            .into_iter()
            .chain(scene.after_best)
            .for_each(|point| painter.mark(point, "◆", Style::new().fg(GOOD).bold()));
        scene.choices.iter().for_each(|&point| painter.mark(point, "●", ACCENT));
        let (last, six) =
            ([scene.last.map(|(_, point)| point), scene.before_last], position.winning_stones());
        for point in connect6::Point::all() {
            let drafted = scene.draft.map(|draft| draft.pieces.get(&point.into()).copied());
            if let Some(side) = drafted.unwrap_or(position.side_at(point)) {
                let is_in_six = drafted.is_none() && six.contains(&point);
                painter.stone(
                    point,
                    side,
                    is_in_six.then_some(GOOD).or(last.contains(&Some(point)).then_some(PAST)),
                );
            }
        }
        for (marked, signs, colour) in [(scene.hint, ["»", "«"], GOOD), (scene.cursor, ["►", "◄"], ACCENT)]
        {
            if let Some(point) = connect6::Point::all().find(|&point| marked == Some(point.into())) {
                painter.flank(point, signs, Style::new().fg(colour).bold().reversed());
            }
        }
    }

    fn point_at(&self, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        let geometry = Geometry::fit(area, flipped);
        let is_near =
            |at: i32, cell: u16, pitch: i32| (-(pitch - 1) / 2..=pitch / 2).contains(&(i32::from(cell) - at));
        let covers =
            |(x, y): Spot| is_near(x, cell.x, geometry.pitch.0) && is_near(y, cell.y, geometry.pitch.1);
        connect6::Point::all().find(|&point| covers(geometry.spot(point))).map(Point::from)
    }

    fn grid(&self) -> Size {
        Size::new(SIDE as u16, SIDE as u16)
    }

    fn first_point(&self) -> Option<Point> {
        Some(connect6::Point::CENTRE.into())
    }

    fn picks(point: connect6::Point) -> Vec<Point> {
        vec![point.into()]
    }

    /// The columns run to `s`, and would take most of the keys. So moves are typed after `:`.
    fn starts_move(_: char) -> bool {
        false
    }

    fn summary(&self) -> String {
        match self.outcome() {
            Some(_) => counted(self.placed(), "stone"),
            None => format!("{} to place", counted(self.stones_left().into(), "stone")),
        }
    }
}
