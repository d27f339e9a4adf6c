//! The Surakarta board, with its eight loops.

mod picture;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};

use crate::board::canvas::{Canvas, Pen, Spot, Tracks, cells_along};
use crate::board::theme::{ACCENT, BAD, CHIPS, CIRCUITS, DIM, GOOD, GRID, PAST};
use crate::board::{Board, Draft, Picture, Point, Scene};
use crate::game::surakarta::{BLACK, Bitboard, Circuit, Move, Setup, Square, Surakarta, WHITE};
use crate::game::{Captures, Game, Notation, Side};
use crate::text::counted;

const LAST: i32 = Square::SIDE as i32 - 1;
/// Room for the rank numbers on the left and the file letters below.
const LABELS: Spot = (2, 1);

/// One size of board. Cells are about twice as tall as wide, so each x is twice its y.
#[derive(Clone, Copy)]
struct Scale {
    /// From one point to the next.
    pitch: Spot,
    /// From the grid to the inner loop, and from that to the outer.
    gap: Spot,
    /// How far a piece reaches from its point.
    reach: Spot,
}

const SCALES: [Scale; 5] = [
    Scale { pitch: (4, 2), gap: (2, 1), reach: (1, 0) },
    Scale { pitch: (6, 3), gap: (3, 1), reach: (2, 0) },
    Scale { pitch: (8, 4), gap: (4, 2), reach: (2, 1) },
    Scale { pitch: (12, 6), gap: (6, 3), reach: (2, 1) },
    Scale { pitch: (20, 10), gap: (10, 5), reach: (4, 2) },
];

impl Scale {
    fn size(self) -> Size {
        let extent = |pitch: i32, gap: i32, labels: i32| (LAST * pitch + 4 * gap + 1 + labels) as u16;
        Size::new(extent(self.pitch.0, self.gap.0, LABELS.0), extent(self.pitch.1, self.gap.1, LABELS.1))
    }
}

/// Where on the screen each point is.
#[derive(Clone, Copy)]
struct Geometry {
    scale: Scale,
    top_left: Spot,
    flipped: bool,
}

impl Geometry {
    fn fit(area: Rect, flipped: bool) -> Geometry {
        let fits = |scale: &Scale| scale.size().width <= area.width && scale.size().height <= area.height;
        let scale = SCALES.into_iter().rfind(fits).unwrap_or(SCALES[0]);
        let x = i32::from(area.x + area.width.saturating_sub(scale.size().width) / 2) + LABELS.0;
        let y = i32::from(area.y + area.height.saturating_sub(scale.size().height) / 2);
        Geometry { scale, top_left: (x + 2 * scale.gap.0, y + 2 * scale.gap.1), flipped }
    }

    fn at(self, column: i32, row: i32) -> Spot {
        (self.top_left.0 + column * self.scale.pitch.0, self.top_left.1 + row * self.scale.pitch.1)
    }

    fn spot(self, square: Square) -> Spot {
        let (column, row) = (i32::from(square.file()), LAST - i32::from(square.rank()));
        if self.flipped { self.at(LAST - column, LAST - row) } else { self.at(column, row) }
    }

    /// The corners of the loop between two points on the edge.
    fn loop_between(self, from: Spot, to: Spot, circuit: Circuit) -> [Spot; 5] {
        let (first, last, out) = (self.at(0, 0), self.at(LAST, LAST), i32::from(circuit.inset()));
        let outward = |at: i32, first: i32, last: i32, gap: i32| {
            out * gap * (i32::from(at == last) - i32::from(at == first))
        };
        let beyond = |(x, y): Spot| {
            (
                x + outward(x, first.0, last.0, self.scale.gap.0),
                y + outward(y, first.1, last.1, self.scale.gap.1),
            )
        };
        let (exit, entry) = (beyond(from), beyond(to));
        let corner = if exit.0 == from.0 { (entry.0, exit.1) } else { (exit.0, entry.1) };
        [from, exit, corner, entry, to]
    }
}

