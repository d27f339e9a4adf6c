//! The search past the horizon, where only captures are followed.

use super::node::Best;
use super::searcher::{Searched, Searcher};
use super::{Event, Leaf, MAX_PLY, Node, Observer, Switch, Visit};
use crate::game::{Captures, Evaluator, Score};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The score of a position with no depth left.
    ///
    /// Captures are optional, so the side to move can always *stand pat* and keep the static evaluation.
    /// A side in check cannot, and tries every move instead.
    #[inline(always)]
    pub(super) fn search_horizon(&mut self, position: &G, node: Node) -> Searched {
        let static_eval = self.static_eval(position, node.ply);
        if !self.options.has(Switch::Quiescence) || node.ply >= MAX_PLY {
            return Ok(self.leaf(position, node, Leaf::Horizon, static_eval));
        }
        let is_in_check = position.is_in_check();
        let sure_of = if is_in_check {
            -Score::INFINITY
        } else {
            self.leaf(position, node, Leaf::StandPat, static_eval)
        };
        if self.cuts_off(sure_of, node.window.beta) {
            return Ok(sure_of);
        }
        let mut best = Best { score: sure_of, mv: None, window: self.narrowed(node.window, sure_of) };
        let mut picker = match is_in_check {
            true => self.moves.open_evasions(position, node.ply),
            false => self.moves.open_captures(position, node.ply, self.trail[node.ply].mv),
        };
        self.tell(position, node, Event::Expanded { moves: picker.waiting, quiescence: true });
        while let Some((mv, priority)) = self.moves.pick(&mut picker) {
            if !is_in_check && self.gives_up_capture(position, node, mv, &mut best) {
                continue;
            }
            let searched = picker.picked;
            self.tell(position, node, Event::Chose { mv, index: searched - 1, priority });
            let here = Node { window: best.window, ..node };
            let score = self.search_child(position, Some(mv), &position.play(mv), here, Visit::Plain)?;
            if self.absorb(position, node, &mut best, mv, score) {
                let skipped = picker.waiting;
                self.tell(position, node, Event::Cutoff { searched, skipped, quiescence: true });
                break;
            }
        }
        Ok(best.score)
    }
}
