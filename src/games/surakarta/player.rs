//! What `full` is in Surakarta, and the position as the depth policies see it.

use super::judge::Judge;
use crate::any::{DepthInput, Form};
use crate::game::surakarta::{PIECES, Phase, Surakarta};
use crate::game::{Game, Notation};
use crate::search::depth::{Features, MoveNumber};
use crate::search::{Options, Params, Switch};

/// The moves of a side that go by for each piece taken, when a move number must be guessed.
const MOVES_PER_CAPTURE: u32 = 2;
/// A side's moves once its pieces have spread out: this many for each piece, up to the most.
const TYPICAL_MOVES_PER_PIECE: f64 = 5.0;
const MOST_TYPICAL_MOVES: f64 = 30.0;

#[rustfmt::skip]
pub(super) const DEPTH_INPUTS: & [DepthInput] = &[
    DepthInput { name: "pieces",    domain: [0.0, 24.0], in_paper: true,  in_strength: true,  in_depth: true },
    DepthInput { name: "own",       domain: [0.0, 12.0], in_paper: true,  in_strength: true,  in_depth: false },
    DepthInput { name: "enemy",     domain: [0.0, 12.0], in_paper: true,  in_strength: true,  in_depth: false },
    DepthInput { name: "placement", domain: [-3.0, 3.0], in_paper: true,  in_strength: true,  in_depth: false },
    DepthInput { name: "phase",     domain: [0.0, 2.0],  in_paper: true,  in_strength: false, in_depth: true },
    DepthInput { name: "captures",  domain: [0.0, 8.0],  in_paper: false, in_strength: false, in_depth: true },
    DepthInput { name: "mobility",  domain: [0.0, 5.0],  in_paper: false, in_strength: false, in_depth: true },
];

pub(super) fn full() -> Options {
    use Switch::*;
    let mut full = [Memory, Singular, Head].into_iter().fold(Options::full(), Options::with);
    full.params = Params {
        rfp_margin: 8,
        futility_margin: 15,
        futility_per_ply: 5,
        lmp_moves: 8,
        lmp_growth: 0,
        lmr_moves: 3,
        lmr_base: 110,
        lmr_pv: 105,
        lmr_favoured: 220,
        lmr_capture: 40,
        lmr_cut: 95,
        lmr_history: 4500,
        iir_depth: 3,
        ..Params::USUAL
    };
    full
}

pub(super) fn depth_model(form: Form, quiescence: bool) -> &'static str {
    match (form, quiescence) {
        (Form::Probed, true) => include_str!("full.fml"),
        (Form::Probed, false) => include_str!("alphabeta.fml"),
        (Form::Paper, true) => include_str!("full-paper.fml"),
        (Form::Paper, false) => include_str!("alphabeta-paper.fml"),
    }
}

pub(super) fn features(position: &Surakarta, judge: &Judge) -> Features {
    let (side, placement) = (position.side_to_move(), &judge.hand_made.placement);
    let (own, enemy) = (position.pieces(side), position.pieces(!side));
    let taken = 2 * PIECES - own.len() - enemy.len();
    let values = [
        f64::from(own.len() + enemy.len()),
        f64::from(own.len()),
        f64::from(enemy.len()),
        f64::from(placement.of(own) - placement.of(enemy)) / Features::UNIT,
        position.stage(),
        (position.count_captures(side) + position.count_captures(!side)) as f64,
        ((position.mobility(side) * position.mobility(!side)) as f64).ln_1p() / 2.0,
    ];
    // Deep in the tree the pieces have moved, so today's mobility is only half the story.
    let expected_moves = |side| {
        let typical =
            (TYPICAL_MOVES_PER_PIECE * f64::from(position.pieces(side).len())).min(MOST_TYPICAL_MOVES);
        (position.mobility(side) as f64 + typical) / 2.0
    };
    Features {
        phase: match position.phase() {
            Phase::Opening => "opening",
            Phase::Middle => "middle",
            Phase::End => "end",
        },
        move_number: position
            .move_number()
            .map_or(MoveNumber::Estimated(1 + MOVES_PER_CAPTURE * taken), MoveNumber::Known),
        taken,
        branching: (expected_moves(side) * expected_moves(!side)).sqrt(),
        inputs: DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
        probe_nodes: 0,
    }
}
