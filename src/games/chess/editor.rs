//! A position of chess as the position editor sees it, and back.

use cozy_chess::{BoardBuilder, Piece, Rank, Square};

use super::board::{point_of, square_at};
use crate::board::{self, Draft};
use crate::game::chess::{Chess, colour_of, side_of};
use crate::game::{Game, Notation};

/// In the order of [`Piece`].
pub(super) const KINDS: &[(char, &str)] =
    &[('P', "pawn"), ('N', "knight"), ('B', "bishop"), ('R', "rook"), ('Q', "queen"), ('K', "king")];

pub(super) fn draft(position: &Chess) -> Draft {
    let board = &position.board;
    let passed = position
        .en_passant()
        .map(|square| Square::new(square.file(), Rank::Fifth.relative_to(board.side_to_move())));
    let piece = |square: Square| {
        let (kind, colour) = (board.piece_on(square)?, board.color_on(square)?);
        let rights = board.castle_rights(colour);
        let castles = square.rank() == Rank::First.relative_to(colour)
            && [rights.short, rights.long].contains(&Some(square.file()));
        let has_right = castles || passed == Some(square);
        Some((point_of(square), board::Piece { side: side_of(colour), kind: kind as u8, has_right }))
    };
    Draft {
        pieces: Square::ALL.into_iter().filter_map(piece).collect(),
        side_to_move: position.side_to_move(),
    }
}

pub(super) fn set_up(position: &Chess, draft: &Draft) -> Result<Chess, String> {
    let mut setup = BoardBuilder { side_to_move: colour_of(draft.side_to_move), ..BoardBuilder::empty() };
    let (mut rooks, mut pawns) = (Vec::new(), Vec::new());
    for (&point, piece) in &draft.pieces {
        let Some((square, kind)) = square_at(point).zip(Piece::try_index(piece.kind.into())) else {
            continue;
        };
        let colour = colour_of(piece.side);
        *setup.square_mut(square) = Some((kind, colour));
        match kind {
            _ if !piece.has_right => {}
            Piece::Rook if square.rank() == Rank::First.relative_to(colour) => rooks.push((square, colour)),
            Piece::Pawn if square.rank() == Rank::Fourth.relative_to(colour) && pawns.is_empty() => {
                pawns.push(Square::new(square.file(), Rank::Third.relative_to(colour)))
            }
            _ => {
                return Err(format!(
                    "only a rook on its first rank, or one pawn after a double step, can be marked, and not {square}"
                ));
            }
        }
    }
    setup.en_passant = pawns.pop();
    for (rook, colour) in rooks {
        let king = rook
            .rank()
            .bitboard()
            .into_iter()
            .find(|&square| setup.square(square) == Some((Piece::King, colour)));
        let king =
            king.ok_or_else(|| format!("the rook on {rook} cannot castle, as its king has left that rank"))?;
        let rights = setup.castle_rights_mut(colour);
        *(if rook > king { &mut rights.short } else { &mut rights.long }) = Some(rook.file());
    }
    Chess::build(&setup, 0, position.rules()).map_err(|cause| cause.to_string())
}
