//! The units, and what they do to each other.

use super::Cell;
use super::terrain::Gait;

/// A type of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Kind {
    Fighter,
    Attacker,
    Panzer,
    Cannon,
    AntiAir,
    Infantry,
}

/// The row attacks the column.
#[rustfmt::skip]
const POWER: [[u8; 6]; 6] = [
    [55, 65,   0,   0,  0,   0],
    [ 0,  0, 105, 105, 85, 115],
    [ 0,  0,  55,  70, 75,  75],
    [ 0,  0,  60,  75, 65,  90],
    [70, 70,  15,  50, 45, 105],
    [ 0,  0,   5,  10,  3,  55],
];
/// Damage is rounded up from so many hundredths short of a point.
const ROUNDING: u32 = 70;
const BARE_DEFENCE: u32 = 100;

impl Kind {
    /// Every kind, in the platform's order.
    pub const ALL: [Kind; 6] =
        [Kind::Fighter, Kind::Attacker, Kind::Panzer, Kind::Cannon, Kind::AntiAir, Kind::Infantry];

    /// Its name in a map file.
    pub fn name(self) -> &'static str {
        ["fighter", "attacker", "panzer", "cannon", "antiair", "infantry"][self as usize]
    }

    /// Its letter on the board and in a position's text.
    pub fn letter(self) -> char {
        ['F', 'A', 'P', 'U', 'R', 'I'][self as usize]
    }

    #[inline(always)]
    pub(super) fn movement(self) -> u8 {
        [9, 7, 6, 5, 6, 3][self as usize]
    }

    #[inline(always)]
    pub(super) fn gait(self) -> Gait {
        use Gait::*;
        [Air, Air, Wheels, Wheels, Wheels, Foot][self as usize]
    }

    #[inline(always)]
    pub(super) fn power(self, target: Kind) -> u8 {
        POWER[self as usize][target as usize]
    }
}

/// A unit on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// Its type.
    pub kind: Kind,
    /// Where it stands.
    pub cell: Cell,
    /// From 1 to [`Unit::FULL_HP`].
    pub hp: u8,
    /// Whether it must wait for its side's next turn.
    pub has_acted: bool,
}

impl Unit {
    /// The HP of a unit that is unhurt.
    pub const FULL_HP: u8 = 10;
}

/// A unit as combat sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fighter {
    /// Its type.
    pub kind: Kind,
    /// What it has before the fight.
    pub hp: u8,
    /// The cover of the cell that it fights on. It does nothing for a unit in the air.
    pub stars: u8,
}

/// The HP that an attack costs each unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// What the target loses.
    pub damage: u8,
    /// What the attacker then loses.
    pub counter: u8,
}

impl Fighter {
    #[inline(always)]
    fn strike(self, target: Fighter) -> u8 {
        let stars = if target.kind.gait() == Gait::Air { 0 } else { target.stars };
        let force = u32::from(self.kind.power(target.kind)) * u32::from(self.hp) + ROUNDING;
        (force / (BARE_DEFENCE + u32::from(stars) * u32::from(target.hp))).min(target.hp.into()) as u8
    }

    /// Attacks a target, which strikes back with what it has left unless either is a cannon.
    #[inline(always)]
    pub fn attack(self, target: Fighter) -> Clash {
        let damage = self.strike(target);
        let is_ranged = self.kind == Kind::Cannon || target.kind == Kind::Cannon;
        let survivor = Fighter { hp: target.hp - damage, ..target };
        Clash { damage, counter: if is_ranged { 0 } else { survivor.strike(self) } }
    }
}
