//! Late-move reductions: with good ordering a late quiet move is seldom best, so it gets a cheap look first.

use super::searcher::{Searched, Searcher};
use super::{Algorithm, Node, Observer, Priority, Switch, Visit};
use crate::game::{Captures, Evaluator};

/// Moves that are always searched in full.
const EARLY_MOVES: usize = 3;
/// Nearer the horizon there is too little to save.
const LEAST_DEPTH: i32 = 3;
const REDUCTION: i32 = 1;

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    #[inline(always)]
    pub(super) fn may_reduce(&self, node: Node, index: usize, priority: Priority) -> bool {
        self.options.has(Switch::Reductions)
            && self.options.algorithm != Algorithm::Minimax
            && node.depth >= LEAST_DEPTH
            && index >= EARLY_MOVES
            && matches!(priority, Priority::Generated | Priority::History(_))
    }

    /// The move is searched in full only if it beats alpha even with less depth.
    #[inline(never)]
    pub(super) fn search_reduced(&mut self, position: &G, mv: G::Move, node: Node) -> Searched {
        if position.is_capture(mv) {
            return self.search_move(position, mv, node, true);
        }
        let child = position.play(mv);
        let cheap = Node { depth: node.depth - REDUCTION, window: node.window.scout(), ..node };
        let score = self.search_child(position, mv, &child, cheap, Visit::Reduced)?;
        if score <= node.window.alpha {
            Ok(score)
        } else {
            self.search_child(position, mv, &child, node, Visit::Research)
        }
    }
}
