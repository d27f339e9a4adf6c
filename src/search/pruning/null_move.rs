//! Null-move pruning: a side that reaches beta even after passing would surely reach it with a move.
//!
//! That fails where every move does harm, so the game says where a pass is safe.

use super::Pruned;
use crate::game::{Captures, Evaluator, Score};
use crate::search::searcher::Searcher;
use crate::search::{Node, Observer, Visit, Window};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    #[inline(always)]
    pub(super) fn null_move_pruning(&mut self, position: &G, node: Node, static_eval: Score) -> Pruned {
        let params = &self.options.params;
        // Two passes in a row would only search the same position with less depth.
        let follows_pass = self.trail[node.ply].mv.is_none();
        if node.depth < params.nmp_depth || static_eval < node.window.beta || follows_pass {
            return Ok(None);
        }
        let Some(child) = position.pass() else { return Ok(None) };
        let depth = (node.depth - params.nmp_reduction - node.depth / params.nmp_divisor).max(1);
        let cheap = Node { depth, window: Window::below(node.window.beta), ..node };
        let fence = self.path.fence(node.ply + 1);
        let score = self.search_child(position, None, &child, cheap, Visit::Passed)?;
        self.path.restore(fence);
        // A win that needs a pass is no proof.
        Ok((score >= node.window.beta).then_some(if score.is_estimate() { score } else { node.window.beta }))
    }
}
