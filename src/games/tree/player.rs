//! A textbook tree has no pieces or phases, so every depth policy keeps to the base depth.

use crate::any::DepthInput;
use crate::game::tree::{LeafValues, Tree};
use crate::search::Options;
use crate::search::depth::{Features, MoveNumber};

pub(super) const DEPTH_INPUTS: &[DepthInput] = &[];

/// Inner nodes have no static evaluation, so forward pruning has nothing to go by.
pub(super) fn full() -> Options {
    Options::thorough()
}

pub(super) fn features(position: &Tree, _: &LeafValues) -> Features {
    let branching = (position.size() as f64).powf(1.0 / f64::from(position.root().height().max(1)));
    Features {
        phase: "none",
        move_number: MoveNumber::Known(1),
        taken: 0,
        branching,
        inputs: Vec::new(),
        probe_nodes: 0,
    }
}