struct Painter<'a> {
    canvas: Canvas<'a>,
    geometry: Geometry,
    scene: &'a Scene<'a, Surakarta>,
}

fn arrow(from: Spot, to: Spot, symbols: [&'static str; 9]) -> &'static str {
    symbols[(4 + 3 * (to.1 - from.1).signum() + (to.0 - from.0).signum()) as usize]
}

impl Painter<'_> {
    fn grid(&mut self) {
        let geometry = self.geometry;
        let mut tracks = Tracks::default();
        for (inset, colour) in [(0, GRID), (1, CIRCUITS[0]), (2, CIRCUITS[1])] {
            for lane in [inset, LAST - inset] {
                tracks.trace(&[geometry.at(0, lane), geometry.at(LAST, lane)], colour.into());
                tracks.trace(&[geometry.at(lane, 0), geometry.at(lane, LAST)], colour.into());
            }
        }
        for (circuit, colour) in Circuit::BOTH.into_iter().zip(CIRCUITS) {
            let lane = |edge: i32| (edge - i32::from(circuit.inset())).abs();
            for (column, row) in [(0, 0), (0, LAST), (LAST, 0), (LAST, LAST)] {
                let (from, to) = (geometry.at(column, lane(row)), geometry.at(lane(column), row));
                tracks.trace(&geometry.loop_between(from, to, circuit), colour.into());
            }
        }
        tracks.draw(&mut self.canvas, Pen::LIGHT);

        let (gap, corner) = (geometry.scale.gap, geometry.at(0, LAST));
        for square in Bitboard::ALL.filter(|square| square.file() == square.rank()) {
            let ((x, y), name) = (geometry.spot(square), square.to_string());
            self.canvas.put((x, corner.1 + 2 * gap.1 + LABELS.1), &name[..1], DIM.into());
            self.canvas.put((corner.0 - 2 * gap.0 - LABELS.0, y), &name[1..], DIM.into());
        }
    }

    /// A step as an arrow; a capture along its shortest route, with arrowheads on the loops.
    fn way(&mut self, position: &Surakarta, mv: Move, pen: Pen, colour: Color) {
        let (geometry, style) = (self.geometry, Style::new().fg(colour).bold());
        let (from, to) = (geometry.spot(mv.from), geometry.spot(mv.to));
        let Some(route) = position.routes(mv).into_iter().next() else {
            let halfway = |from: i32, to: i32| to - (to - from) / 2;
            let symbol = arrow(from, to, ["↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘"]);
            return self.canvas.put((halfway(from.0, to.0), halfway(from.1, to.1)), symbol, style);
        };
        let (mut tracks, mut heads) = (Tracks::default(), Vec::new());
        for leg in &route.legs {
            let (from, to) = (geometry.spot(leg.from), geometry.spot(leg.to));
            if leg.is_loop {
                let corners = geometry.loop_between(from, to, route.circuit);
                tracks.trace(&corners, style);
                heads.extend([1, 2].map(|side| cells_along(&corners[side..=side + 1])));
            } else {
                tracks.trace(&[from, to], style);
            }
        }
        tracks.draw(&mut self.canvas, pen);
        for side in heads {
            let middle = side[side.len() / 2];
            self.canvas.put(middle, arrow(side[0], middle, ["", "▲", "", "◄", "", "►", "", "▼", ""]), style);
        }
    }

    /// A solid chip with a letter. A `rim` makes it stand out.
    fn piece(&mut self, square: Square, side: Side, rim: Option<Color>) {
        let ((x, y), (reach_x, reach_y)) = (self.geometry.spot(square), self.geometry.scale.reach);
        let (theme, (body, ink)) = (self.scene.theme, CHIPS[side.index()]);
        let letter = ["W", "B"][side.index()];
        let mut face = Style::new().fg(ink).bg(body).bold();
        if !theme.colour && side == WHITE {
            face = face.reversed();
        }
        if !theme.colour && rim.is_some() {
            face = face.underlined();
        }
        let inside = 2 * reach_x as usize - 1;
        // Without colour or half blocks, only brackets can tell the two sides' chips apart.
        if theme.ascii || !theme.styles || !theme.colour && side == BLACK {
            let [open, close] = [["(", ")"], ["[", "]"]][side.index()];
            let face = rim.map_or(face, |rim| face.bg(rim));
            return self.canvas.put((x - reach_x, y), &format!("{open}{letter:^inside$}{close}"), face);
        }
        let edge = Style::new().fg(rim.unwrap_or(body));
        for row in -reach_y..=reach_y {
            let [left, middle, right] = match (row.abs() == reach_y, row.signum()) {
                (true, -1) => ["▗", "▄", "▖"],
                (true, 1) => ["▝", "▀", "▘"],
                _ => ["▐", "", "▌"],
            };
            self.canvas.put((x - reach_x, y + row), left, edge);
            self.canvas.put((x + reach_x, y + row), right, edge);
            match middle {
                "" => self.canvas.put(
                    (x - reach_x + 1, y + row),
                    &format!("{:^inside$}", if row == 0 { letter } else { "" }),
                    face,
                ),
                _ => self.canvas.put((x - reach_x + 1, y + row), &middle.repeat(inside), edge),
            }
        }
    }

    fn mark(&mut self, square: Square, symbol: &str, colour: Color) {
        self.canvas.put(self.geometry.spot(square), symbol, Style::new().fg(colour).bold());
    }

    fn flank(&mut self, square: Square, [left, right]: [&str; 2], style: Style) {
        let ((x, y), reach) = (self.geometry.spot(square), self.geometry.scale.reach.0 + 1);
        self.canvas.put((x - reach, y), left, style);
        self.canvas.put((x + reach, y), right, style);
    }

    /// Draws the moves that the scene points out, and returns the rim of each piece concerned.
    fn moves(&mut self) -> Vec<(Square, Color)> {
        let Scene { position, last, best, best_from, choices, attacks, dangers, .. } = *self.scene;
        let mut rims = Vec::new();
        if let Some((before, mv)) = last.filter(|_| choices.is_empty()) {
            self.way(before, mv, Pen::DOUBLE, PAST);
            self.mark(mv.from, "○", PAST);
            rims.push((mv.to, PAST));
        }
        // The other side's come last, so that they lie on top where two share a route.
        for (side, pen, colour) in
            [(position.side_to_move(), Pen::DOUBLE, GOOD), (!position.side_to_move(), Pen::HEAVY, BAD)]
        {
            for &mv in attacks.iter().filter(|mv| position.side_at(mv.from) == Some(side)) {
                self.way(position, mv, pen, colour);
                rims.push((mv.to, colour));
            }
        }
        let position = best_from.filter(|_| choices.is_empty()).unwrap_or(position);
        let (moves, colour, target) =
            if choices.is_empty() { (best.as_slice(), GOOD, "◆") } else { (choices, ACCENT, "●") };
        let (captures, steps): (Vec<Move>, Vec<Move>) =
            moves.iter().partition(|&&mv| position.is_capture(mv));
        for mv in captures {
            self.way(position, mv, Pen::HEAVY, colour);
            rims.extend([(mv.from, colour), (mv.to, BAD)]);
        }
        for mv in steps {
            if moves.len() == 1 {
                self.way(position, mv, Pen::HEAVY, colour);
            }
            self.mark(mv.to, target, colour);
            rims.push((mv.from, colour));
        }
        for &(before, mv) in dangers {
            self.way(before, mv, Pen::HEAVY, BAD);
            self.mark(mv.to, "●", BAD);
            rims.extend([(mv.from, BAD), (mv.to, BAD)]);
        }
        rims
    }
}

impl From<Square> for Point {
    fn from(square: Square) -> Point {
        Point { column: square.file().into(), row: square.mirrored().rank().into() }
    }
}

pub(super) fn circuit_name(circuit: Circuit) -> &'static str {
    if circuit == Circuit::Inner { "inner" } else { "outer" }
}

