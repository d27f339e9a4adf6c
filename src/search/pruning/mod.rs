//! Forward pruning and reductions: leaving out what is unlikely to matter.
//!
//! Each is sometimes wrong, but the nodes that it saves buy more depth, which corrects more errors than it makes.

mod exchanges;
mod futility;
mod null_move;
mod probcut;
mod reductions;

use super::searcher::Searcher;
use super::{Algorithm, Bound, Entry, Event, Node, Observer, Shortcut, Stop, Switch};
use crate::game::{Captures, Evaluator, Score};

/// The score of a node that is pruned, if it is.
type Pruned = Result<Option<Score>, Stop>;

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Tries the ways of pruning a whole node, the cheapest first.
    #[inline(always)]
    pub(super) fn forward_pruning(
        &mut self,
        position: &G,
        node: Node,
        static_eval: Option<Score>,
        entry: Option<Entry>,
    ) -> Pruned {
        let Some(static_eval) = static_eval.filter(|_| self.may_prune(node)) else { return Ok(None) };
        let static_eval = entry.map_or(static_eval, |entry| corrected(static_eval, entry));
        if let Some(score) = self.reverse_futility_pruning(position, node, Some(static_eval)) {
            return Ok(Some(score));
        }
        if self.options.has(Switch::NullMove)
            && let Some(score) = self.null_move_pruning(position, node, static_eval)?
        {
            return Ok(Some(self.prune(position, node, Shortcut::NullMove, score)));
        }
        if self.options.has(Switch::ProbCut)
            && let Some(score) = self.probcut(position, node, entry)?
        {
            return Ok(Some(self.prune(position, node, Shortcut::ProbCut, score)));
        }
        Ok(None)
    }

    #[inline(always)]
    pub(super) fn prune(&mut self, position: &G, node: Node, shortcut: Shortcut, score: Score) -> Score {
        self.tell(position, node, Event::Pruned { shortcut, score, mv: None, skipped: self.width(position) });
        self.fail_hard_clamp(node, score)
    }

    /// Nothing is pruned where the window holds a proven result, nor on a line that PVS will show.
    #[inline(always)]
    pub(super) fn may_prune(&self, node: Node) -> bool {
        node.window.alpha.is_estimate()
            && node.window.beta.is_estimate()
            && (self.options.algorithm == Algorithm::AlphaBeta || node.window.is_null())
    }
}

/// Even a search too shallow to settle a node knows more than the evaluation.
#[inline(always)]
fn corrected(static_eval: Score, entry: Entry) -> Score {
    match entry.bound {
        _ if !entry.score.is_estimate() => static_eval,
        Bound::Exact => entry.score,
        Bound::Lower => static_eval.max(entry.score),
        Bound::Upper => static_eval.min(entry.score),
    }
}
