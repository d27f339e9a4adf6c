//! Selective search: leaving out, on a good guess, what is unlikely to matter.
//!
//! Each guess is sometimes wrong. The nodes that it saves buy more depth, which puts more right.

mod exchanges;
mod futility;
mod null_move;
mod probcut;
mod reductions;

use super::searcher::Searcher;
use super::{Algorithm, Bound, Entry, Event, Node, Observer, Shortcut, Stop, Switch};
use crate::game::{Captures, Evaluator, Score};

/// The score of a node that is given up, if it is.
type Guess = Result<Option<Score>, Stop>;

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Tries the ways of giving up a whole node, the cheapest first.
    #[inline(always)]
    pub(super) fn try_shortcuts(
        &mut self,
        position: &G,
        node: Node,
        estimate: Option<Score>,
        entry: Option<Entry>,
    ) -> Guess {
        let Some(estimate) = estimate.filter(|_| self.may_guess(node)) else { return Ok(None) };
        let estimate = entry.map_or(estimate, |entry| corrected(estimate, entry));
        if let Some(score) = self.try_surplus(position, node, Some(estimate)) {
            return Ok(Some(score));
        }
        if self.options.has(Switch::NullMove)
            && let Some(score) = self.try_passing(position, node, estimate)?
        {
            return Ok(Some(self.give_up(position, node, Shortcut::NullMove, score)));
        }
        if self.options.has(Switch::ProbCut)
            && let Some(score) = self.try_captures(position, node, entry)?
        {
            return Ok(Some(self.give_up(position, node, Shortcut::ProbCut, score)));
        }
        Ok(None)
    }

    #[inline(always)]
    fn give_up(&mut self, position: &G, node: Node, shortcut: Shortcut, score: Score) -> Score {
        self.tell(position, node, Event::Pruned { shortcut, score, mv: None, skipped: self.width(position) });
        self.hardened(node, score)
    }

    /// No guess is made where the window holds a proven result, nor on a line that PVS will show.
    #[inline(always)]
    fn may_guess(&self, node: Node) -> bool {
        node.window.alpha.is_estimate()
            && node.window.beta.is_estimate()
            && (self.options.algorithm == Algorithm::AlphaBeta || node.window.is_null())
    }
}

/// Even a search too shallow to settle a node knows more than the evaluation.
#[inline(always)]
fn corrected(estimate: Score, entry: Entry) -> Score {
    match entry.bound {
        _ if !entry.score.is_estimate() => estimate,
        Bound::Exact => entry.score,
        Bound::Lower => estimate.max(entry.score),
        Bound::Upper => estimate.min(entry.score),
    }
}