pub(super) fn route_text(position: &Surakarta, capture: Move) -> String {
    position.routes(capture).first().map_or(String::new(), |route| {
        format!("{}, {}", circuit_name(route.circuit), counted(route.loops(), "loop"))
    })
}

pub(super) struct View;

impl Board<Surakarta> for View {
    fn sizes(&self, _: &Surakarta) -> Vec<Size> {
        SCALES.map(Scale::size).to_vec()
    }

    fn draw(&self, scene: &Scene<Surakarta>, area: Rect, buffer: &mut Buffer) {
        let mut painter =
            Painter { canvas: Canvas { area, buffer }, geometry: Geometry::fit(area, scene.flipped), scene };
        painter.grid();
        let rims = painter.moves();
        for square in Bitboard::ALL {
            let rim = rims.iter().rfind(|(rimmed, _)| *rimmed == square).map(|(_, colour)| *colour);
            let drafted = scene.draft.map(|draft| draft.side_at(square.into()));
            if let Some(side) = drafted.unwrap_or(scene.position.side_at(square)) {
                painter.piece(square, side, rim);
            }
            let is_target = rim == Some(BAD) && !scene.choices.is_empty();
            let is_lost = scene.dangers.iter().any(|&(before, mv)| mv.to == square && before.is_capture(mv));
            if is_target || is_lost || scene.attacks.iter().any(|mv| mv.to == square) {
                painter.flank(square, ["×", "×"], Style::new().fg(rim.unwrap_or(BAD)).bold());
            }
        }
        let marks = [(scene.hint, ["»", "«"], GOOD), (scene.cursor, ["►", "◄"], ACCENT)];
        for (point, signs, colour) in marks {
            if let Some(square) = Bitboard::ALL.into_iter().find(|&square| point == Some(square.into())) {
                painter.flank(square, signs, Style::new().fg(colour).bold().reversed());
            }
        }
    }

