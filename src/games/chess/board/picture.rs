//! The board as a vector picture.

use cozy_chess::{BitBoard, Color, File, Square};
use svg::node::element::{Group, Rectangle};

use super::sprites::FIGURINES;
use super::{point_of, turned};
use crate::board::picture::{INK, label};
use crate::board::{Picture, Scene};
use crate::game::chess::{Chess, Move};

const SQUARE: i32 = 56;
const MARGIN: i32 = 32;
const SIDE: i32 = 2 * MARGIN + SQUARE * File::NUM as i32;
/// Light squares and dark ones, and the same for the last move.
const FILLS: [[&str; 2]; 2] = [["#ecd9b4", "#b58863"], ["#e3d26f", "#bfa23a"]];

pub(super) fn picture(scene: &Scene<Chess>) -> Picture {
    let last =
        scene.last.filter(|&(_, mv)| mv != Move::NULL).map(|(before, mv)| [mv.from(), before.landing(mv)]);
    let (board, mut shapes) = (&scene.position.board, Group::new());
    for square in Square::ALL {
        let point = turned(point_of(square), scene.flipped);
        let [x, y] = [point.column, point.row].map(|line| MARGIN + SQUARE * i32::from(line));
        let fills = FILLS[usize::from(last.is_some_and(|squares| squares.contains(&square)))];
        let fill = fills[usize::from(BitBoard::DARK_SQUARES.has(square))];
        shapes = shapes.add(
            Rectangle::new()
                .set("x", x)
                .set("y", y)
                .set("width", SQUARE)
                .set("height", SQUARE)
                .set("fill", fill),
        );
        if let Some((piece, colour)) = board.piece_on(square).zip(board.color_on(square)) {
            // The selector keeps a pawn from being shown as an emoji.
            let figure = label(
                &format!("{}\u{fe0e}", FIGURINES[piece as usize]),
                (x + SQUARE / 2, y + SQUARE * 5 / 6),
            );
            let fill = if colour == Color::White { "#ffffff" } else { INK };
            shapes =
                shapes.add(figure.set("font-size", SQUARE * 9 / 10).set("fill", fill).set("stroke", INK));
        }
        if square.file() as usize == square.rank() as usize {
            shapes = shapes
                .add(label(&square.file().to_string(), (x + SQUARE / 2, SIDE - MARGIN / 3)))
                .add(label(&square.rank().to_string(), (MARGIN / 2, y + SQUARE * 3 / 5)));
        }
    }
    Picture { width: SIDE, height: SIDE, shapes }
}
