//! The size of the board, which is NoGo's one rule setting.

use std::fmt;

use serde::Deserialize;

use super::points::MOST_SIDE;
use super::{Point, Points};
use crate::game::{BadRuleTag, RuleTags};

const TAG: &str = "Size";
const EXPECTED: &str = "columns and rows from 1 to 9, as in 9x9";

/// A rectangle of up to 9×9 points, which is the default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Size {
    columns: u8,
    rows: u8,
}

impl Default for Size {
    fn default() -> Size {
        Size { columns: MOST_SIDE, rows: MOST_SIDE }
    }
}

impl Size {
    /// None unless both are from 1 to 9.
    pub fn new(columns: usize, rows: usize) -> Option<Size> {
        let side = |points| u8::try_from(points).ok().filter(|points| (1..=MOST_SIDE).contains(points));
        Some(Size { columns: side(columns)?, rows: side(rows)? })
    }

    /// Reads `9`, or columns and rows as in `7x2`, `7:2` or `7 2`.
    pub fn parse(text: &str) -> Result<Size, BadRuleTag> {
        let (columns, rows) =
            (text.split_once(['x', 'X', '×', ':'])).or(text.trim().split_once(' ')).unwrap_or((text, text));
        let size = || Size::new(columns.trim().parse().ok()?, rows.trim().parse().ok()?);
        size().ok_or(BadRuleTag { expected: EXPECTED })
    }

    /// The points along the top.
    pub fn columns(self) -> u8 {
        self.columns
    }

    /// The points down the side.
    pub fn rows(self) -> u8 {
        self.rows
    }

    /// One number for a square, and else the columns and the rows with a sign between them.
    pub(crate) fn text(self, between: char) -> String {
        let Size { columns, rows } = self;
        if columns == rows { rows.to_string() } else { format!("{columns}{between}{rows}") }
    }

    /// Every point of the board.
    pub fn points(self) -> Points {
        (0..self.rows)
            .flat_map(|row| (0..self.columns).filter_map(move |column| Point::new(column, row)))
            .collect()
    }

    #[inline(always)]
    pub(crate) fn area(self) -> u32 {
        u32::from(self.columns * self.rows)
    }
}

impl TryFrom<String> for Size {
    type Error = BadRuleTag;

    fn try_from(text: String) -> Result<Size, BadRuleTag> {
        Size::parse(&text)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}

impl RuleTags for Size {
    fn tags(&self) -> Vec<(&'static str, String)> {
        vec![(TAG, self.to_string())]
    }

    fn read_tag(&mut self, name: &str, value: &str) -> Result<bool, BadRuleTag> {
        if name.eq_ignore_ascii_case(TAG) {
            *self = Size::parse(value)?;
        }
        Ok(name.eq_ignore_ascii_case(TAG))
    }
}
