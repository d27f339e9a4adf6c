//! Connect6's strongest search, its random openings, and its features for the depth policies.

mod judge;

pub use judge::Judge;

use super::{DepthInput, Form, Kit, KitError, Playable};
use crate::game::connect6::network::Network;
use crate::game::connect6::{Connect6, Point};
use crate::game::{Game, Notation, mixed};
use crate::search::depth::{Features, MoveNumber};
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

impl Playable for Connect6 {
    type Evaluator = Judge;

    #[rustfmt::skip]
    const DEPTH_INPUTS: &'static [DepthInput] = &[
        DepthInput { name: "threats",      domain: [0.0, 3.0], in_paper: true, in_strength: true,  in_depth: true },
        DepthInput { name: "own threes",   domain: [0.0, 2.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "enemy threes", domain: [0.0, 2.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "own live",     domain: [0.0, 6.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "enemy live",   domain: [0.0, 6.0], in_paper: true, in_strength: true,  in_depth: false },
        DepthInput { name: "phase",        domain: [0.0, 2.0], in_paper: true, in_strength: false, in_depth: true },
    ];

    fn depth_model(_: Form, _: bool) -> &'static str {
        include_str!("depth.fml")
    }

    /// There are no captures and no repetitions. Futility and history measured no gain beside the ranking.
    fn full() -> Options {
        use Switch::*;
        [Deepening, Table, Ordering, Carry, Pacing, Reductions, Threats, Switch::Network]
            .into_iter()
            .fold(Options::textbook(Algorithm::Pvs), Options::with)
    }

    fn equip(judge: &mut Judge, kit: Kit) -> Result<Option<u64>, KitError> {
        if kit.tablebase.is_some() {
            return Err(KitError::NotTaken(Self::NAME, "tablebase"));
        }
        let Some(path) = kit.weights else { return Ok(None) };
        judge.network =
            Network::read(path).map_err(|cause| KitError::Weights { path: path.to_owned(), cause })?.into();
        Ok(Some(mixed(judge.network.to_bytes().into_iter().map(u64::from))))
    }

    fn opening_moves(&self) -> Vec<Point> {
        let reach = if self.placed() == 0 { 0 } else { OPENING_REACH };
        let near: Vec<_> =
            self.legal_moves().into_iter().filter(|point| point.distance(Point::CENTRE) <= reach).collect();
        if near.is_empty() { self.legal_moves() } else { near }
    }

    fn features(&self, _: &Judge) -> Features {
        let side = self.side_to_move();
        let phase = PHASE_STONES.iter().filter(|&&stones| self.placed() >= stones).count();
        let roads = |side, stones| self.roads_with(side, stones) as f64 / ROADS_PER_UNIT;
        let values = [
            self.threats(!side).into(),
            roads(side, 3),
            roads(!side, 3),
            roads(side, 2),
            roads(!side, 2),
            phase as f64,
        ];
        Features {
            phase: PHASES[phase],
            move_number: MoveNumber::Known(self.move_number().unwrap_or(1)),
            // With nothing to capture, the linear policy's threshold counts stones placed.
            taken: self.placed() as u32,
            branching: USUAL_PAIRS,
            inputs: Self::DEPTH_INPUTS.iter().map(|input| input.name).zip(values).collect(),
            probe_nodes: 0,
        }
    }
}
