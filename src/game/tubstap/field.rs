//! Where units can go and whom they can attack, worked out on sets of cells.

use super::army::Army;
use super::cells::{Cells, Way};
use super::map::Costs;
use super::{Action, Cell, Kind, Tubstap};

/// Runs an expression on a position's [`Field`], whose type depends on the size of the map.
macro_rules! on_field {
    ($position:expr, |$field:ident| $work:expr) => {{
        use $crate::game::tubstap::{field::Field, map::Ground};
        match &$position.map().ground {
            Ground::Small(costs) => {
                let $field = Field::new($position, costs);
                $work
            }
            Ground::Large(costs) => {
                let $field = Field::new($position, costs);
                $work
            }
        }
    }};
}
pub(super) use on_field;

/// A position as the side to move sees it.
pub(super) struct Field<'a, const WORDS: usize> {
    pub position: &'a Tubstap,
    pub costs: &'a Costs<WORDS>,
    pub army: &'a Army,
    friends: Cells<WORDS>,
    pub enemies: Cells<WORDS>,
}

/// The cells two or three steps from any of these.
#[inline(always)]
pub(super) fn cannon_range<const WORDS: usize>(cells: Cells<WORDS>) -> Cells<WORDS> {
    cells.grown().grown().grown() - cells.grown()
}

impl<'a, const WORDS: usize> Field<'a, WORDS> {
    #[inline(always)]
    pub fn new(position: &'a Tubstap, costs: &'a Costs<WORDS>) -> Self {
        let (army, enemy) = position.armies();
        Field { position, costs, army, friends: army.places().collect(), enemies: enemy.places().collect() }
    }

    /// The cells on which a unit can end its move.
    #[inline(always)]
    pub fn reach(&self, slot: usize) -> Cells<WORDS> {
        let (kind, start) = (self.army.kinds[slot], Cells::of(self.army.cells[slot]));
        let [easy, hard] = self.costs[kind.gait() as usize];
        let (easy, hard) = (easy - self.enemies, hard - self.enemies);
        // Each round spends a point of movement. Hard ground that is touched in one is entered in the next.
        let (mut reached, mut touched) = (start, Cells::EMPTY);
        for _ in 0..kind.movement() {
            let around = reached.neighbours();
            (reached, touched) = (reached | around & easy | touched, around & hard);
        }
        (reached - self.friends) | start
    }

    #[inline(always)]
    pub fn action(&self, slot: usize, to: Cell, target: Option<Cell>) -> Action {
        Action { slot: slot as u8, from: self.army.cells[slot], to, target }
    }

    /// The enemies that a unit could fire at, if it is a cannon.
    #[inline(always)]
    pub fn shots(&self, slot: usize) -> Option<Cells<WORDS>> {
        (self.army.kinds[slot] == Kind::Cannon)
            .then(|| cannon_range(Cells::of(self.army.cells[slot])) & self.enemies)
    }

    #[inline(always)]
    fn count_attacks(&self, slot: usize, reach: Cells<WORDS>) -> u32 {
        if let Some(targets) = self.shots(slot) {
            return targets.len();
        }
        let mut count = 0;
        for way in Way::ALL {
            count += (reach & self.enemies.facing(way)).len();
        }
        count
    }

    /// The unit's attack that has `rank` others before it.
    #[inline(always)]
    fn pick_attack(&self, slot: usize, reach: Cells<WORDS>, mut rank: u32) -> Action {
        if let Some(targets) = self.shots(slot) {
            return self.action(slot, self.army.cells[slot], Some(targets.pick(rank)));
        }
        let stands = Way::ALL.map(|way| reach & self.enemies.facing(way));
        let mut way = 0;
        while rank >= stands[way].len() {
            (rank, way) = (rank - stands[way].len(), way + 1);
        }
        let to = stands[way].pick(rank);
        self.action(slot, to, Some(to.step(Way::ALL[way])))
    }

    pub fn visit_attacks(&self, slot: usize, visit: &mut dyn FnMut(Action)) {
        let reach = self.reach(slot);
        (0..self.count_attacks(slot, reach)).for_each(|rank| visit(self.pick_attack(slot, reach, rank)));
    }

    pub fn visit_marches(&self, slot: usize, visit: &mut dyn FnMut(Action)) {
        self.reach(slot).for_each(|to| visit(self.action(slot, to, None)));
    }

    /// The action of the unit on `from`, if it is legal.
    #[inline(always)]
    pub fn check(&self, from: Cell, to: Cell, target: Option<Cell>) -> Option<Action> {
        let slot = self.army.slot_at(from).filter(|&slot| !self.army.unit(slot).has_acted)?;
        let can_hit = |target| match self.shots(slot) {
            Some(targets) => to == from && targets.contains(target),
            None => to.distance(target) == 1 && self.enemies.contains(target),
        };
        (self.reach(slot).contains(to) && target.is_none_or(can_hit)).then(|| self.action(slot, to, target))
    }

    /// Any action, each as likely as another; with `attacks_first`, an attack for as long as there is one.
    #[inline(always)]
    pub fn draw(&self, attacks_first: bool, mut below: impl FnMut(u32) -> u32) -> Action {
        let (mut reaches, mut attacks, mut marches) =
            ([Cells::EMPTY; Army::MOST], [0; Army::MOST], [0; Army::MOST]);
        let (mut all_attacks, mut all_marches) = (0, 0);
        for slot in self.army.waiting() {
            let reach = self.reach(slot);
            (reaches[slot], attacks[slot], marches[slot]) =
                (reach, self.count_attacks(slot, reach), reach.len());
            (all_attacks, all_marches) = (all_attacks + attacks[slot], all_marches + marches[slot]);
        }
        let number =
            below(if attacks_first && all_attacks > 0 { all_attacks } else { all_attacks + all_marches });
        if number < all_attacks {
            let (slot, rank) = locate(&attacks, number);
            return self.pick_attack(slot, reaches[slot], rank);
        }
        let (slot, rank) = locate(&marches, number - all_attacks);
        self.action(slot, reaches[slot].pick(rank), None)
    }
}

/// The slot whose share of the random numbers has this one, and its place in that share.
#[inline(always)]
fn locate(shares: &[u32; Army::MOST], mut number: u32) -> (usize, u32) {
    let mut slot = 0;
    while number >= shares[slot] {
        (number, slot) = (number - shares[slot], slot + 1);
    }
    (slot, number)
}
