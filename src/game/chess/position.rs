//! A position, its moves, and the ways in which a game ends.

use cozy_chess::{
    BitBoard, Board, BoardBuilder, Color, File, Piece, PieceMoves, Rank, Square, get_pawn_attacks,
};

use super::{FenError, Move, Variant, side_of};
use crate::game::{Captures, Game, Outcome, SPREAD, STRUCTURES, Side, StallClock};

const FIFTY_MOVES: u16 = 100;
const REPETITIONS: u16 = 3;
pub(super) const LAST_RANKS: BitBoard = BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);
const UNDER_PROMOTIONS: [Piece; 3] = [Piece::Knight, Piece::Rook, Piece::Bishop];

/// A position of chess.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chess {
    pub(crate) board: Board,
    /// The board's own count stops at 100, and real games go on past that.
    pub(super) quiet_plies: u16,
    pub(super) variant: Variant,
}

impl Chess {
    /// The square on which a pawn can now be taken en passant. FEN may name one that no pawn can go to.
    #[inline]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        let (board, colour) = (&self.board, self.board.side_to_move());
        let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(colour));
        let takers = get_pawn_attacks(to, !colour) & board.colored_pieces(colour, Piece::Pawn);
        takers.into_iter().any(|from| board.is_legal(Move::new(from, to, None).unpacked())).then_some(to)
    }

    pub(crate) fn is_castling(&self, mv: Move) -> bool {
        mv != Move::NULL && self.board.colors(self.board.side_to_move()).has(mv.to())
    }

    /// Where the piece that moves comes to stand. In castling that is the king.
    pub(crate) fn landing(&self, mv: Move) -> Square {
        let file = if mv.to() > mv.from() { File::G } else { File::C };
        if self.is_castling(mv) { Square::new(file, mv.to().rank()) } else { mv.to() }
    }

    /// The square that names a move. In Chess960 the king may castle by one square or none, so that is the rook's.
    pub(crate) fn target(&self, mv: Move) -> Square {
        if self.variant == Variant::Chess960 { mv.to() } else { self.landing(mv) }
    }

    /// The other side to move, unless this one is in check.
    #[inline]
    pub(crate) fn turned(&self) -> Option<Chess> {
        Some(Chess {
            board: self.board.null_move()?,
            quiet_plies: self.quiet_plies.saturating_add(1),
            ..*self
        })
    }

    /// The same position for the other colour.
    pub(crate) fn flipped(&self) -> Result<Chess, FenError> {
        let own = BoardBuilder::from_board(&self.board);
        let mirrored =
            |square: Square| own.square(square.flip_rank()).map(|(piece, colour)| (piece, !colour));
        let flipped = BoardBuilder {
            board: Square::ALL.map(mirrored),
            side_to_move: !own.side_to_move,
            castle_rights: [own.castle_rights[1], own.castle_rights[0]],
            en_passant: own.en_passant.map(Square::flip_rank),
            ..own.clone()
        };
        Chess::build(&flipped, self.quiet_plies, self.variant)
    }

    /// The piece that a legal move takes.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<Piece> {
        if self.board.colors(!self.board.side_to_move()).has(mv.to()) {
            return self.board.piece_on(mv.to());
        }
        let is_en_passant =
            self.board.pieces(Piece::Pawn).has(mv.from()) && mv.from().file() != mv.to().file();
        is_en_passant.then_some(Piece::Pawn)
    }

    /// Those of a piece's targets on which it takes something.
    #[inline(always)]
    fn takings(&self, moves: PieceMoves) -> BitBoard {
        match moves.piece {
            Piece::Pawn => moves.to & !moves.from.file().bitboard(),
            _ => moves.to & self.board.colors(!self.board.side_to_move()),
        }
    }

    /// Visits the captures, the quiet moves, or both. Making a queen counts as a capture.
    #[inline(always)]
    fn visit<const CAPTURES: bool, const QUIETS: bool>(&self, mut visit: impl FnMut(Move)) {
        self.board.generate_moves(|moves| {
            let takings = self.takings(moves);
            let wanted = match (CAPTURES, QUIETS) {
                (true, true) => moves.to,
                (true, false) => takings,
                (false, _) => moves.to & !takings,
            };
            if moves.piece == Piece::Pawn && !(moves.to & LAST_RANKS).is_empty() {
                for to in moves.to.into_iter().filter(|_| CAPTURES) {
                    visit(Move::new(moves.from, to, Some(Piece::Queen)));
                }
                for to in wanted {
                    UNDER_PROMOTIONS
                        .into_iter()
                        .for_each(|piece| visit(Move::new(moves.from, to, Some(piece))));
                }
            } else {
                for to in wanted {
                    visit(Move::new(moves.from, to, None));
                }
            }
            false
        });
    }
}

impl Game for Chess {
    type Move = Move;

    const NAME: &'static str = "chess";
    const SIDES: [&'static str; 2] = ["White", "Black"];
    // A game has at most 218, but a position may be set up with a king and fifteen queens.
    const MOST_MOVES: usize = 8 + 15 * 27;
    const MOVE_IDS: usize = Move::IDS;
    const PROGRESS: &'static str = "a capture or a pawn move";

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        side_of(self.board.side_to_move())
    }

