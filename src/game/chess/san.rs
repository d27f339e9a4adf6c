//! Standard algebraic notation, written to the standard and read as people type it. UCI's moves read as well.

use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

use super::{Chess, Move, PIECE_NAMES, letter};
use crate::game::Game;
use crate::text::is_dash;

const NULL: &str = "--";
/// White's and then Black's, in the order of [`Piece`].
const FIGURINES: [char; 2 * Piece::NUM] = ['♙', '♘', '♗', '♖', '♕', '♔', '♟', '♞', '♝', '♜', '♛', '♚'];
/// No move has more characters, however it is adorned.
const LONGEST: usize = 24;

/// Why a text is not a legal move of chess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("a move is written like e4, Nf3, exd5, O-O, e8=Q or g1f3")]
    Shape,
    #[error("no {piece} can go to {to}{}", if *.in_check { ", with the king in check" } else { "" })]
    Impossible { piece: String, to: String, in_check: bool },
    #[error("it could be {0}")]
    Ambiguous(String),
    #[error("the pawn must be promoted, as in {0}")]
    Promotion(String),
    #[error("castling on that side is not allowed here")]
    Castling,
    #[error("a side that is in check cannot pass")]
    PassInCheck,
}

/// What a text says of a move.
#[derive(Clone, Copy)]
pub(super) enum Written {
    Castling { is_short: bool },
    Step(Step),
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub piece: Option<Piece>,
    pub file: Option<File>,
    pub rank: Option<Rank>,
    pub to: Square,
    pub promotion: Option<Piece>,
}

pub(super) fn is_null(text: &str) -> bool {
    [NULL, "Z0", "0000", "@@@@"].contains(&text)
}

fn piece_named(letter: char) -> Option<Piece> {
    letter.to_ascii_lowercase().try_into().ok()
}

impl Written {
    pub fn read(text: &str) -> Option<Written> {
        let text =
            Some(text.trim()).filter(|text| text.len() <= LONGEST)?.trim_end_matches(['+', '#', '!', '?']);
        let is_sign = |sign: char| is_dash(sign) || "-xX×:=()/\u{fe0e}\u{fe0f}".contains(sign);
        let figure = |sign| {
            FIGURINES.iter().position(|&known| known == sign).map(|place| Piece::index(place % Piece::NUM))
        };
        let mut letters: Vec<char> = (text.trim_end_matches("e.p.").trim_end_matches("ep").chars())
            .filter(|&sign| !is_sign(sign))
            .map(|sign| figure(sign).map_or(sign, |piece| letter(piece, Color::White)))
            .collect();
        if (2..=3).contains(&letters.len()) && letters.iter().all(|letter| "Oo0".contains(*letter)) {
            return Some(Written::Castling { is_short: letters.len() == 2 });
        }
        let promotion = match letters.pop_if(|letter| letter.is_alphabetic()) {
            Some(letter) => Some(piece_named(letter)?),
            None => None,
        };
        let (to_rank, to_file) = (letters.pop()?.try_into().ok()?, letters.pop()?);
        // In B2B4 the B is a file.
        if to_file.is_ascii_uppercase() && letters.last().is_some_and(char::is_ascii_digit) {
            letters.iter_mut().for_each(char::make_ascii_lowercase);
        }
        let rank =
            letters.last().and_then(|&digit| Rank::try_from(digit).ok()).inspect(|_| _ = letters.pop());
        let file = letters.last().filter(|&&letter| letter != 'B');
        let file = file
            .and_then(|letter| File::try_from(letter.to_ascii_lowercase()).ok())
            .inspect(|_| _ = letters.pop());
        let piece = match letters[..] {
            [] if rank.is_some() && file.is_none() => return None,
            [] => None,
            [letter] => Some(piece_named(letter)?),
            _ => return None,
        };
        let to = Square::new(to_file.to_ascii_lowercase().try_into().ok()?, to_rank);
        Some(Written::Step(Step { piece, file, rank, to, promotion }))
    }
}

impl Chess {
    pub(super) fn read_san(&self, text: &str) -> Result<Move, MoveError> {
        let step = match Written::read(text).ok_or(MoveError::Shape)? {
            Written::Step(step) => step,
            Written::Castling { is_short } => {
                let fits = |&mv: &Move| self.is_castling(mv) && (mv.to() > mv.from()) == is_short;
                return self
                    .moves_from(self.board.pieces(Piece::King))
                    .into_iter()
                    .find(fits)
                    .ok_or(MoveError::Castling);
            }
        };
        // A small b is a pawn's file if that makes a move, and else a bishop.
        let may_be_bishop = (step.piece, step.file, step.rank) == (None, Some(File::B), None);
        match self.find(step) {
            Err(cause @ MoveError::Impossible { .. }) if may_be_bishop => {
                self.find(Step { piece: Some(Piece::Bishop), file: None, ..step }).or(Err(cause))
            }
            found => found,
        }
    }

