//! What stays the same through a game: the terrain, and when the game ends.

use super::cells::Cells;
use super::terrain::Gait;
use super::{Cell, PositionError, Terrain};
use crate::game::mixed;

/// How a game ends if both sides live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// It lasts this many turns, of both sides together.
    pub turns: u16,
    /// A side then wins if it has more than this many HP more than the other.
    pub threshold: u16,
}

impl Limit {
    /// The most turns that a map may ask for.
    pub const MOST_TURNS: u16 = 300;
}

/// For each gait, the cells that take one point of movement to enter, and those that take two.
pub(super) type Costs<const WORDS: usize> = [[Cells<WORDS>; 2]; Gait::ALL.len()];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    Small(Costs<1>),
    Large(Costs<4>),
}

/// A battlefield, without the ring of barriers that a map file has round it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u8,
    height: u8,
    limit: Limit,
    terrain: [Terrain; Cell::COUNT],
    pub(super) ground: Ground,
    pub(super) key: u64,
}

fn costs<const WORDS: usize>(cells: &[(Cell, Terrain)]) -> Costs<WORDS> {
    let costing = |gait, cost| {
        cells.iter().filter(|(_, terrain)| terrain.cost(gait) == Some(cost)).map(|&(cell, _)| cell).collect()
    };
    Gait::ALL.map(|gait| [costing(gait, 1), costing(gait, 2)])
}

impl Map {
    /// A map from its rows, the top one first.
    pub fn new(rows: &[Vec<Terrain>], limit: Limit) -> Result<Map, PositionError> {
        let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
        if let Some(row) = rows.iter().position(|row| row.len() != width) {
            return Err(PositionError::RowLength { row: row + 1, cells: rows[row].len(), width });
        } else if [width, height].iter().any(|side| !(1..=Cell::MOST_ACROSS.into()).contains(side)) {
            return Err(PositionError::BadSize { width, height });
        } else if !(1..=Limit::MOST_TURNS).contains(&limit.turns) {
            return Err(PositionError::BadLimit);
        }
        let row = |(y, row): (u32, &Vec<Terrain>)| {
            (1..).zip(row.clone()).filter_map(move |(x, terrain)| Some((Cell::new(x, y)?, terrain)))
        };
        let cells: Vec<_> = (1..).zip(rows).flat_map(row).collect();
        let mut terrain = [Terrain::Barrier; Cell::COUNT];
        cells.iter().for_each(|&(cell, kind)| terrain[cell.index()] = kind);
        let is_small = width.max(height) <= Cells::<1>::ACROSS.into();
        Ok(Map {
            width: width as u8,
            height: height as u8,
            limit,
            terrain,
            ground: if is_small { Ground::Small(costs(&cells)) } else { Ground::Large(costs(&cells)) },
            key: mixed(
                terrain
                    .map(|kind| kind as u64)
                    .into_iter()
                    .chain([limit.turns, limit.threshold].map(u64::from)),
            ),
        })
    }

    /// The cells of a row.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// When the game ends.
    #[inline(always)]
    pub fn limit(&self) -> Limit {
        self.limit
    }

    /// Whether a cell lies on it.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.x() <= self.width && cell.y() <= self.height
    }

    /// Off the map, it is a barrier.
    #[inline(always)]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.terrain[cell.index()]
    }

    /// The cells of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cell>> {
        (1..=self.height.into()).map(|y| (1..=self.width.into()).filter_map(move |x| Cell::new(x, y)))
    }
}
