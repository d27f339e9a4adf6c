//! Correction history: an evaluation that was wrong about one position is likely to be wrong about others with
//! the same structure, and in the same way.

use super::node::Best;
use super::searcher::Searcher;
use super::{Bound, Node, Observer, Switch};
use crate::game::{Captures, Evaluator, STRUCTURES};

const SLOTS: usize = 1 << 13;
/// Corrections are kept in these parts of a point.
const GRAIN: i32 = 64;
/// A search's error is taken in with a weight of so many parts for each ply of its depth.
const PARTS: i32 = 1024;

/// By side and structure: by how much searches have lately differed from the evaluation. It is empty unless it is used.
pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new(is_used: bool) -> Corrections {
        Corrections(vec![0; usize::from(is_used) * 2 * STRUCTURES * SLOTS])
    }

    pub fn is_used(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline(always)]
    fn places<G: Captures>(position: &G) -> [usize; STRUCTURES] {
        let (keys, mut places) = (position.structure_keys(), [0; STRUCTURES]);
        for kind in 0..STRUCTURES {
            let row = position.side_to_move().index() * STRUCTURES + kind;
            places[kind] = row * SLOTS + (keys[kind] >> (u64::BITS - SLOTS.ilog2())) as usize;
        }
        places
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The points to add to the evaluation of a position.
    #[inline(always)]
    pub(super) fn correction(&self, position: &G) -> i32 {
        let mut sum = 0;
        for place in Corrections::places(position) {
            sum += i32::from(self.moves.histories.corrections.0[place]);
        }
        sum / GRAIN
    }

    /// Learns from a node's result, if that shows its corrected evaluation to be wrong.
    #[inline(always)]
    pub(super) fn learn_correction(&mut self, position: &G, node: Node, best: Best<G::Move>) {
        if !self.options.has(Switch::Correction) || !best.score.is_estimate() || position.is_in_check() {
            return;
        }
        let error = best.score.points() - self.trail[node.ply].static_eval.points();
        // What a capture gains is for quiescence to find.
        let is_telling = match node.window.bound(best.score) {
            Bound::Upper => error < 0,
            bound => {
                best.mv.is_none_or(|mv| !position.is_capture(mv)) && (bound == Bound::Exact || error > 0)
            }
        };
        if is_telling {
            let params = &self.options.params;
            let most = params.correction_most * GRAIN;
            let change =
                (error * node.depth * params.correction_rate / (PARTS / GRAIN)).clamp(-most / 4, most / 4);
            for place in Corrections::places(position) {
                let correction = &mut self.moves.histories.corrections.0[place];
                *correction += (change - i32::from(*correction) * change.abs() / most) as i16;
            }
        }
    }
}
