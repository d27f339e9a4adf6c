//! Positions as rows from the top and the side to move; moves as in GTP, such as `e5`.

use super::{NoGo, Point, Size};
use crate::game::rows::{letter_of, looks_like_point, read_row, read_side, row_text};
use crate::game::{Game, Ground, Notation, Score, Side};

/// As in Go, there is no `i`.
const COLUMNS: &str = "abcdefghj";

/// Why a text or a set of stones is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PositionError {
    #[error("a board has 1 to 9 rows of 1 to 9 points, with / between them, not {rows} of {columns}")]
    BadSize { columns: usize, rows: usize },
    #[error("row {row} has {points} points, but the top row has {columns}")]
    RowLength { row: usize, points: usize, columns: usize },
    #[error("row {row} has {found:?}; use b, w, or a number for empty points")]
    BadStone { row: usize, found: char },
    #[error("the side to move must follow the rows, as b or w")]
    BadSide,
    #[error("nothing may follow the side to move")]
    TrailingText,
    #[error("a stone is off the board, or on another")]
    NoRoom,
    #[error("the group on {0} has no liberty")]
    NoLiberty(String),
}

/// Why a text is not a legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MoveError {
    #[error("a move is a point from a1 to {0}; there is no column i, and no pass")]
    Unreadable(String),
    #[error("that is no point of this board, and there is no pass")]
    OffBoard,
    #[error("there is a stone on {0} already")]
    Taken(String),
    #[error("a stone on {0} would capture")]
    Capture(String),
    #[error("a stone on {0} would have no liberty")]
    Suicide(String),
    #[error("it is {}'s turn", .0.name::<NoGo>())]
    OutOfTurn(Side),
}

fn name(column: u8, row_number: u8) -> String {
    format!("{}{row_number}", char::from(COLUMNS.as_bytes()[usize::from(column)]))
}

impl NoGo {
    pub(super) fn name(&self, point: Point) -> String {
        name(point.column(), self.size().rows().saturating_sub(point.row()))
    }

    /// Passes a legal move through, for a stone whose colour is stated.
    pub(crate) fn check_for(&self, side: Side, point: Option<Point>) -> Result<Point, MoveError> {
        let point = point.filter(|&point| self.size().points().contains(point)).ok_or(MoveError::OffBoard)?;
        match self.side_at(point) {
            _ if side != self.side_to_move() => Err(MoveError::OutOfTurn(!side)),
            Some(_) => Err(MoveError::Taken(self.name(point))),
            None if self.playable(side).contains(point) => Ok(point),
            None if self.capturing(side).contains(point) => Err(MoveError::Capture(self.name(point))),
            None => Err(MoveError::Suicide(self.name(point))),
        }
    }
}

impl Notation for NoGo {
    type Rules = Size;
    type PositionError = PositionError;
    type MoveError = MoveError;

    /// Black starts, whoever is asked for.
    fn start(size: &Size, _: Side) -> Self {
        NoGo::empty_board(*size)
    }

    fn rules(&self) -> Size {
        self.size()
    }

    /// The text's own size counts.
    fn parse_position(text: &str, _: &Size) -> Result<Self, PositionError> {
        let mut fields = text.split_whitespace();
        let rows: Vec<_> = fields.next().unwrap_or_default().split('/').collect();
        let (mut stones, mut columns) = (Vec::new(), None);
        for (index, text) in rows.iter().enumerate() {
            let (row, place) = (rows.len() - index, index.try_into().unwrap_or(u8::MAX));
            let points = read_row(text, |column, side| {
                stones.extend(Point::new(column, place).map(|point| (point, side)))
            })
            .map_err(|found| PositionError::BadStone { row, found })?;
            let columns = *columns.get_or_insert(points);
            if points != columns {
                return Err(PositionError::RowLength { row, points, columns });
            }
        }
        let (columns, rows) = (columns.unwrap_or(0), rows.len());
        let size = Size::new(columns, rows).ok_or(PositionError::BadSize { columns, rows })?;
        let side = fields.next().and_then(read_side).ok_or(PositionError::BadSide)?;
        fields.next().map_or_else(|| NoGo::new(size, stones, side), |_| Err(PositionError::TrailingText))
    }

    fn position_text(&self) -> String {
        let row =
            |row| row_text((0..self.size().columns()).map(|column| self.side_at(Point::new(column, row)?)));
        let rows: Vec<_> = (0..self.size().rows()).map(row).collect();
        format!("{} {}", rows.join("/"), letter_of(self.side_to_move()))
    }

    fn parse_move(&self, text: &str) -> Result<Point, MoveError> {
        let (columns, rows) = (self.size().columns(), self.size().rows());
        let read = || {
            let &[letter, digit @ b'1'..=b'9'] = text.trim().as_bytes() else { return None };
            let column = COLUMNS[..columns.into()].find(char::from(letter.to_ascii_lowercase()))?;
            Point::new(column as u8, rows.checked_sub(digit - b'0')?)
        };
        let point = read().ok_or_else(|| MoveError::Unreadable(name(columns - 1, rows)))?;
        self.check_for(self.side_to_move(), Some(point))
    }

    fn move_text(&self, point: Point) -> String {
        self.name(point)
    }

    fn looks_like_move(text: &str) -> bool {
        looks_like_point(text)
    }

    /// One row with no stone would be a number like any other.
    fn looks_like_position(text: &str) -> bool {
        let is_row = |row: &str| {
            !row.is_empty() && row.chars().all(|letter| matches!(letter, '1'..='9' | 'b' | 'w' | 'B' | 'W'))
        };
        text.split('/').all(is_row) && (text.contains('/') || text.len() > 2 && text.contains(['b', 'w']))
    }

    fn move_number(&self) -> Option<u32> {
        Some(1 + self.placed() / 2)
    }

    /// The solver proves who wins, and not how soon.
    fn score_text(score: Score) -> String {
        match score.proof().filter(|proof| proof.ground == Ground::Table) {
            Some(proof) => if proof.winning { "won" } else { "lost" }.to_owned(),
            None => score.to_string(),
        }
    }
}
