//! Positions as `bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w 0 1`, and moves as `a2-a3` or `b2xe5`.

use std::fmt::Write;

use super::circuit::SLOTS;
use super::{BLACK, Bitboard, Circuit, Move, PIECES, Rules, Setup, Square, Surakarta, WHITE};
use crate::game::{Captures, Game, Notation, Side};
use crate::text::is_dash;

/// Why a text or a [`Setup`] is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("expected 6 ranks with / between them, as in bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w, but found {0}")]
    RankCount(usize),
    #[error("rank {rank} has {points} points; it needs 6")]
    RankLength { rank: u8, points: usize },
    #[error("rank {rank} has {found:?}; use w, b, or a digit from 1 to 6 for empty points")]
    BadPiece { rank: u8, found: char },
    #[error("the side to move must follow the ranks, as w or b")]
    BadSide,
    #[error("the plies since a capture must be a number from 0 to 65535")]
    BadQuietPlies,
    #[error("the move number must be from 1 to 65535")]
    BadMoveNumber,
    #[error("nothing may follow the move number")]
    TrailingText,
    #[error("{side} has {1} pieces; the most is {PIECES}", side = .0.name::<Surakarta>())]
    TooManyPieces(Side, u32),
    #[error("the board is empty")]
    NoPieces,
    #[error("both sides have a piece on {0}")]
    SharedPoint(Square),
}

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("a move is two points from a1 to f6, written like a2-a3 or b2xe5")]
    Unreadable,
    #[error("the game is already over")]
    GameOver,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} is {owner}'s, and {mover} is to move", owner = (!*.1).name::<Surakarta>(), mover = .1.name::<Surakarta>())]
    WrongSide(Square, Side),
    #[error("{0} holds a piece of the same side")]
    OwnPiece(Square),
    #[error("there is nothing to capture on {0}")]
    NothingToCapture(Square),
    #[error("{} is not next to {}, and only a capture goes further", .0.to, .0.from)]
    TooFar(Move),
    #[error("no circuit joins {} and {}", .0.from, .0.to)]
    NoCircuit(Move),
    #[error("no open route from {} to {} passes a loop", .0.from, .0.to)]
    NoRoute(Move),
}

fn parse_ranks(text: &str) -> Result<[Bitboard; 2], PositionError> {
    let ranks: Vec<&str> = text.split('/').collect();
    if ranks.len() != usize::from(Square::SIDE) {
        return Err(PositionError::RankCount(ranks.len()));
    }
    let mut pieces = [Bitboard::EMPTY; 2];
    for (rank, letters) in (0..Square::SIDE).rev().zip(ranks) {
        let mut points = Vec::new();
        for letter in letters.chars() {
            match letter.to_ascii_lowercase() {
                'w' => points.push(Some(WHITE)),
                'b' => points.push(Some(BLACK)),
                run @ '1'..='6' => points.extend(('1'..=run).map(|_| None)),
                _ => return Err(PositionError::BadPiece { rank: rank + 1, found: letter }),
            }
        }
        if points.len() != usize::from(Square::SIDE) {
            return Err(PositionError::RankLength { rank: rank + 1, points: points.len() });
        }
        for (file, side) in (0..).zip(points) {
            if let Some(side) = side {
                pieces[side.index()].toggle(Square::at(file, rank));
            }
        }
    }
    Ok(pieces)
}

/// Files and ranks as far as any board might have them, and whether the move claims to capture.
fn split_move(text: &str) -> Option<([u8; 4], bool)> {
    let mut letters = text.trim().chars().map(|letter| letter.to_ascii_lowercase()).peekable();
    let offset = |letter: Option<char>, first: char, last: char| {
        letter.filter(|letter| (first..=last).contains(letter)).map(|letter| letter as u8 - first as u8)
    };
    let from = (offset(letters.next(), 'a', 'w')?, offset(letters.next(), '0', '9')?);
    let joint = letters.next_if(|letter| matches!(letter, 'x' | '×') || is_dash(*letter));
    let to = (offset(letters.next(), 'a', 'w')?, offset(letters.next(), '0', '9')?);
    let coordinates = [from.0, from.1.wrapping_sub(1), to.0, to.1.wrapping_sub(1)];
    letters.next().is_none().then_some((coordinates, matches!(joint, Some('x' | '×'))))
}

impl Move {
    /// Reads the two points of a move without regard to a position, and whether it is written as a capture.
    pub(crate) fn parse(text: &str) -> Result<(Move, bool), MoveError> {
        let ([from_file, from_rank, to_file, to_rank], capture) =
            split_move(text).ok_or(MoveError::Unreadable)?;
        let points = Square::new(from_file, from_rank).zip(Square::new(to_file, to_rank));
        points.map(|(from, to)| (Move { from, to }, capture)).ok_or(MoveError::Unreadable)
    }
}

