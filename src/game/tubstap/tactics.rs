//! Actions chosen by rule of thumb, with no search.

use super::cells::Cells;
use super::field::{Field, cannon_range};
use super::{Action, Cell, Clash, HitPoints, Kind, Unit};

/// Up to so many points are added to an attack's gain at random, so that simulations differ.
const WHIM: u32 = 24;
/// Of so many units with no attack to make, some advance, some stay, and the rest wander.
const LOTS: u32 = 8;
const ADVANCING: u32 = 4;
const STAYING: u32 = 2;

impl<const WORDS: usize> Field<'_, WORDS> {
    /// The game must not be over.
    #[inline(always)]
    pub fn next_unit(&self) -> usize {
        self.army.waiting().next().unwrap_or(0)
    }

    #[inline(always)]
    fn best_cover(&self, cells: Cells<WORDS>) -> Option<Cell> {
        cells.max_by_key(|&cell| self.position.map().terrain(cell).stars())
    }

    /// Takes a unit as near as it can get to attacking an enemy that it can hurt, and there into the best cover.
    #[inline(always)]
    pub fn advance(&self, slot: usize) -> Action {
        let (Unit { kind, cell, .. }, reach) = (self.army.unit(slot), self.reach(slot));
        let prey = self.position.armies().1.units().filter(|enemy| kind.power(enemy.kind) > 0);
        let prey: Cells<WORDS> = prey.map(|enemy| enemy.cell).collect();
        let [easy, hard] = self.costs[kind.gait() as usize];
        let mut near =
            if kind == Kind::Cannon { cannon_range(prey) } else { prey.neighbours() } & (easy | hard);
        let mut before = Cells::EMPTY;
        while (near & reach).is_empty() && near != before {
            (before, near) = (near, near.grown() & (easy | hard));
        }
        self.action(slot, self.best_cover(near & reach).unwrap_or(cell), None)
    }

    /// The attack that gains most at once, give or take a little. With none that gains, a unit moves.
    #[inline(always)]
    pub fn keen(&self, judge: &HitPoints, mut below: impl FnMut(u32) -> u32) -> Action {
        let loss = |unit: Unit, hp: u8| {
            judge.keen.of(unit.kind) * i32::from(hp) + i32::from(judge.life) * i32::from(hp == unit.hp)
        };
        let (enemy, mut best) = (self.position.armies().1, (0, None));
        for slot in self.army.waiting() {
            let (unit, shots) = (self.army.unit(slot), self.shots(slot));
            let reach = if shots.is_some() { Cells::of(unit.cell) } else { self.reach(slot) };
            for cell in shots.unwrap_or(reach.neighbours() & self.enemies) {
                let target = enemy.unit(enemy.slot_at(cell).unwrap_or(0));
                let to = self.best_cover(reach & Cells::of(cell).neighbours()).unwrap_or(unit.cell);
                let Clash { damage, counter } =
                    self.position.fighter(unit, to).attack(self.position.fighter(target, cell));
                let gain = loss(target, damage) - loss(unit, counter);
                let appeal = if gain > 0 { gain + below(WHIM) as i32 } else { 0 };
                if appeal > best.0 {
                    best = (appeal, Some(self.action(slot, to, Some(cell))));
                }
            }
        }
        let slot = self.next_unit();
        best.1.unwrap_or_else(|| match below(LOTS) {
            number if number < ADVANCING => self.advance(slot),
            number if number < ADVANCING + STAYING => self.action(slot, self.army.cells[slot], None),
            _ => {
                let reach = self.reach(slot);
                self.action(slot, reach.pick(below(reach.len())), None)
            }
        })
    }
}
