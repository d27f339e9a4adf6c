//! The value of each subtree of a search, by its path and its depth, so that the order of moves is of no matter.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::{Step, Tracker, Value};
use crate::game::Side;
use crate::search::{Bound, Visit};

/// Some 200 MiB. Beyond it the smallest subtrees are forgotten.
const MOST_KEPT: usize = 3_500_000;

#[derive(Clone, Copy)]
pub struct Subtree {
    pub id: u64,
    pub nodes: u64,
    pub depth: i32,
    pub side: Side,
    pub value: Value,
}

#[derive(Default)]
pub struct Subtrees {
    by_place: HashMap<(u64, i32), Subtree>,
    /// A hash of the path to each open node.
    paths: Vec<u64>,
    last_root: Option<Subtree>,
    pub least_nodes: u64,
}

impl Subtrees {
    pub fn watch(&mut self, tracker: &Tracker) {
        let Some(frame) = tracker.current() else { return };
        match (&tracker.step, frame.value) {
            (Step::Enter { mv, .. }, _) => {
                self.paths.truncate(tracker.ply());
                self.paths.push(FixedState::default().hash_one((self.paths.last(), mv)));
            }
            (Step::Exit { .. }, Some(mut value)) if frame.visit != Visit::Sampled => {
                // With quiescence about, an unmarked leaf may have stood pat.
                if frame.leaf.is_none() && tracker.totals.quiescence > 0 {
                    value.bound = frame.entered.bound(value.score);
                }
                let nodes = tracker.totals.nodes - frame.nodes_before;
                let subtree =
                    Subtree { id: frame.id, nodes, depth: frame.depth.max(0), side: frame.side, value };
                self.last_root = Some(subtree).filter(|_| tracker.ply() == 0).or(self.last_root);
                self.keep(self.paths[tracker.ply()], subtree);
            }
            _ => {}
        }
    }

    /// Of several visits, the latest exact one counts, or else the latest.
    fn keep(&mut self, path: u64, subtree: Subtree) {
        while self.by_place.len() >= MOST_KEPT {
            self.least_nodes = 2 * self.least_nodes.max(1);
            self.by_place.retain(|_, kept| kept.nodes >= self.least_nodes);
        }
        if subtree.nodes >= self.least_nodes {
            let kept = self.by_place.entry((path, subtree.depth)).or_insert(subtree);
            if subtree.value.bound == Bound::Exact || kept.value.bound != Bound::Exact {
                *kept = subtree;
            }
        }
    }

    /// The two searches' results count as a subtree too, whatever their depths.
    pub fn smallest_dispute(&self, others: &Subtrees) -> Option<[Subtree; 2]> {
        let pairs =
            self.by_place.iter().filter_map(|(place, &ours)| Some([ours, *others.by_place.get(place)?]));
        pairs
            .chain(self.last_root.zip(others.last_root).map(<[_; 2]>::from))
            .filter(|[ours, theirs]| is_below(ours.value, theirs.value) || is_below(theirs.value, ours.value))
            .min_by_key(|[ours, theirs]| (ours.nodes + theirs.nodes, ours.id))
    }
}

fn is_below(low: Value, high: Value) -> bool {
    low.score < high.score && low.bound != Bound::Lower && high.bound != Bound::Upper
}
