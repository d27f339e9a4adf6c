//! The chessboard, and how a move is picked on it.

mod picture;
mod sprites;

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{self, Style};

use super::editor;
use crate::board::canvas::{Canvas, Spot};
use crate::board::theme::{ACCENT, BAD, CHESSMEN, DIM, GOOD, PAST, SQUARES};
use crate::board::{Board, Draft, Picture, Point, Scene};
use crate::game::chess::{Chess, Move, Variant, colour_of};
use crate::game::{Captures, Game, Notation, Side};
use sprites::{LARGE, SMALL};

const SIDE: u16 = File::NUM as u16;
/// Room for the ranks' numbers. The files' letters are in the lowest squares, which saves a row.
const LABELS: i32 = 2;
/// A pawn's choices are offered along its file, from the last rank on.
const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];
const PAWNS_PER_PIECE: [i32; 5] = [1, 3, 3, 5, 9];

pub(super) fn point_of(square: Square) -> Point {
    Point { column: square.file() as u16, row: square.rank().flip() as u16 }
}

pub(super) fn square_at(point: Point) -> Option<Square> {
    Some(Square::new(File::try_index(point.column.into())?, Rank::try_index(point.row.into())?.flip()))
}

fn turned(point: Point, flipped: bool) -> Point {
    if flipped { Point { column: SIDE - 1 - point.column, row: SIDE - 1 - point.row } } else { point }
}

/// The square on which a promotion's piece is offered.
fn offer(mv: Move) -> Option<Square> {
    let place = PROMOTIONS.iter().position(|&piece| Some(piece) == mv.promotion())? as i8;
    mv.to().try_offset(0, if mv.to().rank() == Rank::Eighth { -place } else { place })
}

fn size(pitch: Spot) -> Size {
    Size::new(LABELS as u16 + SIDE * pitch.0 as u16, SIDE * pitch.1 as u16)
}

/// The size of square that fits, and the board's top left cell.
fn fit(area: Rect) -> (Spot, Spot) {
    let pitch =
        if size(LARGE).width <= area.width && size(LARGE).height <= area.height { LARGE } else { SMALL };
    let x = area.x + area.width.saturating_sub(size(pitch).width) / 2;
    (pitch, (i32::from(x) + LABELS, (area.y + area.height.saturating_sub(size(pitch).height) / 2).into()))
}

/// What is on one square.
#[derive(Clone, Copy, Default)]
struct Face {
    piece: Option<(Piece, Color)>,
    /// Its colour if it is pointed out, and the sign that says the same.
    mark: Option<(style::Color, &'static str)>,
}

fn drafted_faces(draft: &Draft) -> [Face; Square::NUM] {
    Square::ALL.map(|square| {
        draft.pieces.get(&point_of(square)).map_or(Face::default(), |piece| Face {
            piece: Piece::try_index(piece.kind.into()).map(|kind| (kind, colour_of(piece.side))),
            mark: piece.has_right.then_some((GOOD, "•")),
        })
    })
}

fn faces(scene: &Scene<Chess>) -> [Face; Square::NUM] {
    let (position, board) = (scene.position, &scene.position.board);
    let mut faces = Square::ALL
        .map(|square| Face { piece: board.piece_on(square).zip(board.color_on(square)), mark: None });
    let mut mark = |square: Square, colour, sign| faces[square as usize].mark = Some((colour, sign));
    if let Some((before, mv)) = scene.last.filter(|&(_, mv)| mv != Move::NULL && scene.choices.is_empty()) {
        mark(mv.from(), PAST, "○");
        mark(before.landing(mv), PAST, "○");
    }
    for attack in scene.attacks {
        mark(
            attack.to(),
            if board.colors(board.side_to_move()).has(attack.from()) { GOOD } else { BAD },
            "×",
        );
    }
    let (moves, colour, sign) = if scene.choices.is_empty() {
        (scene.best.as_slice(), GOOD, "◆")
    } else {
        (scene.choices, ACCENT, "●")
    };
    for &mv in moves.iter().filter(|&&mv| mv != Move::NULL) {
        mark(mv.from(), colour, "·");
        mark(
            scene.best_from.filter(|_| scene.choices.is_empty()).unwrap_or(position).target(mv),
            colour,
            sign,
        );
    }
    for &(before, mv) in scene.dangers {
        mark(mv.from(), BAD, "·");
        mark(before.target(mv), BAD, if before.is_capture(mv) { "×" } else { "●" });
    }
    if position.is_in_check() {
        mark(board.king(board.side_to_move()), BAD, if position.outcome().is_some() { "#" } else { "+" });
    }
    for &mv in scene.choices.iter().filter(|_| scene.picked > 1) {
        if let Some((square, piece)) = offer(mv).zip(mv.promotion()) {
            faces[square as usize] =
                Face { piece: Some((piece, board.side_to_move())), mark: Some((ACCENT, "?")) };
        }
    }
    faces
}

/// What a side's pieces are worth, as players count.
pub(super) fn pawns(position: &Chess, side: Side) -> i32 {
    let pieces = Piece::ALL.into_iter().zip(PAWNS_PER_PIECE);
    pieces
        .map(|(piece, pawns)| pawns * position.board.colored_pieces(colour_of(side), piece).len() as i32)
        .sum()
}

pub(super) struct View;

impl Board<Chess> for View {
    fn sizes(&self, _: &Chess) -> Vec<Size> {
        vec![size(SMALL), size(LARGE)]
    }

