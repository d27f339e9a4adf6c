//! The whole program on a game of your own: Domineering. Try `cargo run --example own_game`.
//! Two players place dominoes on a board of 6 by 6 squares: one upright, the other flat. Whoever has no room loses.

use std::io::Error;

use plyscope::game::{Captures, Evaluator, Game, NoRules, Notation, Outcome, Score, Side};
use plyscope::{Definition, Program};

const SIZE: u8 = 6;
const SQUARES: u8 = SIZE * SIZE;

#[derive(Clone, Debug)]
struct Domineering {
    /// A bit for each square that is covered, from a1 along the rows.
    covered: u64,
    mover: Side,
}

impl Domineering {
    /// The two squares of a side's domino that starts at a square, if it fits there.
    fn domino(&self, side: Side, square: u8) -> Option<u64> {
        let (other, is_on_board) = match side {
            Side::First => (square + SIZE, square + SIZE < SQUARES),
            Side::Second => (square + 1, square % SIZE + 1 < SIZE),
        };
        Some(1 << square | 1 << other).filter(|squares| is_on_board && self.covered & squares == 0)
    }

    fn places(&self, side: Side) -> impl Iterator<Item = u8> {
        (0..SQUARES).filter(move |&square| self.domino(side, square).is_some())
    }

    fn rows(&self) -> impl Iterator<Item = String> {
        let sign = |square: u8| if self.covered >> square & 1 == 1 { 'x' } else { '.' };
        (0..SIZE).rev().map(move |row| (row * SIZE..(row + 1) * SIZE).map(sign).collect())
    }

    fn diagram(&self) -> String {
        let row =
            |(number, row): (u8, String)| format!("{number} {}\n", row.replace('.', " .").replace('x', " x"));
        (1..=SIZE).rev().zip(self.rows()).map(row).collect::<String>() + "   a b c d e f"
    }
}

/// The rules. A move is the domino's lower or left square.
impl Game for Domineering {
    type Move = u8;

    const NAME: &str = "domineering";
    const SIDES: [&str; 2] = ["Upright", "Flat"];
    const MOST_MOVES: usize = SQUARES as usize;
    const MOVE_IDS: usize = SQUARES as usize;

    fn side_to_move(&self) -> Side {
        self.mover
    }

    fn visit_moves(&self, visit: impl FnMut(u8)) {
        self.places(self.mover).for_each(visit);
    }

    fn play(&self, square: u8) -> Self {
        Self { covered: self.covered | self.domino(self.mover, square).unwrap_or(0), mover: !self.mover }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.places(self.mover).next().is_none().then_some(Outcome::Win(!self.mover))
    }

    fn key(&self) -> u64 {
        let key = (self.covered << 1 | self.mover.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key ^ key >> 32
    }

    fn move_id(square: u8) -> u16 {
        square.into()
    }
}

impl Captures for Domineering {}

/// A position is its rows and then `u` or `f`, the side to move. A move is a square, such as `b3`.
impl Notation for Domineering {
    type Rules = NoRules;
    type PositionError = Error;
    type MoveError = Error;

    fn start(_: &NoRules, mover: Side) -> Self {
        Domineering { covered: 0, mover }
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn position_text(&self) -> String {
        self.rows().collect::<Vec<_>>().join("/") + [" u", " f"][self.mover.index()]
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, Error> {
        let squares = text.split([' ', '/']).rev().skip(1).flat_map(str::chars).zip(0..SQUARES);
        let covered = squares.map(|(sign, square)| u64::from(sign == 'x') << square).sum();
        let mut both = Side::BOTH.into_iter().map(|mover| Self { covered, mover });
        both.find(|read| read.position_text() == text).ok_or(Error::other("expected 6 rows, then u or f"))
    }

    fn move_text(&self, square: u8) -> String {
        format!("{}{}", char::from(b'a' + square % SIZE), square / SIZE + 1)
    }

    fn parse_move(&self, text: &str) -> Result<u8, Error> {
        let found = self.places(self.mover).find(|&square| self.move_text(square) == text);
        found.ok_or(Error::other("no domino fits there"))
    }

    fn looks_like_move(text: &str) -> bool {
        matches!(text.as_bytes(), [b'a'..=b'f', b'1'..=b'6'])
    }

    fn looks_like_position(text: &str) -> bool {
        text.contains('/') && text.chars().all(|sign| "x./".contains(sign))
    }

    fn move_number(&self) -> Option<u32> {
        Some(self.covered.count_ones() / 4 + 1)
    }
}

/// The side with more places left for a domino is ahead.
#[derive(Clone)]
struct Mobility;

impl Evaluator<Domineering> for Mobility {
    type Memory = ();

    fn evaluate(&self, position: &Domineering) -> Score {
        let places = |side| position.places(side).count() as i32;
        Score::estimate(50 * (places(position.mover) - places(!position.mover)))
    }
}

fn main() -> std::process::ExitCode {
    Program::default().with_game(Definition::new(Mobility).text_board(Domineering::diagram)).run()
}
