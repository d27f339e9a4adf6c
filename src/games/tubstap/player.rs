//! TUBSTAP's strongest search, and its features for the depth policies.

use crate::any::DepthInput;
use crate::game::tubstap::{HitPoints, Tubstap, Unit};
use crate::game::{Captures, Game, Notation, Side};
use crate::search::depth::{Features, MoveNumber, Shipped};
use crate::search::{Algorithm, Options};

const PHASES: [&str; 3] = ["opening", "middle", "end"];

/// The share of the units of the side to move that can attack.
fn in_contact(position: &Tubstap) -> f64 {
    let mut attackers = Vec::new();
    position.visit_captures(|attack| attackers.push(attack.from()));
    attackers.dedup();
    attackers.len() as f64 / position.units(position.side_to_move()).count().max(1) as f64
}

pub(super) static LIVE_MODEL: Shipped = Shipped::new(include_str!("live.fml"));

#[rustfmt::skip]
pub(super) const DEPTH_INPUTS: & [DepthInput] = &[
    DepthInput { name: "own force",   domain: [0.0, 1.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "enemy force", domain: [0.0, 1.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "contact",     domain: [0.0, 1.0], in_paper: true, in_strength: false, in_depth: true },
    DepthInput { name: "phase",       domain: [0.0, 2.0], in_paper: true, in_strength: false, in_depth: true },
];

pub(super) fn full() -> Options {
    Options::textbook(Algorithm::Climb)
}

pub(super) fn features(position: &Tubstap, judge: &HitPoints) -> Features {
    let side = position.side_to_move();
    let [own, enemy] = [side, !side].map(|side| f64::from(judge.weights.total(position, side)));
    let (all, contact) =
        ((own + enemy).max(1.0), in_contact(position).max(in_contact(&position.with_turn(!side))));
    let phase = 2.0 * f64::from(position.turn()) / f64::from(position.map().limit().turns);
    let values = [own / all, enemy / all, contact, phase];
    let is_hurt = |side| position.units(side).filter(|unit| unit.hp < Unit::FULL_HP).count() as u32;
    Features {
        phase: PHASES[phase.round() as usize],
        move_number: MoveNumber::Known(position.move_number().unwrap_or(1)),
        // A position does not know its losses, so the linear policy's threshold counts the units that are hurt.
        taken: Side::BOTH.into_iter().map(is_hurt).sum(),
        branching: position.count_moves().max(1) as f64,
        inputs: DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
        probe_nodes: 0,
    }
}
