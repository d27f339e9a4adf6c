//! The state of a game, and how an action changes it.

use std::sync::Arc;

use super::army::Army;
use super::field::on_field;
use super::{Action, BLUE, Cell, Clash, Fighter, Map, PositionError, RED, Terrain, Unit};
use crate::game::{Captures, Game, Outcome, Side, mixed};

/// A position of TUBSTAP, with its map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tubstap {
    map: Arc<Map>,
    armies: [Army; 2],
    side: Side,
    turn: u16,
    /// A map can mark units as having acted, so the marks do not tell whether the turn has begun.
    has_begun: bool,
}

impl Tubstap {
    /// The most units of one side.
    pub const MOST_UNITS: usize = Army::MOST;

    /// The start of a game, with Red's units and Blue's.
    pub fn new(map: Map, units: [&[Unit]; 2]) -> Result<Tubstap, PositionError> {
        Self::in_play(map, units, RED, 0, false)
    }

    pub(super) fn in_play(
        map: Map,
        units: [&[Unit]; 2],
        side: Side,
        turn: u16,
        has_begun: bool,
    ) -> Result<Tubstap, PositionError> {
        if let Some(side) = Side::BOTH.into_iter().find(|side| units[side.index()].len() > Army::MOST) {
            return Err(PositionError::TooMany(side));
        }
        let all = units.concat();
        all.iter().enumerate().try_for_each(|(place, unit)| Self::check_unit(&map, unit, &all[..place]))?;
        if all.is_empty() {
            return Err(PositionError::NoUnits);
        } else if turn > map.limit().turns {
            return Err(PositionError::PastLimit);
        }
        let mut position = Tubstap { map: Arc::new(map), armies: units.map(Army::of), side, turn, has_begun };
        position.hand_over();
        position.has_begun &= position.outcome().is_none();
        Ok(position)
    }

    /// Whether a unit can stand on a map beside some others.
    pub(crate) fn check_unit(map: &Map, unit: &Unit, others: &[Unit]) -> Result<(), PositionError> {
        match unit.cell {
            cell if !map.contains(cell) => Err(PositionError::OffMap),
            cell if map.terrain(cell) == Terrain::Barrier => Err(PositionError::OnBarrier(cell)),
            cell if others.iter().any(|other| other.cell == cell) => Err(PositionError::Crowded(cell)),
            cell if !(1..=Unit::FULL_HP).contains(&unit.hp) => Err(PositionError::BadHp(cell)),
            _ => Ok(()),
        }
    }

    /// The terrain and the limit.
    #[inline(always)]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The turns that have been played, of both sides together.
    pub fn turn(&self) -> u16 {
        self.turn
    }

    /// A side's living units.
    #[inline(always)]
    pub fn units(&self, side: Side) -> impl Iterator<Item = Unit> {
        self.armies[side.index()].units()
    }

    /// The unit on a cell, and its side.
    pub fn unit_at(&self, cell: Cell) -> Option<(Side, Unit)> {
        Side::BOTH.into_iter().find_map(|side| Some((side, self.units(side).find(|unit| unit.cell == cell)?)))
    }

    /// The HP of all of a side's units.
    pub fn total_hp(&self, side: Side) -> u16 {
        self.armies[side.index()].total_hp()
    }

    /// The same units with a given side to start its turn.
    #[must_use]
    pub fn with_turn(&self, side: Side) -> Tubstap {
        let mut position = self.clone();
        if side != self.side && self.has_begun {
            position.armies[self.side.index()].clear_marks();
            position.has_begun = false;
        }
        position.side = side;
        position.hand_over();
        position
    }

    /// That of the side to move, and the other.
    #[inline(always)]
    pub(super) fn armies(&self) -> (&Army, &Army) {
        (&self.armies[self.side.index()], &self.armies[(!self.side).index()])
    }

    #[inline(always)]
    pub(super) fn fighter(&self, unit: Unit, cell: Cell) -> Fighter {
        Fighter { kind: unit.kind, hp: unit.hp, stars: self.map.terrain(cell).stars() }
    }

    /// What a legal action would cost each unit, if it is an attack.
    pub fn clash(&self, action: Action) -> Option<Clash> {
        self.fight(action).map(|(_, clash)| clash)
    }

    /// The same, with the target's slot.
    #[inline(always)]
    fn fight(&self, action: Action) -> Option<(usize, Clash)> {
        let ((own, enemy), cell) = (self.armies(), action.target?);
        let slot = enemy.slot_at(cell)?;
        let attacker = self.fighter(own.unit(action.slot.into()), action.to);
        Some((slot, attacker.attack(self.fighter(enemy.unit(slot), cell))))
    }

    /// The action with these cells, if it is legal.
    pub fn action(&self, from: Cell, to: Cell, target: Option<Cell>) -> Option<Action> {
        let is_open = self.outcome().is_none()
            && [Some(to), target].iter().flatten().all(|&cell| self.map.contains(cell));
        if is_open { on_field!(self, |field| field.check(from, to, target)) } else { None }
    }

