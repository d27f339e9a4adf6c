//! The Surakarta board with round loops, as no terminal can draw it.

use svg::node::element::path::Data;
use svg::node::element::{Circle, Group, Path};

use crate::board::Scene;
use crate::board::picture::{INK, PAPER, Picture, label};
use crate::game::surakarta::{Bitboard, Move, Square, Surakarta};

const PITCH: i32 = 56;
/// Room for the outer loops and the coordinates.
const MARGIN: i32 = 2 * PITCH + 36;
const LAST: i32 = Square::SIDE as i32 - 1;
const SIDE: i32 = 2 * MARGIN + LAST * PITCH;
const PIECE_RADIUS: i32 = 18;
const LABEL_INSET: i32 = 16;
/// The edge, the inner circuit and the outer.
const LINE_COLOURS: [&str; 3] = ["#8a8a8a", "#1f77b4", "#b0529f"];
const PIECE_COLOURS: [&str; 2] = ["#ffffff", "#333333"];
const LAST_MOVE: &str = "#e08a00";

type Spot = (i32, i32);

fn at(column: i32, row: i32) -> Spot {
    (MARGIN + column * PITCH, MARGIN + row * PITCH)
}

fn spot(square: Square) -> Spot {
    at(square.file().into(), square.mirrored().rank().into())
}

/// Three quarters of a circle round the nearest corner.
fn loop_to(data: Data, from: Spot, to: Spot) -> Data {
    let edge = |place: i32| if 2 * place < SIDE { MARGIN } else { SIDE - MARGIN };
    let [(x, y), (other_x, other_y)] = [from, to].map(|(x, y)| (x - edge(from.0), y - edge(from.1)));
    let (radius, is_clockwise) = (x.abs() + y.abs(), x * other_y < y * other_x);
    data.elliptical_arc_to((radius, radius, 0, 1, i32::from(is_clockwise), to.0, to.1))
}

fn stroke(data: Data, colour: &str, width: i32) -> Path {
    Path::new().set("d", data).set("fill", "none").set("stroke", colour).set("stroke-width", width)
}

fn disc((x, y): Spot, radius: i32, fill: &str, rim: &str) -> Circle {
    Circle::new()
        .set("cx", x)
        .set("cy", y)
        .set("r", radius)
        .set("fill", fill)
        .set("stroke", rim)
        .set("stroke-width", 2)
}

fn lanes(inset: i32) -> Data {
    let mut data = Data::new();
    for lane in [inset, LAST - inset] {
        data = data.move_to(at(0, lane)).line_to(at(LAST, lane)).move_to(at(lane, 0)).line_to(at(lane, LAST));
    }
    for (column, row) in [(0, 0), (0, LAST), (LAST, 0), (LAST, LAST)].into_iter().filter(|_| inset > 0) {
        let (from, to) = (at(column, (row - inset).abs()), at((column - inset).abs(), row));
        data = loop_to(data.move_to(from), from, to);
    }
    data
}

fn way(before: &Surakarta, mv: Move) -> Data {
    let start = Data::new().move_to(spot(mv.from));
    let Some(route) = before.routes(mv).into_iter().next() else { return start.line_to(spot(mv.to)) };
    route.legs.iter().fold(start, |data, leg| match leg.is_loop {
        true => loop_to(data, spot(leg.from), spot(leg.to)),
        false => data.line_to(spot(leg.to)),
    })
}

pub fn picture(scene: &Scene<Surakarta>) -> Picture {
    let lines = (0..).zip(LINE_COLOURS).map(|(inset, colour)| stroke(lanes(inset), colour, 2));
    let mut shapes = lines.fold(Group::new(), Group::add);
    if let Some((before, mv)) = scene.last {
        shapes = shapes.add(stroke(way(before, mv), LAST_MOVE, 5));
        shapes = shapes.add(disc(spot(mv.from), PIECE_RADIUS / 3, PAPER, LAST_MOVE));
    }
    for square in Bitboard::ALL {
        let ((x, y), name) = (spot(square), square.to_string());
        if square.file() == square.rank() {
            shapes = shapes.add(label(&name[..1], (x, SIDE - LABEL_INSET / 2)));
            shapes = shapes.add(label(&name[1..], (LABEL_INSET, y + LABEL_INSET / 3)));
        }
        if let Some(side) = scene.position.side_at(square) {
            shapes = shapes.add(disc((x, y), PIECE_RADIUS, PIECE_COLOURS[side.index()], INK));
        }
    }
    Picture { width: SIDE, height: SIDE, shapes }
}