    fn draw(&self, scene: &Scene<Chess>, area: Rect, buffer: &mut Buffer) {
        let (mut canvas, (pitch, (left, top)), theme) = (Canvas { area, buffer }, fit(area), scene.theme);
        let faces = scene.draft.map_or_else(|| faces(scene), drafted_faces);
        for (square, Face { piece, mark }) in Square::ALL.into_iter().zip(faces) {
            let (point, is_dark) = (point_of(square), BitBoard::DARK_SQUARES.has(square));
            let Point { column, row } = turned(point, scene.flipped);
            let (x, y) = (left + i32::from(column) * pitch.0, top + i32::from(row) * pitch.1);
            let (right, middle, foot) = (x + pitch.0 - 1, y + pitch.1 / 2 - 1, y + pitch.1 - 1);
            let fill = mark.map_or(SQUARES[usize::from(is_dark)], |(colour, _)| colour);
            let ground = Style::new().fg(CHESSMEN[0].1).bg(fill);
            let blank = if is_dark && !theme.colour { "░" } else { " " }.repeat(pitch.0 as usize);
            (y..=foot).for_each(|y| canvas.put((x, y), &blank, ground));
            if let Some((piece, colour)) = piece {
                sprites::draw(&mut canvas, ((x, y), pitch, ground), piece, colour, theme);
            }
            if let Some((_, sign)) = mark {
                canvas.put(
                    if piece.is_some() { (right, foot) } else { (x + pitch.0 / 2 - 1, middle) },
                    sign,
                    ground.bold(),
                );
            }
            if column == 0 {
                canvas.put((left - LABELS, middle), &square.rank().to_string(), DIM.into());
            }
            if row == SIDE - 1 {
                canvas.put((x, foot), &square.file().to_string(), ground);
            }
            for (at, signs, colour) in [(scene.hint, ["»", "«"], GOOD), (scene.cursor, ["►", "◄"], ACCENT)]
            {
                // Brackets round a letter take the square's left side.
                let y = if theme.colour && !theme.ascii { middle } else { middle + 1 };
                for (x, sign) in [x, right].into_iter().zip(signs).filter(|_| at == Some(point)) {
                    canvas.put((x, y), sign, Style::new().fg(colour).bold().reversed());
                }
            }
        }
    }

    fn picture(&self, scene: &Scene<Chess>) -> Option<Picture> {
        Some(picture::picture(scene))
    }

    fn point_at(&self, _: &Chess, area: Rect, flipped: bool, cell: Position) -> Option<Point> {
        let (pitch, (left, top)) = fit(area);
        let line = |cell: u16, first: i32, pitch: i32| {
            u16::try_from((i32::from(cell) - first).div_euclid(pitch)).ok().filter(|&line| line < SIDE)
        };
        Some(turned(
            Point { column: line(cell.x, left, pitch.0)?, row: line(cell.y, top, pitch.1)? },
            flipped,
        ))
    }

    fn grid(&self, _: &Chess) -> Size {
        Size::new(SIDE, SIDE)
    }

    fn picks(&self, position: &Chess, mv: Move) -> Vec<Point> {
        [mv.from(), position.target(mv)].into_iter().chain(offer(mv)).map(point_of).collect()
    }

    fn prompt(&self, _: &Chess, choices: &[Move], _: Option<Point>) -> Option<String> {
        let is_promoting = !choices.is_empty() && choices.iter().all(|mv| mv.promotion().is_some());
        is_promoting.then(|| "the square, then the new piece".to_owned())
    }

    fn summary(&self, position: &Chess) -> String {
        let parts = [
            position
                .is_in_check()
                .then(|| if position.outcome().is_some() { "mate" } else { "check" }.to_owned()),
            Some(format!("{} v {}", pawns(position, Side::First), pawns(position, Side::Second))),
            (position.rules() == Variant::Chess960).then(|| "Chess960".to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draft(&self, position: &Chess) -> Option<Draft> {
        Some(editor::draft(position))
    }

    fn set_up(&self, position: &Chess, draft: &Draft) -> Result<Chess, String> {
        editor::set_up(position, draft)
    }
}