    #[inline(always)]
    fn is_wiped_out(&self) -> bool {
        self.armies[0].len() == 0 || self.armies[1].len() == 0
    }

    #[inline(always)]
    fn end_turn(&mut self) {
        self.armies[self.side.index()].clear_marks();
        (self.side, self.turn, self.has_begun) = (!self.side, self.turn + 1, false);
    }

    /// Ends each turn in which no unit is left to act.
    #[inline(always)]
    fn hand_over(&mut self) {
        while self.armies().0.count_waiting() == 0 && self.outcome().is_none() {
            self.end_turn();
        }
    }

    fn visit_actions(&self, [attacks, marches]: [bool; 2], visit: &mut dyn FnMut(Action)) {
        if self.outcome().is_some() {
            return;
        }
        on_field!(self, |field| {
            field.army.waiting().filter(|_| attacks).for_each(|slot| field.visit_attacks(slot, visit));
            field.army.waiting().filter(|_| marches).for_each(|slot| field.visit_marches(slot, visit));
        })
    }
}

impl Game for Tubstap {
    type Move = Action;

    const NAME: &'static str = "tubstap";
    const SIDES: [&'static str; 2] = ["Red", "Blue"];
    /// A fighter reaches 181 cells, and can attack each enemy from four.
    const MOST_MOVES: usize = Army::MOST * (181 + 4 * Army::MOST);
    const MOVE_IDS: usize = Action::IDS;
    const COMPACT: bool = true;
    const LONG_TURNS: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn is_mid_turn(&self) -> bool {
        self.has_begun
    }

    fn moves_left(&self) -> usize {
        self.armies().0.count_waiting() as usize
    }

    fn visit_moves(&self, mut visit: impl FnMut(Action)) {
        self.visit_actions([true, true], &mut visit);
    }

    fn play(&self, action: Action) -> Self {
        let mut next = self.clone();
        next.apply(action);
        next
    }

    #[inline(always)]
    fn apply(&mut self, action: Action) {
        let (slot, own, fight) =
            (usize::from(action.slot) % Army::MOST, self.side.index(), self.fight(action));
        self.armies[own].cells[slot] = action.to;
        self.armies[own].mark(slot);
        self.has_begun = true;
        if let Some((target, Clash { damage, counter })) = fight {
            self.armies[1 - own].hurt(target, damage);
            self.armies[own].hurt(slot, counter);
            if self.is_wiped_out() {
                self.end_turn();
            }
        }
        self.hand_over();
    }

    fn again(&self, action: Action) -> Option<Action> {
        self.action(action.from, action.to, action.target)
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.is_wiped_out() {
            return Some(Outcome::Win(if self.armies[RED.index()].len() == 0 { BLUE } else { RED }));
        }
        (self.turn >= self.map.limit().turns).then(|| self.stalled_outcome())
    }

    fn why_over(outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Win(_) => "the other side has no unit left, or too few HP at the turn limit",
            Outcome::Draw => "neither side leads by enough HP at the turn limit",
        }
    }

    fn key(&self) -> u64 {
        let number = |unit: Unit| {
            u64::from_le_bytes([
                unit.kind as u8,
                unit.cell.index() as u8,
                unit.hp,
                unit.has_acted.into(),
                1,
                0,
                0,
                0,
            ])
        };
        let state = u64::from(self.turn) << 2 | (self.side.index() as u64) << 1 | u64::from(self.has_begun);
        let armies = self.units(RED).map(number).chain([0]).chain(self.units(BLUE).map(number));
        mixed([self.map.key ^ state].into_iter().chain(armies))
    }

    fn move_id(action: Action) -> u16 {
        action.id()
    }

    /// The result if the turn limit were reached here.
    fn stalled_outcome(&self) -> Outcome {
        let leads = |&side: &Side| {
            self.total_hp(side).saturating_sub(self.total_hp(!side)) > self.map.limit().threshold
        };
        Side::BOTH.into_iter().find(leads).map_or(Outcome::Draw, Outcome::Win)
    }
}

/// Every attack counts as a capture.
impl Captures for Tubstap {
    fn is_capture(&self, action: Action) -> bool {
        action.target.is_some()
    }

    fn visit_captures(&self, mut visit: impl FnMut(Action)) {
        self.visit_actions([true, false], &mut visit);
    }

    fn visit_quiets(&self, mut visit: impl FnMut(Action)) {
        self.visit_actions([false, true], &mut visit);
    }

    fn exchange(&self, attack: Action) -> i32 {
        self.clash(attack).map_or(0, |clash| i32::from(clash.damage) - i32::from(clash.counter))
    }

    #[inline(always)]
    fn random_move(&self, guided: bool, below: impl FnMut(u32) -> u32) -> Action {
        on_field!(self, |field| field.draw(guided, below))
    }
}
