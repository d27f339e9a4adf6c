//! FEN, with X-FEN's and Shredder's ways of writing the castling rights of Chess960.

use cozy_chess::{BitBoard, BoardBuilder, CastleRights, Color, File, Piece, Rank, Square, get_king_moves};

use super::{Chess, Variant, side_of};
use crate::text::quoted;

const MOST_PIECES: u32 = 16;
const MOST_PAWNS: u32 = 8;
const FIELDS: usize = 6;

/// Why a text is not a position of chess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FenError {
    #[error("a FEN has the board, then w or b, then up to four more fields; this has {0} in all")]
    Fields(usize),
    #[error("the board needs 8 ranks with / between them, not {0}")]
    Ranks(usize),
    #[error("rank {rank} needs 8 squares, not {squares}")]
    Squares { rank: usize, squares: usize },
    #[error("rank {rank} has {}, which is no piece; use KQRBNP for White and kqrbnp for Black", quoted(&.letter.to_string()))]
    Letter { rank: usize, letter: char },
    #[error("the side to move must be w or b, not {}", quoted(.0))]
    Side(String),
    #[error("{0} needs one king, not {1}")]
    Kings(&'static str, u32),
    #[error("{0} has more than {MOST_PIECES} pieces or {MOST_PAWNS} pawns")]
    Crowded(&'static str),
    #[error("a pawn cannot stand on {0}")]
    Pawn(String),
    #[error("{0} is in check, but is not to move")]
    KingEnPrise(&'static str),
    #[error("no move gives check with more than two pieces")]
    Checkers,
    #[error("the castling right {} needs the king and that rook on their first rank", quoted(&.0.to_string()))]
    Castling(char),
    #[error("no pawn can just have passed over {}; write - for no en passant", quoted(.0))]
    EnPassant(String),
    #[error("a move counter must be a whole number up to {}, not {}", u16::MAX, quoted(.0))]
    Counter(String),
}

fn name(colour: Color) -> &'static str {
    side_of(colour).name::<Chess>()
}

fn read_board(text: &str, setup: &mut BoardBuilder) -> Result<(), FenError> {
    let count = text.split('/').count();
    if count != Rank::NUM {
        return Err(FenError::Ranks(count));
    }
    for (row, &rank) in text.split('/').zip(Rank::ALL.iter().rev()) {
        let (mut squares, number) = (0, rank as usize + 1);
        for letter in row.chars() {
            if let Some(empty) = letter.to_digit(10) {
                squares += empty as usize;
                continue;
            }
            let piece =
                letter.to_ascii_lowercase().try_into().or(Err(FenError::Letter { rank: number, letter }))?;
            if let Some(file) = File::try_index(squares) {
                *setup.square_mut(Square::new(file, rank)) = Some((piece, colour_of_letter(letter)));
            }
            squares += 1;
        }
        if squares != File::NUM {
            return Err(FenError::Squares { rank: number, squares });
        }
    }
    Ok(())
}

fn colour_of_letter(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn squares_with(setup: &BoardBuilder, is_wanted: impl Fn((Piece, Color)) -> bool) -> BitBoard {
    Square::ALL.into_iter().filter(|&square| setup.square(square).is_some_and(&is_wanted)).collect()
}

/// `K` and `Q` stand for the outermost rook on their side, and a file's letter for the rook on that file.
fn read_castling(right: char, setup: &mut BoardBuilder) -> Option<()> {
    let colour = colour_of_letter(right);
    let on_first_rank = |piece| {
        let squares = squares_with(setup, |found| found == (piece, colour))
            & Rank::First.relative_to(colour).bitboard();
        squares.into_iter().map(Square::file)
    };
    let (king, mut rooks) = (on_first_rank(Piece::King).next()?, on_first_rank(Piece::Rook));
    let rook = match right.to_ascii_lowercase() {
        'k' => rooks.max().filter(|&rook| rook > king)?,
        'q' => rooks.min().filter(|&rook| rook < king)?,
        file => rooks.find(|&rook| char::from(rook) == file)?,
    };
    let CastleRights { short, long } = setup.castle_rights_mut(colour);
    *(if rook > king { short } else { long }) = Some(rook);
    Some(())
}

fn check_pieces(setup: &BoardBuilder) -> Result<(), FenError> {
    for colour in Color::ALL {
        let [kings, pawns] =
            [Piece::King, Piece::Pawn].map(|piece| squares_with(setup, |found| found == (piece, colour)));
        if kings.len() != 1 {
            return Err(FenError::Kings(name(colour), kings.len()));
        } else if pawns.len() > MOST_PAWNS
            || squares_with(setup, |(_, owner)| owner == colour).len() > MOST_PIECES
        {
            return Err(FenError::Crowded(name(colour)));
        } else if let Some(square) =
            (pawns & (Rank::First.bitboard() | Rank::Eighth.bitboard())).next_square()
        {
            return Err(FenError::Pawn(square.to_string()));
        }
    }
    Ok(())
}

impl Chess {
    /// All but the board and the side to move may be left out.
    pub(super) fn from_fen(text: &str, mut variant: Variant) -> Result<Chess, FenError> {
        let fields: Vec<_> = text.split_whitespace().collect();
        if !(2..=FIELDS).contains(&fields.len()) {
            return Err(FenError::Fields(fields.len()));
        }
        let mut setup = BoardBuilder::empty();
        read_board(fields[0], &mut setup)?;
        setup.side_to_move =
            fields[1].to_lowercase().parse().map_err(|_| FenError::Side(fields[1].to_owned()))?;
        check_pieces(&setup)?;
        let given = |index: usize| fields.get(index).copied().filter(|&field| field != "-");
        for right in given(2).unwrap_or_default().chars() {
            read_castling(right, &mut setup).ok_or(FenError::Castling(right))?;
            if !"KQkq".contains(right) {
                variant = Variant::Chess960;
            }
        }
        let passed = given(3).map(|field| field.parse().map_err(|_| FenError::EnPassant(field.to_owned())));
        setup.en_passant = passed.transpose()?;
        let counter = |index| {
            given(index).map_or(Ok(0), |field| field.parse().map_err(|_| FenError::Counter(field.to_owned())))
        };
        setup.fullmove_number = counter(5)?.max(1);
        Chess::build(&setup, counter(4)?, variant)
    }

    /// The position that a setup shows. One with castling rights that only Chess960 has is of that variant.
    pub(crate) fn build(setup: &BoardBuilder, quiet_plies: u16, variant: Variant) -> Result<Chess, FenError> {
        check_pieces(setup)?;
        let exposed = FenError::KingEnPrise(name(!setup.side_to_move));
        let bare = BoardBuilder { en_passant: None, halfmove_clock: 0, ..setup.clone() };
        let board = bare.build().or(Err(exposed.clone()))?;
        // The library lets these two through.
        if get_king_moves(board.king(Color::White)).has(board.king(Color::Black)) {
            return Err(exposed);
        } else if board.checkers().len() > 2 {
            return Err(FenError::Checkers);
        }
        let passed =
            || FenError::EnPassant(setup.en_passant.map_or(String::new(), |square| square.to_string()));
        let board = BoardBuilder { en_passant: setup.en_passant, ..bare }.build().map_err(|_| passed())?;
        let is_unusual = |colour| {
            let CastleRights { short, long } = *board.castle_rights(colour);
            let is_off_centre = board.king(colour).file() != File::E;
            [(short, File::H), (long, File::A)]
                .into_iter()
                .any(|(rook, corner)| rook.is_some_and(|rook| rook != corner || is_off_centre))
        };
        let variant = if Color::ALL.into_iter().any(is_unusual) { Variant::Chess960 } else { variant };
        Ok(Chess { board, quiet_plies, variant })
    }

    pub(super) fn to_fen(&self) -> String {
        let board = &self.board;
        let plain = if self.variant == Variant::Chess960 { format!("{board:#}") } else { board.to_string() };
        let passed = self.en_passant().map_or("-".to_owned(), |square| square.to_string());
        let start = plain.split(' ').take(3).collect::<Vec<_>>().join(" ");
        format!("{start} {passed} {} {}", self.quiet_plies, board.fullmove_number())
    }
}