    #[inline(always)]
    fn visit_moves(&self, visit: impl FnMut(Move)) {
        self.visit::<true, true>(visit);
    }

    #[inline(always)]
    fn play(&self, mv: Move) -> Chess {
        if mv == Move::NULL {
            std::hint::cold_path();
            return self.turned().unwrap_or_else(|| self.clone());
        }
        let mut next = self.clone();
        next.board.play_unchecked(mv.unpacked());
        next.quiet_plies =
            if next.board.halfmove_clock() == 0 { 0 } else { self.quiet_plies.saturating_add(1) };
        next
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        let ended = || if self.is_in_check() { Outcome::Win(!self.side_to_move()) } else { Outcome::Draw };
        (!self.board.generate_moves(|_| true)).then(ended)
    }

    fn why_over(outcome: Outcome) -> &'static str {
        if outcome == Outcome::Draw { "stalemate" } else { "checkmate" }
    }

    #[inline(always)]
    fn is_in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// The kings have only one knight with them, or only bishops on squares of one colour.
    #[inline(always)]
    fn is_dead(&self) -> bool {
        let (knights, bishops) = (self.board.pieces(Piece::Knight), self.board.pieces(Piece::Bishop));
        let others = self.board.occupied() & !self.board.pieces(Piece::King);
        others == bishops
            && (bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES))
            || others == knights && knights.len() == 1
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        match self.board.en_passant() {
            Some(_) if self.en_passant().is_none() => self.board.hash_without_ep(),
            _ => self.board.hash(),
        }
    }

    #[inline(always)]
    fn move_id(mv: Move) -> u16 {
        mv.0
    }

    #[inline(always)]
    fn structure_keys(&self) -> [u64; STRUCTURES] {
        let (board, pawns) = (&self.board, self.board.pieces(Piece::Pawn));
        let key = |one: BitBoard, other: BitBoard| {
            (one.0.wrapping_mul(SPREAD).rotate_left(32) ^ other.0).wrapping_mul(SPREAD)
        };
        let [white, black] = Color::ALL.map(|colour| board.colors(colour));
        let minors = board.pieces(Piece::Knight) | board.pieces(Piece::Bishop);
        [
            key(pawns & white, pawns & black),
            key(white & !pawns, white & minors),
            key(black & !pawns, black & minors),
        ]
    }

    #[inline(always)]
    fn continuation_id(&self, mv: Move) -> u16 {
        self.board.piece_on(mv.from()).map_or(0, |piece| piece as u16) * Square::NUM as u16 + mv.to() as u16
    }

    #[inline]
    fn move_with_id(&self, id: u16) -> Option<Move> {
        Some(Move(id)).filter(|mv| usize::from(id) < Move::IDS && self.board.is_legal(mv.unpacked()))
    }

    /// With only king and pawns, zugzwang is common.
    #[inline]
    fn pass(&self) -> Option<Chess> {
        let slow = self.board.pieces(Piece::Pawn) | self.board.pieces(Piece::King);
        if self.board.colors(self.board.side_to_move()).is_subset(slow) { None } else { self.turned() }
    }

    #[inline(always)]
    fn stall_clock(&self) -> Option<StallClock> {
        Some(StallClock {
            quiet_plies: self.quiet_plies,
            quiet_limit: Some(FIFTY_MOVES),
            repetition_limit: Some(REPETITIONS),
        })
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.board.generate_moves(|moves| {
            count += moves.len();
            false
        });
        count
    }
}

impl Captures for Chess {
    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.victim(mv).is_some() || mv.promotion() == Some(Piece::Queen)
    }

    #[inline(always)]
    fn visit_captures(&self, visit: impl FnMut(Move)) {
        self.visit::<true, false>(visit);
    }

    #[inline(always)]
    fn visit_quiets(&self, visit: impl FnMut(Move)) {
        self.visit::<false, true>(visit);
    }

    #[inline]
    fn exchange(&self, capture: Move) -> i32 {
        self.static_exchange(capture)
    }

    #[inline(always)]
    fn exchange_loss(&self, capture: Move) -> Option<i32> {
        let risks_more = self.board.piece_on(capture.from()) > self.victim(capture);
        risks_more.then(|| -self.static_exchange(capture)).filter(|&loss| loss > 0)
    }

    /// The most valuable victim first, and then the least valuable attacker.
    #[inline(always)]
    fn capture_rank(&self, capture: Move) -> u8 {
        let worth = |piece: Option<Piece>| piece.map_or(0, |piece| piece as u8);
        let gain = worth(self.victim(capture)) + worth(capture.promotion());
        (gain + 1) * Piece::NUM as u8 - worth(self.board.piece_on(capture.from()))
    }

    #[inline(always)]
    fn takes_back(capture: Move, earlier: Move) -> bool {
        capture.to() == earlier.to()
    }
}