impl Surakarta {
    /// Passes a legal move through, and says what is wrong with any other.
    pub fn check(&self, mv: Move) -> Result<Move, MoveError> {
        let side = self.side_to_move();
        let [from, to] = [mv.from, mv.to].map(|square| SLOTS[square.index()]);
        let share_a_circuit =
            Circuit::BOTH.iter().any(|circuit| circuit.ring(from) != 0 && circuit.ring(to) != 0);
        Err(match (self.side_at(mv.from), self.side_at(mv.to)) {
            _ if self.outcome().is_some() => MoveError::GameOver,
            (None, _) => MoveError::NoPiece(mv.from),
            (Some(owner), _) if owner != side => MoveError::WrongSide(mv.from, side),
            (_, None) if mv.from.touches(mv.to) => return Ok(mv),
            (_, None) => MoveError::TooFar(mv),
            (_, Some(owner)) if owner == side => MoveError::OwnPiece(mv.to),
            _ if self.captures_by(side).contains(&mv) => return Ok(mv),
            _ if share_a_circuit => MoveError::NoRoute(mv),
            _ => MoveError::NoCircuit(mv),
        })
    }

    /// As [`Surakarta::check`], for a move whose text may claim a capture.
    pub(crate) fn check_written(&self, mv: Move, as_capture: bool) -> Result<Move, MoveError> {
        match self.check(mv) {
            Ok(_) | Err(MoveError::TooFar(_)) if as_capture && !self.is_capture(mv) => {
                Err(MoveError::NothingToCapture(mv.to))
            }
            checked => checked,
        }
    }
}

impl Notation for Surakarta {
    type Rules = Rules;
    type PositionError = PositionError;
    type MoveError = MoveError;

    fn start(rules: &Rules, first_mover: Side) -> Self {
        Self::from_valid(Setup { rules: *rules, side_to_move: first_mover, ..Setup::default() })
    }

    fn rules(&self) -> Rules {
        self.setup().rules
    }

    fn parse_position(text: &str, rules: &Rules) -> Result<Self, PositionError> {
        let mut fields = text.split_whitespace();
        let pieces = parse_ranks(fields.next().ok_or(PositionError::RankCount(0))?)?;
        let side_to_move = match fields.next() {
            Some("w" | "W") => WHITE,
            Some("b" | "B") => BLACK,
            _ => return Err(PositionError::BadSide),
        };
        let quiet_plies = fields.next().map_or(Ok(0), str::parse).or(Err(PositionError::BadQuietPlies))?;
        let move_number = fields.next().map(str::parse).transpose().or(Err(PositionError::BadMoveNumber))?;
        if fields.next().is_some() {
            return Err(PositionError::TrailingText);
        }
        Setup { pieces, side_to_move, quiet_plies, move_number, rules: *rules }.try_into()
    }

    fn position_text(&self) -> String {
        let mut text = String::new();
        for rank in (0..Square::SIDE).rev() {
            let points: Vec<_> = (0..Square::SIDE).map(|file| self.side_at(Square::at(file, rank))).collect();
            for run in points.chunk_by(|a, b| a == b) {
                text += &match run[0] {
                    Some(side) => ["w", "b"][side.index()].repeat(run.len()),
                    None => run.len().to_string(),
                };
            }
            text.push(if rank == 0 { ' ' } else { '/' });
        }
        let Setup { side_to_move, quiet_plies, move_number, .. } = self.setup();
        text += ["w", "b"][side_to_move.index()];
        // An unknown move number stays unknown, so that the linear policy says that it is guessing.
        let _ = match move_number {
            Some(number) => write!(text, " {quiet_plies} {number}"),
            None if quiet_plies > 0 => write!(text, " {quiet_plies}"),
            None => Ok(()),
        };
        text
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let (mv, as_capture) = Move::parse(text)?;
        self.check_written(mv, as_capture)
    }

    fn move_text(&self, mv: Move) -> String {
        format!("{}{}{}", mv.from, if self.is_capture(mv) { 'x' } else { '-' }, mv.to)
    }

    fn looks_like_move(text: &str) -> bool {
        split_move(text).is_some()
    }

    fn looks_like_position(text: &str) -> bool {
        // A date has two slashes.
        text.matches('/').count() > 2 && text.chars().all(|letter| letter == '/' || letter.is_alphanumeric())
    }

    fn move_number(&self) -> Option<u32> {
        self.setup().move_number.map(|number| number.get().into())
    }
}
