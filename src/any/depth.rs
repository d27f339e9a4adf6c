//! What a game offers to the depth policies, and what one gets that offers nothing of its own.

use crate::game::{Evaluator, Notation};
use crate::search::depth::{Features, MoveNumber};

/// What a depth model goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Military strength and phase alone, as in the paper.
    Paper,
    /// All that the game offers, and the findings of a probing search.
    Probed,
}

/// A number that a game offers to depth models, and the part that it gets in a fitted one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DepthInput {
    pub name: &'static str,
    pub domain: [f64; 2],
    pub in_paper: bool,
    /// Whether it is a term of military strength, and of the extra depth.
    pub in_strength: bool,
    pub in_depth: bool,
}

pub(super) const MODEL: &str = include_str!("depth.fml");

#[rustfmt::skip]
pub(super) const INPUTS: &[DepthInput] = &[
    DepthInput { name: "evaluation", domain: [-4.0, 4.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "moves",      domain: [0.0, 40.0], in_paper: true, in_strength: false, in_depth: true },
    DepthInput { name: "phase",      domain: [0.0, 2.0],  in_paper: true, in_strength: false, in_depth: true },
];

/// With nothing else to go by, each phase lasts so many moves of a side.
const MOVES_PER_PHASE: f64 = 10.0;

pub(crate) fn usual_features<G: Notation, E: Evaluator<G>>(position: &G, evaluator: &E) -> Features {
    let move_number = position.move_number().map_or(MoveNumber::Estimated(1), MoveNumber::Known);
    let (played, moves) = (move_number.get().saturating_sub(1), position.count_moves() as f64);
    let phase = (f64::from(played) / MOVES_PER_PHASE).min(2.0);
    let evaluation = position.outcome().map_or_else(|| evaluator.evaluate(position).points(), |_| 0);
    Features {
        phase: ["opening", "middle", "end"][phase.round() as usize],
        move_number,
        // The linear policy's threshold counts moves in place of captures.
        taken: played,
        branching: moves.max(1.0),
        inputs: INPUTS
            .iter()
            .map(|input| input.name)
            .zip([f64::from(evaluation) / Features::UNIT, moves, phase])
            .collect(),
        probe_nodes: 0,
    }
}
