//! Connect6's strongest search, its random openings, and its features for the depth policies.

use super::judge::Judge;
use crate::any::{DepthInput, Kit, KitError};
use crate::game::connect6::network::{Network, POINTS_PER_LOGIT};
use crate::game::connect6::{Connect6, Point};
use crate::game::{Game, Notation, mixed};
use crate::search::depth::{Features, MoveNumber, Shipped};
use crate::search::{Algorithm, Options, Switch};

/// The middle game starts at so many stones, and the end game at so many.
const PHASE_STONES: [usize; 2] = [10, 40];
const PHASES: [&str; 3] = ["opening", "middle", "end"];
/// Roads are counted in tens, to keep the inputs of one size.
const ROADS_PER_UNIT: f64 = 10.0;
/// The pairs at a node, as the cost in the settings assumes.
const USUAL_PAIRS: f64 = 91.0;
/// A random opening keeps within so many points of the centre.
const OPENING_REACH: u8 = 3;

/// The lead that is 1 of military strength. The network takes it to win 19 games in 20, as a piece does in Surakarta.
pub(super) const PIECE_POINTS: f64 = 3.0 * POINTS_PER_LOGIT as f64;
pub(super) static LIVE_MODEL: Shipped = Shipped::new(include_str!("live.fml"));

#[rustfmt::skip]
pub(super) const DEPTH_INPUTS: & [DepthInput] = &[
    DepthInput { name: "threats",      domain: [0.0, 3.0], in_paper: true, in_strength: true,  in_depth: true },
    DepthInput { name: "own threes",   domain: [0.0, 2.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "enemy threes", domain: [0.0, 2.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "own live",     domain: [0.0, 6.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "enemy live",   domain: [0.0, 6.0], in_paper: true, in_strength: true,  in_depth: false },
    DepthInput { name: "phase",        domain: [0.0, 2.0], in_paper: true, in_strength: false, in_depth: true },
];

/// There are no captures and no repetitions. Futility and history measured no gain beside the ranking.
pub(super) fn full() -> Options {
    use Switch::*;
    [Deepening, Table, Ordering, Carry, Pacing, Reductions, Threats, Switch::Network]
        .into_iter()
        .fold(Options::textbook(Algorithm::Pvs), Options::with)
}

pub(super) fn equip(judge: &Judge, kit: Kit) -> Result<(Judge, Option<u64>), KitError> {
    let (Some(path), None) = (kit.weights, kit.tablebase) else {
        return Err(KitError::NotTaken(Connect6::NAME, "tablebase"));
    };
    let network = Network::read(path).map_err(|cause| KitError::Weights { path: path.to_owned(), cause })?;
    let digest = mixed(network.to_bytes().into_iter().map(u64::from));
    Ok((Judge { network: network.into(), ..*judge }, Some(digest)))
}

pub(super) fn opening_moves(position: &Connect6) -> Vec<Point> {
    let reach = if position.placed() == 0 { 0 } else { OPENING_REACH };
    let near: Vec<_> =
        position.legal_moves().into_iter().filter(|point| point.distance(Point::CENTRE) <= reach).collect();
    if near.is_empty() { position.legal_moves() } else { near }
}

pub(super) fn features(position: &Connect6, _: &Judge) -> Features {
    let side = position.side_to_move();
    let phase = PHASE_STONES.iter().filter(|&&stones| position.placed() >= stones).count();
    let roads = |side, stones| position.roads_with(side, stones) as f64 / ROADS_PER_UNIT;
    let values = [
        position.threats(!side).into(),
        roads(side, 3),
        roads(!side, 3),
        roads(side, 2),
        roads(!side, 2),
        phase as f64,
    ];
    Features {
        phase: PHASES[phase],
        move_number: MoveNumber::Known(position.move_number().unwrap_or(1)),
        // With nothing to capture, the linear policy's threshold counts stones placed.
        taken: position.placed() as u32,
        branching: USUAL_PAIRS,
        inputs: DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
        probe_nodes: 0,
    }
}
