//! Judging a position by the HP that each side has left.

use serde::Deserialize;

use super::field::on_field;
use super::{Action, Kind, Tubstap};
use crate::game::{Evaluator, Game, Outcome, Score, Side, Term};

/// The points for one HP of each kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Weights {
    pub fighter: u8,
    pub attacker: u8,
    pub panzer: u8,
    pub cannon: u8,
    pub antiair: u8,
    pub infantry: u8,
}

impl Weights {
    #[inline(always)]
    pub(super) fn of(self, kind: Kind) -> i32 {
        [self.fighter, self.attacker, self.panzer, self.cannon, self.antiair, self.infantry][kind as usize]
            .into()
    }

    /// The points for all of a side's HP.
    #[inline(always)]
    pub fn total(self, position: &Tubstap, side: Side) -> i32 {
        position.units(side).map(|unit| self.of(unit.kind) * i32::from(unit.hp)).sum()
    }
}

/// The evaluation by weighted HP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HitPoints {
    /// DLMC's weights, which the evaluation has.
    pub weights: Weights,
    /// Those of [`Evaluator::outlook`] and [`Evaluator::keen_move`]. They are flatter, since the result counts all HP alike.
    pub keen: Weights,
    /// What those two add for each unit that lives, and for a game that is won.
    pub life: u8,
    /// See [`HitPoints::life`].
    pub victory: u16,
}

impl Default for HitPoints {
    fn default() -> Self {
        HitPoints {
            weights: Weights { fighter: 20, attacker: 20, panzer: 15, cannon: 10, antiair: 7, infantry: 2 },
            keen: Weights { fighter: 12, attacker: 16, panzer: 14, cannon: 14, antiair: 12, infantry: 4 },
            life: 5,
            victory: 300,
        }
    }
}

impl Evaluator<Tubstap> for HitPoints {
    type Memory = ();

    /// A finished game is worth twice the winner's points.
    fn evaluate(&self, position: &Tubstap) -> Score {
        let (side, points) = (position.side_to_move(), |side| self.weights.total(position, side));
        match position.outcome() {
            None => Score::estimate(points(side) - points(!side)),
            Some(Outcome::Win(winner)) => Score::estimate(2 * points(winner)).flipped_if(winner != side),
            Some(Outcome::Draw) => Score::ZERO,
        }
    }

    fn outlook(&self, position: &Tubstap) -> Score {
        let points = |side| {
            let has_won = position.outcome() == Some(Outcome::Win(side));
            self.keen.total(position, side)
                + i32::from(self.life) * position.units(side).count() as i32
                + i32::from(self.victory) * i32::from(has_won)
        };
        Score::estimate(points(position.side_to_move()) - points(!position.side_to_move()))
    }

    fn steady_move(&self, position: &Tubstap) -> Action {
        on_field!(position, |field| field.advance(field.next_unit()))
    }

    #[inline(always)]
    fn keen_move(&self, position: &Tubstap, below: impl FnMut(u32) -> u32) -> Action {
        on_field!(position, |field| field.keen(self, below))
    }

    fn terms(&self, position: &Tubstap) -> Vec<Term> {
        let points = |side: Side, kind: Kind| {
            position
                .units(side)
                .filter(|unit| unit.kind == kind)
                .map(|unit| self.weights.of(kind) * i32::from(unit.hp))
                .sum()
        };
        let side = position.side_to_move();
        let term =
            |kind: Kind| Term { name: kind.name(), own: points(side, kind), enemy: points(!side, kind) };
        Kind::ALL.into_iter().map(term).filter(|term| term.own + term.enemy > 0).collect()
    }
}
