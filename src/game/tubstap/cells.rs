//! A cell, and sets of cells as bits.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use crate::game::select::nth_bit;

/// A cell inside a map's ring of barriers. It is named as in a map file, where the top left one is `1,1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(super) u8);

impl Cell {
    /// The most cells along a side of a map.
    pub const MOST_ACROSS: u8 = 16;
    pub(super) const COUNT: usize = 256;

    /// The cell at `x` from the left and `y` from the top, each from 1.
    pub fn new(x: u32, y: u32) -> Option<Cell> {
        let place = |number: u32| number.checked_sub(1).filter(|&place| place < Self::MOST_ACROSS.into());
        Some(Cell::at(place(x)? as u8, place(y)? as u8))
    }

    #[inline(always)]
    const fn at(column: u8, row: u8) -> Cell {
        Cell(row * Self::MOST_ACROSS + column)
    }

    /// From the left, from 1.
    #[inline(always)]
    pub fn x(self) -> u8 {
        self.0 % Self::MOST_ACROSS + 1
    }

    /// From the top, from 1.
    #[inline(always)]
    pub fn y(self) -> u8 {
        self.0 / Self::MOST_ACROSS + 1
    }

    /// In steps along rows and columns.
    #[inline(always)]
    pub fn distance(self, other: Cell) -> u8 {
        self.x().abs_diff(other.x()) + self.y().abs_diff(other.y())
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The next cell that way, which must be on the map.
    #[inline(always)]
    pub(super) fn step(self, way: Way) -> Cell {
        const ROW: i8 = Cell::MOST_ACROSS as i8;
        Cell(self.0.wrapping_add_signed([-ROW, ROW, -1, 1][way as usize]))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    pub const ALL: [Way; 4] = [Way::Up, Way::Down, Way::Left, Way::Right];
}

/// A set of cells: 8 by 8 in one word, which every stock map fits, or 16 by 16 in four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const EMPTY: Self = Cells([0; WORDS]);
    pub const ACROSS: u8 = if WORDS == 1 { 8 } else { Cell::MOST_ACROSS };
    const LEFT_EDGE: u64 = u64::MAX / ((1 << Self::ACROSS) - 1);

    #[inline(always)]
    fn build(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; WORDS];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Cells(words)
    }

    #[inline(always)]
    pub fn of(cell: Cell) -> Self {
        let bit = usize::from((cell.y() - 1) * Self::ACROSS + (cell.x() - 1));
        Self::build(|index| u64::from(WORDS == 1 || index == bit / 64) << (bit % 64))
    }

    #[inline(always)]
    fn cell(word: usize, bit: u8) -> Cell {
        let bit = (word * 64) as u8 + bit;
        Cell::at(bit % Self::ACROSS, bit / Self::ACROSS)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn contains(self, cell: Cell) -> bool {
        !(self & Self::of(cell)).is_empty()
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let mut count = 0;
        for word in self.0 {
            count += word.count_ones();
        }
        count
    }

    /// The cell that has `rank` others before it. There must be one.
    #[inline(always)]
    pub fn pick(self, mut rank: u32) -> Cell {
        let mut word = 0;
        while word + 1 < WORDS && rank >= self.0[word].count_ones() {
            (rank, word) = (rank - self.0[word].count_ones(), word + 1);
        }
        Self::cell(word, nth_bit(self.0[word], rank))
    }

    /// The cells from which a step that way enters the set.
    #[inline(always)]
    pub fn facing(self, way: Way) -> Self {
        let (words, row) = (self.0, u32::from(Self::ACROSS));
        Self::build(|index| match way {
            Way::Up => words[index] << row | if index > 0 { words[index - 1] >> (64 - row) } else { 0 },
            Way::Down => {
                words[index] >> row | if index + 1 < WORDS { words[index + 1] << (64 - row) } else { 0 }
            }
            Way::Left => words[index] << 1 & !Self::LEFT_EDGE,
            Way::Right => (words[index] & !Self::LEFT_EDGE) >> 1,
        })
    }

    /// The cells that are a step from one of the set.
    #[inline(always)]
    pub fn neighbours(self) -> Self {
        self.facing(Way::Up) | self.facing(Way::Down) | self.facing(Way::Left) | self.facing(Way::Right)
    }

    /// The set with its neighbours.
    #[inline(always)]
    pub fn grown(self) -> Self {
        self | self.neighbours()
    }
}

/// From the top left, row by row.
impl<const WORDS: usize> Iterator for Cells<WORDS> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[word].trailing_zeros() as u8;
        self.0[word] &= self.0[word] - 1;
        Some(Self::cell(word, bit))
    }
}

impl<const WORDS: usize> FromIterator<Cell> for Cells<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set = set | Self::of(cell);
        }
        set
    }
}

impl<const WORDS: usize> BitOr for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::build(|index| self.0[index] | other.0[index])
    }
}

impl<const WORDS: usize> BitAnd for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::build(|index| self.0[index] & other.0[index])
    }
}

impl<const WORDS: usize> Sub for Cells<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::build(|index| self.0[index] & !other.0[index])
    }
}