    fn picture(&self, scene: &Scene<Surakarta>) -> Option<Picture> {
        Some(picture::picture(scene))
    }

    fn point_at(&self, _: &Surakarta, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        let geometry = Geometry::fit(area, flipped);
        let is_near =
            |at: i32, cell: u16, pitch: i32| (-pitch / 2..(pitch + 1) / 2).contains(&(i32::from(cell) - at));
        let covers = |(x, y): Spot| {
            is_near(x, cell.x, geometry.scale.pitch.0) && is_near(y, cell.y, geometry.scale.pitch.1)
        };
        Bitboard::ALL.into_iter().find(|&square| covers(geometry.spot(square))).map(Point::from)
    }

    fn grid(&self, _: &Surakarta) -> Size {
        Size::new(Square::SIDE.into(), Square::SIDE.into())
    }

    fn picks(&self, _: &Surakarta, mv: Move) -> Vec<Point> {
        vec![Point::from(mv.from), Point::from(mv.to)]
    }

    fn summary(&self, position: &Surakarta) -> String {
        format!("{} v {}", position.pieces(WHITE).len(), position.pieces(BLACK).len())
    }

    fn draft(&self, position: &Surakarta) -> Option<Draft> {
        let pieces = Bitboard::ALL.filter_map(|square| Some((square.into(), position.side_at(square)?)));
        Some(Draft::plain(pieces, position.side_to_move()))
    }

    fn set_up(&self, position: &Surakarta, draft: &Draft) -> Result<Surakarta, String> {
        let mut pieces = [Bitboard::EMPTY; 2];
        for square in Bitboard::ALL {
            draft.side_at(square.into()).into_iter().for_each(|side| pieces[side.index()].toggle(square));
        }
        let setup = Setup {
            pieces,
            side_to_move: draft.side_to_move,
            move_number: None,
            rules: position.rules(),
            quiet_plies: 0,
        };
        Surakarta::try_from(setup).map_err(|cause| cause.to_string())
    }
}
