//! Chess in files: what it adds to PGN and EPD, and how its files are told from other games'.

use cozy_chess::{BoardBuilder, File, Rank, Square};

use super::san::{Step, Written, is_null};
use super::{Chess, FenError, Move, MoveError, Variant, colour_of};
use crate::game::{Game, Notation, Score, Side};

impl Notation for Chess {
    type Rules = Variant;
    type PositionError = FenError;
    type MoveError = MoveError;

    const EPD_COUNTERS: &'static [(&'static str, &'static str)] = &[("hmvc", "0"), ("fmvn", "1")];

    fn start(&variant: &Variant, first_mover: Side) -> Chess {
        let setup = BoardBuilder { side_to_move: colour_of(first_mover), ..BoardBuilder::startpos() };
        Chess::build(&setup, 0, variant).expect("the start is a position with either side to move")
    }

    fn rules(&self) -> Variant {
        self.variant
    }

    fn parse_position(text: &str, &variant: &Variant) -> Result<Chess, FenError> {
        Chess::from_fen(text, variant)
    }

    fn position_text(&self) -> String {
        self.to_fen()
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.read_san(text)
    }

    fn parse_recorded(&self, word: &str) -> Result<Option<Move>, MoveError> {
        match word {
            _ if word.trim_end_matches(['+', '#']) == "e.p." => Ok(None),
            _ if is_null(word) && self.is_in_check() => Err(MoveError::PassInCheck),
            _ if is_null(word) => Ok(Some(Move::NULL)),
            _ => self.read_san(word).map(Some),
        }
    }

    fn move_text(&self, mv: Move) -> String {
        self.san(mv)
    }

    fn looks_like_move(text: &str) -> bool {
        Written::read(text).is_some()
    }

    fn looks_like_position(text: &str) -> bool {
        text.split('/').count() >= Rank::NUM - 1
            && text.chars().all(|sign| "KQRBNPkqrbnp12345678/".contains(sign))
    }

    fn is_position_field(index: usize, word: &str) -> bool {
        match index {
            2 => word.chars().all(|right| "kqabcdefgh".contains(right.to_ascii_lowercase())),
            3 => word.parse::<Square>().is_ok(),
            _ => false,
        }
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.board.fullmove_number().into())
    }

    /// Players count a mate in moves, not in plies.
    fn score_text(score: Score) -> String {
        match score.proof() {
            Some(proof) => format!("{}M{}", if proof.winning { '+' } else { '-' }, proof.plies.div_ceil(2)),
            None => score.to_string(),
        }
    }
}

impl Chess {
    /// Whether these words, from the start of a record, are plainly moves of chess. Steps such as `a2-a3` may be
    /// Surakarta's, and points such as `E4` those of a game of stones.
    pub(crate) fn are_telling(words: &[&str]) -> bool {
        let words = words.split(|word| is_null(word)).next().unwrap_or_default();
        let is_small = |square: Square| square.file() < File::G && square.rank() < Rank::Seventh;
        let is_telling = |word: &&str| match Written::read(word) {
            Some(Written::Step(Step { piece: None, file: Some(file), rank: Some(rank), to, .. })) => {
                !is_small(to) || !is_small(Square::new(file, rank))
            }
            Some(Written::Step(Step { piece, .. })) => {
                piece.is_some() && !word.starts_with(char::is_lowercase)
            }
            Some(Written::Castling { .. }) => word.contains('-'),
            None => false,
        };
        let is_pawns =
            |word: &&str| word.starts_with(char::is_lowercase) && word.matches(char::is_numeric).count() == 1;
        let are_pawn_moves =
            || words.iter().all(is_pawns) && Chess::default().parse_line(&words.join(" ")).is_ok();
        words.iter().any(is_telling) || !words.is_empty() && are_pawn_moves()
    }
}
