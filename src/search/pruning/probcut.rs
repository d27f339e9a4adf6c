//! ProbCut: a capture that beats beta by a wide margin in a shallow search will probably beat it in a
//! deep one.

use super::Pruned;
use crate::game::{Captures, Evaluator};
use crate::search::searcher::Searcher;
use crate::search::{Bound, Entry, Event, Node, Observer, Visit, Window};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    #[inline(always)]
    pub(super) fn probcut(&mut self, position: &G, node: Node, entry: Option<Entry>) -> Pruned {
        let params = &self.options.params;
        let (bar, depth) = (
            node.window.beta.plus(self.options.params.probcut_margin),
            (node.depth - params.probcut_reduction).max(1),
        );
        let has_failed = |entry: Entry| {
            i32::from(entry.depth) >= depth && entry.bound != Bound::Lower && entry.score < bar
        };
        if node.depth < params.probcut_depth || entry.is_some_and(has_failed) {
            return Ok(None);
        }
        let cheap = Node { depth, window: Window::below(bar), ..node };
        let mut picker = self.moves.open_captures(position, node.ply, self.trail[node.ply].mv);
        let mut pruned = None;
        while pruned.is_none()
            && let Some((mv, priority)) = self.moves.pick(&mut picker)
        {
            self.tell(position, node, Event::Chose { mv, index: picker.picked - 1, priority });
            let score = self.search_child(position, Some(mv), &position.play(mv), cheap, Visit::Trial)?;
            pruned = (score >= bar).then_some(if score.is_estimate() {
                score.plus(-self.options.params.probcut_margin)
            } else {
                node.window.beta
            });
        }
        Ok(pruned)
    }
}
