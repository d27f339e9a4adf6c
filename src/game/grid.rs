//! A small board as text: its rows from the top with `/` between them, and then the side to move.

use super::Side;
use crate::text::quoted;

/// Why a text is not a position, or not a move, of a small game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum BoardError {
    #[error("expected {rows} rows of {columns} squares, with / between the rows")]
    Size { columns: u8, rows: u8 },
    #[error("{} is neither {} nor {} nor a dot", quoted(.found), .letters[0], .letters[1])]
    Sign { found: String, letters: [char; 2] },
    #[error("the sides take turns, so the one to move has as many pieces as the other, or one fewer")]
    Counts,
    #[error("the side to move has won already")]
    Won,
    #[error("{0}")]
    Rule(&'static str),
}

/// A square's column from the left, and its row from the top.
pub(crate) type Square = (u8, u8);

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub columns: u8,
    pub rows: u8,
    pub letters: [char; 2],
}

impl Grid {
    fn side(self, sign: &str) -> Result<Side, BoardError> {
        let is_its = |side: &Side| sign.to_lowercase().parse() == Ok(self.letters[side.index()]);
        let stray = || BoardError::Sign { found: sign.to_owned(), letters: self.letters };
        Side::BOTH.into_iter().find(is_its).ok_or_else(stray)
    }

    /// The pieces, and the side to move. If that is left out, the first side is taken to have started.
    pub fn read(self, text: &str) -> Result<(Vec<(Square, Side)>, Side), BoardError> {
        let (board, mover) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        if !self.has_shape(board) {
            return Err(BoardError::Size { columns: self.columns, rows: self.rows });
        }
        let mut pieces = Vec::new();
        for (row, signs) in (0..).zip(board.split('/')) {
            for (column, sign) in (0..).zip(signs.chars()).filter(|(_, sign)| !".-_".contains(*sign)) {
                pieces.push(((column, row), self.side(&sign.to_string())?));
            }
        }
        let count = |side| pieces.iter().filter(|&&(_, owner)| owner == side).count();
        let mover = match mover.trim() {
            "" => Side::BOTH[usize::from(count(Side::First) > count(Side::Second))],
            sign => self.side(sign)?,
        };
        let is_fair = (count(mover)..=count(mover) + 1).contains(&count(!mover));
        if is_fair { Ok((pieces, mover)) } else { Err(BoardError::Counts) }
    }

    pub fn lines(self, owner: impl Fn(Square) -> Option<Side>) -> Vec<String> {
        let sign = |square| owner(square).map_or('.', |side| self.letters[side.index()]);
        (0..self.rows).map(|row| (0..self.columns).map(|column| sign((column, row))).collect()).collect()
    }

    pub fn write(self, owner: impl Fn(Square) -> Option<Side>, mover: Side) -> String {
        format!("{} {}", self.lines(owner).join("/"), self.letters[mover.index()])
    }

    fn has_shape(self, board: &str) -> bool {
        board.split('/').count() == usize::from(self.rows)
            && board.split('/').all(|row| row.chars().count() == usize::from(self.columns))
    }

    pub fn looks_like_board(self, word: &str) -> bool {
        let is_sign = |sign: char| "./-_".contains(sign) || self.letters.contains(&sign.to_ascii_lowercase());
        self.has_shape(word) && word.chars().all(is_sign)
    }
}
