//! NoGo's strongest search, its move models, and its features for the depth policies.

mod judge;

use std::sync::{Arc, LazyLock};

pub use judge::Judge;
use judge::MoveModel;

use super::{DepthInput, Form, Playable, Rater};
use crate::fuzzy::System;
use crate::game::nogo::{NoGo, PointCounter};
use crate::game::{Game, Notation};
use crate::search::depth::{Features, MoveNumber};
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

impl Playable for NoGo {
    type Evaluator = Judge;

    #[rustfmt::skip]
    const DEPTH_INPUTS: &'static [DepthInput] = &[
        DepthInput { name: "own points",   domain: [0.0, 20.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "enemy points", domain: [0.0, 20.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "shared",       domain: [0.0, 8.1],  in_paper: true, in_strength: false, in_depth: true },
        DepthInput { name: "phase",        domain: [0.0, 2.0],  in_paper: true, in_strength: false, in_depth: true },
    ];

    const RATER: Option<Rater<Self>> = Some(Rater {
        start: include_str!("start.fml"),
        install: |judge, system| MoveModel::new(system).map(|model| judge.model = Arc::new(model)),
        explain: |judge, position, point, possibility| judge.model.explain(position, point, possibility),
    });

    fn depth_model(_: Form, _: bool) -> &'static str {
        include_str!("depth.fml")
    }

    fn full() -> Options {
        use Switch::*;
        [Rave, Priors, Carry, Endings].into_iter().fold(Options::textbook(Algorithm::Uct), Options::with)
    }

    fn features(&self, _: &Judge) -> Features {
        let [own, enemy] = [self.side_to_move(), !self.side_to_move()].map(|side| self.playable(side));
        let filled = f64::from(self.placed()) / f64::from(self.size().area());
        let phase = PHASE_SHARES.iter().filter(|&&share| filled >= share).count();
        let shared = f64::from((own & enemy).len()) / SHARED_PER_UNIT;
        let values = [(own - enemy).len().into(), (enemy - own).len().into(), shared, phase as f64];
        Features {
            phase: PHASES[phase],
            move_number: MoveNumber::Known(self.move_number().unwrap_or(1)),
            // With nothing to capture, the linear policy's threshold counts stones placed.
            taken: self.placed(),
            branching: f64::from(own.len() + enemy.len()).max(2.0) / 2.0,
            inputs: Self::DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
            probe_nodes: 0,
        }
    }
}
