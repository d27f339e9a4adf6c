//! A move: what one unit does in a turn.

use std::fmt;

use super::Cell;
use super::army::Army;
use super::cells::Way;

/// A unit goes to a cell, which may be its own, and may attack from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    /// The unit's place in its army.
    pub(super) slot: u8,
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) target: Option<Cell>,
}

/// No attack, or one in each direction. A cannon's shots take the first.
const ENDINGS: usize = 1 + Way::ALL.len();

impl Action {
    /// No unit attacks the cell that it goes to, so that stands for no target.
    pub(crate) fn packed(self) -> u32 {
        u32::from_le_bytes([self.slot, self.from.0, self.to.0, self.target.unwrap_or(self.to).0])
    }

    pub(crate) fn unpacked(packed: u32) -> Action {
        let [slot, from, to, target] = packed.to_le_bytes();
        Action { slot, from: Cell(from), to: Cell(to), target: (target != to).then_some(Cell(target)) }
    }

    pub(super) const IDS: usize = Army::MOST * Cell::COUNT * ENDINGS;

    /// Where the unit stands.
    pub fn from(self) -> Cell {
        self.from
    }

    /// Where it goes.
    pub fn to(self) -> Cell {
        self.to
    }

    /// The cell that it attacks.
    pub fn target(self) -> Option<Cell> {
        self.target
    }

    pub(super) fn id(self) -> u16 {
        let (cell, ending) = self.target.map_or((self.to, 0), |target| {
            let way = Way::ALL.iter().position(|&way| self.to.step(way) == target);
            (target, 1 + way.filter(|_| self.to.distance(target) == 1).unwrap_or(0))
        });
        ((usize::from(self.slot) * Cell::COUNT + cell.index()) * ENDINGS + ending) as u16
    }
}

/// `2,2-5,3` moves, and `2,2-5,3x5,4` moves and attacks.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)?;
        self.target.map_or(Ok(()), |target| write!(f, "x{target}"))
    }
}