    fn moves_from(&self, squares: BitBoard) -> Vec<Move> {
        let mut found = Vec::new();
        self.board.generate_moves_for(squares, |moves| {
            found.extend(moves.into_iter().map(|mv| Move::new(mv.from, mv.to, mv.promotion)));
            false
        });
        found
    }

    fn find(&self, Step { piece, file, rank, to, promotion }: Step) -> Result<Move, MoveError> {
        let from = file.zip(rank).map(|(file, rank)| Square::new(file, rank));
        let piece = piece.or(from.is_none().then_some(Piece::Pawn));
        let file = file.or((piece == Some(Piece::Pawn)).then_some(to.file()));
        let squares =
            [piece.map(|piece| self.board.pieces(piece)), file.map(File::bitboard), rank.map(Rank::bitboard)];
        let mut moves =
            self.moves_from(squares.into_iter().flatten().fold(BitBoard::FULL, |all, some| all & some));
        moves.retain(|&mv| match self.is_castling(mv) {
            true => from.is_some() && [mv.to(), self.target(mv)].contains(&to),
            false => mv.to() == to,
        });
        let promoting = moves.iter().copied().find(|mv| mv.promotion() == Some(Piece::Queen));
        moves.retain(|mv| mv.promotion() == promotion);
        match (&moves[..], promoting) {
            (&[mv], _) => Ok(mv),
            ([], Some(mv)) => Err(MoveError::Promotion(self.san(mv))),
            ([], None) => {
                let name = piece.map_or("piece", |piece| PIECE_NAMES[piece as usize]);
                let piece = from.map_or(name.to_owned(), |from| format!("{name} from {from}"));
                let to = promotion
                    .map_or(to.to_string(), |new| format!("{to} and become a {}", PIECE_NAMES[new as usize]));
                Err(MoveError::Impossible { piece, to, in_check: self.is_in_check() })
            }
            _ => Err(MoveError::Ambiguous(
                moves.iter().map(|&mv| self.san(mv)).collect::<Vec<_>>().join(" or "),
            )),
        }
    }

    pub(super) fn san(&self, mv: Move) -> String {
        let Some(piece) = self.board.piece_on(mv.from()).filter(|_| mv != Move::NULL) else {
            return NULL.to_owned();
        };
        let (from, to, after) = (mv.from(), mv.to(), self.play(mv));
        let check = match after.is_in_check() {
            true if after.outcome().is_some() => "#",
            true => "+",
            false => "",
        };
        let takes = if self.victim(mv).is_some() { "x" } else { "" };
        match piece {
            _ if self.is_castling(mv) => format!("{}{check}", if to > from { "O-O" } else { "O-O-O" }),
            Piece::Pawn => {
                let file = if takes.is_empty() { String::new() } else { from.file().to_string() };
                let new =
                    mv.promotion().map_or(String::new(), |piece| format!("={}", letter(piece, Color::White)));
                format!("{file}{takes}{to}{new}{check}")
            }
            _ => format!("{}{}{takes}{to}{check}", letter(piece, Color::White), self.origin(piece, mv)),
        }
    }

    /// As little of a move's first square as tells its piece from the others that can go to the same one.
    fn origin(&self, piece: Piece, mv: Move) -> String {
        let (from, others) = (mv.from(), self.moves_from(self.board.pieces(piece) ^ mv.from().bitboard()));
        let rivals: BitBoard =
            others.into_iter().filter(|other| other.to() == mv.to()).map(Move::from).collect();
        match [from.file().bitboard(), from.rank().bitboard()].map(|line| rivals.is_disjoint(line)) {
            _ if rivals.is_empty() => String::new(),
            [true, _] => from.file().to_string(),
            [_, true] => from.rank().to_string(),
            _ => from.to_string(),
        }
    }

    /// A move as UCI writes it.
    pub fn uci_text(&self, mv: Move) -> String {
        let promotion = mv.promotion().map_or(String::new(), |piece| piece.to_string());
        if mv == Move::NULL {
            "0000".to_owned()
        } else {
            format!("{}{}{promotion}", mv.from(), self.target(mv))
        }
    }
}
