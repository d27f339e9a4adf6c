//! A textbook tree has no pieces or phases, so every depth policy keeps to the base depth.

use super::{Extent, Playable};
use crate::game::tree::{LeafValues, Tree};
use crate::search::depth::{Features, MoveNumber};

impl Playable for Tree {
    type Evaluator = LeafValues;

    const DEPTH_MODEL: &'static str = include_str!("depth.fml");
    const DEPTH_INPUTS: &'static [&'static str] = &[];

    fn features(&self, _: &LeafValues) -> Features {
        let branching = (self.size() as f64).powf(1.0 / f64::from(self.root().height().max(1)));
        Features { phase: "none", move_number: MoveNumber::Known(1), taken: 0, branching, inputs: Vec::new() }
    }

    fn extent(&self) -> Option<Extent> {
        Some(Extent { height: self.height(), nodes: self.size() })
    }
}
