//! Points, and sets of them as bitboards.
//!
//! A set is two words in one vector register, the even rows in the first and the odd rows in the second. Each row
//! starts half a row's length after the one above. So with the words exchanged, one shift moves every row down, and
//! another moves every row up.

use std::fmt;
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use wide::u64x2;

use crate::game::select::nth_bit;

/// The most points along an edge.
pub(super) const MOST_SIDE: u8 = 9;
/// Each row ends in a bit that is no point, so that a step sideways never reaches another row.
const ROW_BITS: u8 = MOST_SIDE + 1;
const HALF_ROW: u8 = ROW_BITS / 2;
const WORD_BITS: u8 = u64::BITS as u8;

/// A point, counted from the top left. Its name depends on the height of the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// Every [`Point::index`] is below this.
    pub(super) const INDICES: usize = 2 * WORD_BITS as usize;

    /// The point in a column and a row, both from 0, if the largest board has it.
    pub fn new(column: u8, row: u8) -> Option<Point> {
        (column.max(row) < MOST_SIDE).then(|| Point::at(column, row))
    }

    #[inline(always)]
    fn at(column: u8, row: u8) -> Point {
        Point(row % 2 * WORD_BITS + row * HALF_ROW + column)
    }

    /// From 0 on the left.
    pub fn column(self) -> u8 {
        self.0 % WORD_BITS - self.row() * HALF_ROW
    }

    /// From 0 at the top.
    pub fn row(self) -> u8 {
        let (word, bit) = (self.0 / WORD_BITS, self.0 % WORD_BITS);
        (bit - word * HALF_ROW) / ROW_BITS * 2 + word
    }

    #[inline(always)]
    pub(super) fn index(self) -> u8 {
        self.0
    }

    /// Reads a column's letter and a row's, as in `EE`.
    pub(crate) fn of_letters(letters: &str) -> Option<Point> {
        let &[column, row] = letters.to_ascii_uppercase().as_bytes() else { return None };
        Point::new(column.wrapping_sub(b'A'), row.wrapping_sub(b'A'))
    }

    pub(crate) fn letters(self) -> String {
        [self.column(), self.row()].map(|place| char::from(b'A' + place)).iter().collect()
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.letters())
    }
}

/// A set of points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points(u64x2);

impl Points {
    #[inline(always)]
    pub(super) fn words(self) -> [u64; 2] {
        self.0.to_array()
    }

    /// How many there are.
    #[inline(always)]
    pub fn len(self) -> u32 {
        let [even, odd] = self.words();
        even.count_ones() + odd.count_ones()
    }

    /// Whether there is none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Points::default()
    }

    /// Whether a point is among them.
    #[inline(always)]
    pub fn contains(self, point: Point) -> bool {
        self.meets(point.into())
    }

    /// Each of them, row by row from the top.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Point> {
        let row = |row: u8| self.words()[usize::from(row % 2)] >> (row * HALF_ROW) & ((1 << MOST_SIDE) - 1);
        let mut in_order =
            (0..MOST_SIDE).rev().fold(0, |bits, index| bits << MOST_SIDE | u128::from(row(index)));
        std::iter::from_fn(move || {
            let first = (in_order != 0).then(|| in_order.trailing_zeros() as u8)?;
            in_order &= in_order - 1;
            Some(Point::at(first % MOST_SIDE, first / MOST_SIDE))
        })
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Points) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn has_several(self) -> bool {
        self.len() > 1
    }

    /// The same set or, without a branch, none.
    #[inline(always)]
    pub(super) fn unless(self, is_dropped: bool) -> Points {
        Points(self.0 & u64x2::splat(u64::from(is_dropped).wrapping_sub(1)))
    }

    /// One of them alone. There must be one.
    #[inline(always)]
    pub(super) fn any(self) -> Points {
        let [even, odd] = self.words();
        Point((u128::from(odd) << WORD_BITS | u128::from(even)).trailing_zeros() as u8).into()
    }

    /// The set moved one step in each direction. Some bits may be no points, so mask them before use.
    #[inline(always)]
    fn steps(self) -> [Points; 4] {
        let [even, odd] = self.words();
        let (exchanged, half) = (u64x2::from_array([odd, even]), u32::from(HALF_ROW));
        [
            Points(self.0 << 1_u32),
            Points(self.0 >> 1_u32),
            Points(exchanged << half),
            Points(exchanged >> half),
        ]
    }

    /// What lies next to any of them, with the same need for a mask.
    #[inline(always)]
    pub(super) fn around(self) -> Points {
        let [right, left, down, up] = self.steps();
        right | left | down | up
    }

    /// What lies next to two or more of them.
    #[inline(always)]
    pub(super) fn twice_around(self) -> Points {
        let [right, left, down, up] = self.steps();
        right & left | down & up | (right | left) & (down | up)
    }

    /// A different point for each `rank` below their number.
    #[inline(always)]
    pub(super) fn select(self, rank: u32) -> Point {
        let [even, odd] = self.words();
        let is_even = rank < even.count_ones();
        let rank = select_unpredictable(is_even, rank, rank.wrapping_sub(even.count_ones()));
        Point(u8::from(!is_even) * WORD_BITS + nth_bit(select_unpredictable(is_even, even, odd), rank))
    }
}

impl From<Point> for Points {
    #[inline(always)]
    fn from(point: Point) -> Points {
        static ALONE: [Points; Point::INDICES] = {
            let (mut sets, mut index) = ([Points(u64x2::from_array([0; 2])); Point::INDICES], 0);
            while index < Point::INDICES {
                let bits = 1_u128 << index;
                sets[index] = Points(u64x2::from_array([bits as u64, (bits >> WORD_BITS) as u64]));
                index += 1;
            }
            sets
        };
        ALONE[usize::from(point.0) % Point::INDICES]
    }
}

impl FromIterator<Point> for Points {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Points {
        points.into_iter().fold(Points::default(), |set, point| set | point.into())
    }
}

impl BitAnd for Points {
    type Output = Points;

    #[inline(always)]
    fn bitand(self, other: Points) -> Points {
        Points(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Points;

    #[inline(always)]
    fn bitor(self, other: Points) -> Points {
        Points(self.0 | other.0)
    }
}

impl Sub for Points {
    type Output = Points;

    #[inline(always)]
    fn sub(self, other: Points) -> Points {
        Points(self.0 & !other.0)
    }
}
