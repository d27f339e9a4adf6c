//! Tic-tac-toe. A position is `x.o/.x./... o`, and a move is a square from `a1`, at the lower left, to `c3`.

use super::grid::{Grid, Square};
use super::hashing::random;
use super::{BoardError, Captures, Evaluator, Game, NoRules, Notation, Outcome, Score, Side, Term};
use crate::record::Recorded;

pub(crate) const GRID: Grid = Grid { columns: 3, rows: 3, letters: ['x', 'o'] };
/// In octal, a digit is a row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A position. A move is the number of a square, from 0 at the upper left, along the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TicTacToe {
    marks: [u16; 2],
    mover: Side,
}

fn bit((column, row): Square) -> u16 {
    1 << (3 * row + column)
}

impl TicTacToe {
    pub(crate) fn owner(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.marks[side.index()] & bit(square) != 0)
    }

    fn full_lines(&self, side: Side) -> impl Iterator<Item = u16> {
        LINES.into_iter().filter(move |line| line & !self.marks[side.index()] == 0)
    }

    pub(crate) fn is_in_winning_line(&self, square: Square) -> bool {
        self.full_lines(!self.mover).any(|line| line & bit(square) != 0)
    }

    fn taken(&self) -> u16 {
        self.marks[0] | self.marks[1]
    }
}

impl Game for TicTacToe {
    type Move = u8;

    const NAME: &'static str = "tictactoe";
    const SIDES: [&'static str; 2] = ["X", "O"];
    const MOST_MOVES: usize = 9;
    const MOVE_IDS: usize = 9;
    const COMPACT: bool = true;

    fn side_to_move(&self) -> Side {
        self.mover
    }

    fn visit_moves(&self, visit: impl FnMut(u8)) {
        if self.outcome().is_none() {
            (0..9).filter(|square| self.taken() >> square & 1 == 0).for_each(visit);
        }
    }

    fn play(&self, square: u8) -> Self {
        let mut marks = self.marks;
        marks[self.mover.index()] |= 1 << square;
        TicTacToe { marks, mover: !self.mover }
    }

    fn outcome(&self) -> Option<Outcome> {
        let win = self.full_lines(!self.mover).next().map(|_| Outcome::Win(!self.mover));
        win.or((self.taken() == 0o777).then_some(Outcome::Draw))
    }

    fn why_over(outcome: Outcome) -> &'static str {
        if outcome == Outcome::Draw { "the board is full" } else { "three in a row" }
    }

    fn plies_left(&self) -> Option<u8> {
        Some(9 - self.taken().count_ones() as u8)
    }

    fn key(&self) -> u64 {
        random(u64::from(self.marks[0]) << 10 | u64::from(self.marks[1]) << 1 | self.mover.index() as u64)
    }

    fn move_id(square: u8) -> u16 {
        square.into()
    }
}

impl Captures for TicTacToe {}

impl Recorded for TicTacToe {}

impl Notation for TicTacToe {
    type Rules = NoRules;
    type PositionError = BoardError;
    type MoveError = BoardError;

    fn start(_: &NoRules, mover: Side) -> Self {
        TicTacToe { marks: [0; 2], mover }
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, BoardError> {
        let (pieces, mover) = GRID.read(text)?;
        let mut position = TicTacToe::start(&NoRules, mover);
        pieces.into_iter().for_each(|(square, side)| position.marks[side.index()] |= bit(square));
        if position.full_lines(mover).count() > 0 { Err(BoardError::Won) } else { Ok(position) }
    }

    fn position_text(&self) -> String {
        GRID.write(|square| self.owner(square), self.mover)
    }

    fn parse_move(&self, text: &str) -> Result<u8, BoardError> {
        let found = self.legal_moves().into_iter().find(|&mv| self.move_text(mv).eq_ignore_ascii_case(text));
        found.ok_or(BoardError::Rule("a move is an empty square from a1 to c3, in a game that is not over"))
    }

    fn move_text(&self, square: u8) -> String {
        format!("{}{}", char::from(b'a' + square % 3), 3 - square / 3)
    }

    fn looks_like_move(text: &str) -> bool {
        matches!(text.as_bytes(), [b'a'..=b'c', b'1'..=b'3'])
    }

    fn looks_like_position(text: &str) -> bool {
        GRID.looks_like_board(text)
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.taken().count_ones() / 2 + 1)
    }

    /// An estimate is a count of lines.
    fn score_text(score: Score) -> String {
        if score.is_estimate() { score.points().to_string() } else { score.to_string() }
    }
}

/// The textbook's evaluation: the lines that are still open to the side to move, less those open to the other.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpenLines;

impl OpenLines {
    fn of(position: &TicTacToe, side: Side) -> i32 {
        LINES.iter().filter(|&line| line & position.marks[(!side).index()] == 0).count() as i32
    }
}

impl Evaluator<TicTacToe> for OpenLines {
    type Memory = ();

    fn evaluate(&self, position: &TicTacToe) -> Score {
        Score::estimate(Self::of(position, position.mover) - Self::of(position, !position.mover))
    }

    fn terms(&self, position: &TicTacToe) -> Vec<Term> {
        let [own, enemy] = [position.mover, !position.mover].map(|side| Self::of(position, side));
        vec![Term { name: "open lines", own, enemy }]
    }
}
