//! Static exchange evaluation: what is won once both sides have captured on one square for as long as it pays.

use cozy_chess::{
    BitBoard, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

use super::{Chess, Move};

/// A bishop and a knight are alike, so that trading one for the other is even.
const VALUES: [i32; Piece::NUM] = [100, 320, 320, 500, 950, 20_000];

fn value(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

impl Chess {
    /// Pins are not seen.
    pub(super) fn static_exchange(&self, capture: Move) -> i32 {
        let (board, to) = (&self.board, capture.to());
        let promoted = capture.promotion().map_or(0, |piece| value(piece) - value(Piece::Pawn));
        let gain = self.victim(capture).map_or(0, value) + promoted;
        let standing = capture.promotion().or(board.piece_on(capture.from())).unwrap_or(Piece::Pawn);
        gain - self.recapture(
            to,
            standing,
            !board.side_to_move(),
            board.occupied() ^ capture.from().bitboard(),
        )
    }

    /// What a side gains by taking the piece on a square with its least attacker, or by leaving it alone.
    fn recapture(&self, square: Square, standing: Piece, colour: Color, occupied: BitBoard) -> i32 {
        let own = self.board.colors(colour) & occupied;
        let least = Piece::ALL.into_iter().find_map(|piece| {
            let pieces = Some(own & self.board.pieces(piece)).filter(|pieces| !pieces.is_empty())?;
            Some((piece, (pieces & attacks(piece, !colour, square, occupied)).next_square()?))
        });
        least.map_or(0, |(piece, from)| {
            (value(standing) - self.recapture(square, piece, !colour, occupied ^ from.bitboard())).max(0)
        })
    }
}

/// Inlined, it would bring a copy of the library's table into each module that calls it.
#[inline(never)]
pub(super) fn attacks(piece: Piece, colour: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, colour),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}
