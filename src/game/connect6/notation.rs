//! Positions as rows from the top, the side to move and its stones left; moves as `j10`.

use super::{Connect6, Point};
use crate::game::rows::{letter_of, looks_like_point, read_row, read_side, row_text};
use crate::game::{Game, NoRules, Notation, Outcome, Side};

/// Why a text or a set of stones is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("expected 19 rows with / between them, from the top, but found {0}")]
    RowCount(usize),
    #[error("row {row} has {points} points; it needs 19")]
    RowLength { row: u8, points: usize },
    #[error("row {row} has {found:?}; use b, w, or a number for empty points")]
    BadStone { row: u8, found: char },
    #[error("the side to move must follow the rows, as b or w")]
    BadSide,
    #[error("the stones left in the turn must be 1 or 2")]
    BadStonesLeft,
    #[error("nothing may follow the stones left in the turn")]
    TrailingText,
    #[error("there are two stones on {0}")]
    SharedPoint(Point),
    #[error("both sides have six in a line")]
    TwoWinners,
}

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("a move is one point, from a1 to s19, written like j10")]
    Unreadable,
    #[error("the game is already over")]
    GameOver,
    #[error("there is a stone on {0} already")]
    Taken(Point),
    #[error("it is {}'s turn", .0.name::<Connect6>())]
    OutOfTurn(Side),
}

fn parse_row(row: u8, text: &str, stones: &mut Vec<(Point, Side)>) -> Result<(), PositionError> {
    match read_row(text, |column, side| stones.extend(Point::new(column, row).map(|point| (point, side)))) {
        Ok(points) if points == usize::from(Point::SIDE) => Ok(()),
        Ok(points) => Err(PositionError::RowLength { row: row + 1, points }),
        Err(found) => Err(PositionError::BadStone { row: row + 1, found }),
    }
}

impl Connect6 {
    /// Passes a legal move through. Records often finish the turn whose first stone has won, so that counts too.
    pub fn check(&self, point: Point) -> Result<Point, MoveError> {
        let finishes_turn = self.is_mid_turn() && self.outcome() == Some(Outcome::Win(self.side_to_move()));
        match self.side_at(point) {
            _ if self.outcome().is_some() && !finishes_turn => Err(MoveError::GameOver),
            Some(_) => Err(MoveError::Taken(point)),
            None => Ok(point),
        }
    }

    /// As [`Connect6::check`], for a stone whose colour is stated.
    pub(crate) fn check_for(&self, side: Side, point: Option<Point>) -> Result<Point, MoveError> {
        let point = self.check(point.ok_or(MoveError::Unreadable)?)?;
        if side == self.side_to_move() { Ok(point) } else { Err(MoveError::OutOfTurn(self.side_to_move())) }
    }
}

impl Notation for Connect6 {
    type Rules = NoRules;
    type PositionError = PositionError;
    type MoveError = MoveError;

    /// Black starts, whoever is asked for.
    fn start(_: &NoRules, _: Side) -> Self {
        Connect6::default()
    }

    fn rules(&self) -> NoRules {
        NoRules
    }

    fn parse_position(text: &str, _: &NoRules) -> Result<Self, PositionError> {
        let mut fields = text.split_whitespace();
        let rows: Vec<_> = fields.next().unwrap_or_default().split('/').collect();
        if rows.len() != usize::from(Point::SIDE) {
            return Err(PositionError::RowCount(rows.len()));
        }
        let mut stones = Vec::new();
        (0..Point::SIDE).rev().zip(rows).try_for_each(|(row, text)| parse_row(row, text, &mut stones))?;
        let side = fields.next().and_then(read_side).ok_or(PositionError::BadSide)?;
        match (fields.next(), fields.next()) {
            (None, _) => Connect6::at_usual_turn(stones, side),
            (Some(left), None) => {
                Connect6::new(stones, side, left.parse().or(Err(PositionError::BadStonesLeft))?)
            }
            _ => Err(PositionError::TrailingText),
        }
    }

    fn position_text(&self) -> String {
        let row = |row| row_text((0..Point::SIDE).map(|column| self.side_at(Point::new(column, row)?)));
        let rows: Vec<_> = (0..Point::SIDE).rev().map(row).collect();
        format!("{} {} {}", rows.join("/"), letter_of(self.side_to_move()), self.stones_left())
    }

    fn parse_move(&self, text: &str) -> Result<Point, MoveError> {
        self.check(Point::parse(text.trim()).ok_or(MoveError::Unreadable)?)
    }

    fn move_text(&self, point: Point) -> String {
        point.to_string()
    }

    fn looks_like_move(text: &str) -> bool {
        looks_like_point(text)
    }

    fn looks_like_position(text: &str) -> bool {
        // No other game's board has half as many rows.
        text.matches('/').count() > usize::from(Point::SIDE / 2)
            && text.chars().all(|letter| letter == '/' || letter.is_alphanumeric())
    }

    fn move_number(&self) -> Option<u32> {
        Some(1 + (self.placed() as u32 + 1) / 4)
    }
}
