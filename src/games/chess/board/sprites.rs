//! How a piece is drawn on a square of each size.

use cozy_chess::{Color, Piece};
use ratatui::style::Style;

use crate::board::canvas::{Canvas, Spot};
use crate::board::theme::{CHESSMEN, Theme};
use crate::game::chess::letter;

pub const SMALL: Spot = (4, 2);
pub const LARGE: Spot = (8, 4);
pub const FIGURINES: [char; Piece::NUM] = ['♟', '♞', '♝', '♜', '♛', '♚'];

/// For the large square, in the order of [`Piece`].
#[rustfmt::skip]
const SPRITES: [[&str; 4]; Piece::NUM] = [
    ["        ", "   ▟▙   ", "   ▜▛   ", "  ▝▀▀▘  "],
    ["   ▄▟▖  ", " ▗█▟██▖ ", "  ▘▟██▌ ", " ▝▀▀▀▀▘ "],
    ["   ▗▖   ", "  ▗█▞▖  ", "  ▝██▘  ", " ▝▀▀▀▀▘ "],
    [" ▗▖▗▖▗▖ ", " ▝████▘ ", "  ▐██▌  ", " ▝▀▀▀▀▘ "],
    ["▗ ▗▗▖▖ ▖", " ▚▐██▌▞ ", "  ████  ", " ▝▀▀▀▀▘ "],
    ["  ▗▟▙▖  ", " ▄▄▐▌▄▄ ", " ▜████▛ ", " ▝▀▀▀▀▘ "],
];

/// Draws on a square whose top left cell, size and colours are given.
pub fn draw(
    canvas: &mut Canvas,
    ((x, y), pitch, ground): (Spot, Spot, Style),
    piece: Piece,
    colour: Color,
    theme: Theme,
) {
    let (body, ink) = CHESSMEN[colour as usize];
    let (shape, face) = (ground.fg(body), Style::new().fg(ink).bg(body).bold());
    let name = letter(piece, Color::White);
    if theme.ascii || !theme.colour {
        // Without colour, brackets and the letter's case tell the sides apart.
        let text =
            if colour == Color::White { format!("({name})") } else { format!("[{}]", letter(piece, colour)) };
        let face = if theme.colour || colour == Color::Black { face } else { face.reversed() };
        canvas.put((x + pitch.0 / 2 - 2, y + pitch.1 / 2 - 1), &text, face);
    } else if pitch == LARGE {
        (y..).zip(SPRITES[piece as usize]).for_each(|(y, row)| canvas.put((x, y), row, shape));
    } else {
        canvas.put((x, y), if piece == Piece::Pawn { " ▄▄ " } else { "▐  ▌" }, shape);
        canvas.put((x, y + 1), "▝▀▀▘", shape);
        if piece != Piece::Pawn {
            canvas.put((x + 1, y), &format!("{}{name}", FIGURINES[piece as usize]), face);
        }
    }
}
