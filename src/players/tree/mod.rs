//! A textbook tree has no pieces or phases, so every depth policy keeps to the base depth.

use super::{DepthInput, Extent, Form, Playable};
use crate::game::tree::{LeafValues, Tree};
use crate::search::Options;
use crate::search::depth::{Features, MoveNumber};

impl Playable for Tree {
    type Evaluator = LeafValues;

    const DEPTH_INPUTS: &'static [DepthInput] = &[];

    fn depth_model(_: Form, _: bool) -> &'static str {
        include_str!("depth.fml")
    }

    /// Inner nodes have no estimate, so there is nothing to guess by.
    fn full() -> Options {
        Options::thorough()
    }

    fn features(&self, _: &LeafValues) -> Features {
        let branching = (self.size() as f64).powf(1.0 / f64::from(self.root().height().max(1)));
        Features {
            phase: "none",
            move_number: MoveNumber::Known(1),
            taken: 0,
            branching,
            inputs: Vec::new(),
            probe_nodes: 0,
        }
    }

    fn extent(&self) -> Option<Extent> {
        Some(Extent { height: self.height(), nodes: self.size() })
    }
}
