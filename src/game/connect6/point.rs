//! A point of the board.

use std::fmt;

/// One of the 361 points, from `a1` at the bottom left to `s19`. There is a column `i`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// The points along an edge.
    pub const SIDE: u8 = 19;
    /// The points of the board.
    pub const COUNT: usize = Self::SIDE as usize * Self::SIDE as usize;
    /// `j10`.
    pub const CENTRE: Point = Point::at(Self::COUNT / 2);

    /// The point in a column and a row, both from 0.
    pub fn new(column: u8, row: u8) -> Option<Point> {
        (column.max(row) < Self::SIDE)
            .then(|| Point(u16::from(row) * u16::from(Self::SIDE) + u16::from(column)))
    }

    pub(crate) const fn at(index: usize) -> Point {
        Point(index as u16)
    }

    /// Every point, row by row from the bottom.
    pub fn all() -> impl Iterator<Item = Point> {
        (0..Self::COUNT).map(Point::at)
    }

    /// Its place in [`Point::all`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 on the left.
    pub fn column(self) -> u8 {
        (self.0 % u16::from(Self::SIDE)) as u8
    }

    /// From 0 at the bottom.
    pub fn row(self) -> u8 {
        (self.0 / u16::from(Self::SIDE)) as u8
    }

    /// The same column, with the rows counted from the other end.
    #[must_use]
    pub fn mirrored(self) -> Point {
        Point::new(self.column(), Self::SIDE - 1 - self.row()).unwrap_or(self)
    }

    /// The steps of a king to another point.
    pub fn distance(self, other: Point) -> u8 {
        self.column().abs_diff(other.column()).max(self.row().abs_diff(other.row()))
    }

    /// Reads a column's letter and a row's number, as in `j10`.
    pub fn parse(text: &str) -> Option<Point> {
        let (column, row) = text.split_at_checked(1)?;
        let row: u8 = row.parse().ok().filter(|_| row.starts_with(|digit: char| digit.is_ascii_digit()))?;
        Point::new(place_of(column.as_bytes()[0]), row.checked_sub(1)?)
    }

    /// Reads a column's letter and a row's, as in `JJ`.
    pub(crate) fn of_letters(letters: &[u8]) -> Option<Point> {
        let &[column, row] = letters else { return None };
        Point::new(place_of(column), place_of(row))
    }

    pub(crate) fn letters(self) -> String {
        [self.column(), self.row()].map(|place| char::from(b'A' + place)).iter().collect()
    }
}

fn place_of(letter: u8) -> u8 {
    letter.to_ascii_lowercase().wrapping_sub(b'a')
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
