//! One side's units.

use super::{Cell, Kind, Unit};

/// The living units, in the order in which the map listed them. A unit's place in that order is its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Army {
    pub kinds: [Kind; Army::MOST],
    pub cells: [Cell; Army::MOST],
    pub hps: [u8; Army::MOST],
    len: u8,
    /// The slots of those that have yet to act, as bits.
    waiting: u32,
}

impl Army {
    pub const MOST: usize = 16;

    /// There must be room for them.
    pub fn of(units: &[Unit]) -> Army {
        let mut army = Army {
            kinds: [Kind::Infantry; Self::MOST],
            cells: [Cell::default(); Self::MOST],
            hps: [0; Self::MOST],
            len: units.len() as u8,
            waiting: 0,
        };
        for (slot, unit) in units.iter().enumerate() {
            (army.kinds[slot], army.cells[slot], army.hps[slot]) = (unit.kind, unit.cell, unit.hp);
            army.waiting |= u32::from(!unit.has_acted) << slot;
        }
        army
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len.into()
    }

    #[inline(always)]
    pub fn unit(&self, slot: usize) -> Unit {
        let has_acted = self.waiting >> slot & 1 == 0;
        Unit { kind: self.kinds[slot], cell: self.cells[slot], hp: self.hps[slot], has_acted }
    }

    #[inline(always)]
    pub fn units(&self) -> impl Iterator<Item = Unit> {
        (0..self.len()).map(|slot| self.unit(slot))
    }

    #[inline(always)]
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        self.cells[..self.len()].iter().copied()
    }

    #[inline(always)]
    pub fn slot_at(&self, cell: Cell) -> Option<usize> {
        self.places().position(|other| other == cell)
    }

    /// The slots of the units that have yet to act.
    #[inline(always)]
    pub fn waiting(&self) -> impl Iterator<Item = usize> + use<> {
        let mut bits = self.waiting;
        std::iter::from_fn(move || {
            let slot = (bits != 0).then_some(bits.trailing_zeros() as usize % Self::MOST);
            bits &= bits.wrapping_sub(1);
            slot
        })
    }

    #[inline(always)]
    pub fn count_waiting(&self) -> u32 {
        self.waiting.count_ones()
    }

    #[inline(always)]
    pub fn mark(&mut self, slot: usize) {
        self.waiting &= !(1 << slot);
    }

    #[inline(always)]
    pub fn clear_marks(&mut self) {
        self.waiting = (1 << self.len) - 1;
    }

    /// A unit with no HP left is removed, and those after it move up a slot.
    #[inline(always)]
    pub fn hurt(&mut self, slot: usize, damage: u8) {
        self.hps[slot] -= damage;
        if self.hps[slot] == 0 {
            let mut units: arrayvec::ArrayVec<Unit, { Self::MOST }> = self.units().collect();
            units.remove(slot);
            *self = Army::of(&units);
        }
    }

    #[inline(always)]
    pub fn total_hp(&self) -> u16 {
        self.hps.iter().map(|&hp| u16::from(hp)).sum()
    }
}
