//! NoGo's strongest search, its move models, and its features for the depth policies.

use std::sync::{Arc, LazyLock};

use super::judge::MoveModel;

use super::judge::Judge;
use crate::any::{DepthInput, Rater};
use crate::fuzzy::System;
use crate::game::nogo::{NoGo, PointCounter};
use crate::game::{Game, Notation};
use crate::search::depth::{Features, MoveNumber, Shipped};
use crate::search::{Algorithm, Options, Switch};

/// The middle game starts when this share of the board is filled, and the end game at this.
const PHASE_SHARES: [f64; 2] = [0.25, 0.55];
const PHASES: [&str; 3] = ["opening", "middle", "end"];
/// Points that both sides can play are counted in tens, to keep the inputs of one size.
const SHARED_PER_UNIT: f64 = 10.0;

static EVOLVED: LazyLock<Arc<MoveModel>> = LazyLock::new(|| {
    let model = System::from_fml(include_str!("evolved.fml")).map_err(Into::into).and_then(MoveModel::new);
    Arc::new(model.expect("every test of NoGo reads the built-in model"))
});

impl Judge {
    pub fn new(points: PointCounter) -> Judge {
        Judge { points, model: Arc::clone(&EVOLVED) }
    }
}

/// The lead that is 1 of military strength: three points that only one side can play.
pub(super) const PIECE_POINTS: f64 = 300.0;
pub(super) static LIVE_MODEL: Shipped = Shipped::new(include_str!("live.fml"));

#[rustfmt::skip]
pub(super) const DEPTH_INPUTS: & [DepthInput] = &[
    DepthInput { name: "own points",   domain: [0.0, 20.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "enemy points", domain: [0.0, 20.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "shared",       domain: [0.0, 8.1],  in_paper: true, in_strength: false, in_depth: true },
    DepthInput { name: "phase",        domain: [0.0, 2.0],  in_paper: true, in_strength: false, in_depth: true },
];

pub(super) const RATER: Rater<NoGo, Judge> = Rater {
    install: |judge, system| Ok(Judge { model: Arc::new(MoveModel::new(system)?), ..judge.clone() }),
    system: |judge| &judge.model.system,
    explain: |judge, position, point, possibility| judge.model.explain(position, point, possibility),
};

pub(super) fn full() -> Options {
    use Switch::*;
    [Rave, Priors, Carry, Endings].into_iter().fold(Options::textbook(Algorithm::Uct), Options::with)
}

pub(super) fn features(position: &NoGo, _: &Judge) -> Features {
    let [own, enemy] =
        [position.side_to_move(), !position.side_to_move()].map(|side| position.playable(side));
    let filled = f64::from(position.placed()) / f64::from(position.size().area());
    let phase = PHASE_SHARES.iter().filter(|&&share| filled >= share).count();
    let shared = f64::from((own & enemy).len()) / SHARED_PER_UNIT;
    let values = [(own - enemy).len().into(), (enemy - own).len().into(), shared, phase as f64];
    Features {
        phase: PHASES[phase],
        move_number: MoveNumber::Known(position.move_number().unwrap_or(1)),
        // With nothing to capture, the linear policy's threshold counts stones placed.
        taken: position.placed(),
        branching: f64::from(own.len() + enemy.len()).max(2.0) / 2.0,
        inputs: DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
        probe_nodes: 0,
    }
}
