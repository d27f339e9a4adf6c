//! The search past the horizon, where only captures are followed.

use super::node::Best;
use super::searcher::{Searched, Searcher};
use super::{Event, Leaf, MAX_PLY, Node, Observer, Stop, Switch, Visit};
use crate::game::{Captures, Evaluator, Score};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The score of a position with no depth left.
    #[inline(always)]
    pub(super) fn search_horizon(&mut self, position: &G, node: Node) -> Searched {
        if !self.options.has(Switch::Quiescence) || node.ply >= MAX_PLY {
            let static_eval = self.static_eval(position, node.ply);
            return Ok(self.leaf(position, node, Leaf::Horizon, static_eval));
        }
        let uses_table = self.options.has(Switch::QuiescenceTable);
        let entry = match if uses_table { self.probe(position, node) } else { None } {
            Some((entry, true)) => return Ok(entry.score),
            found => found.map(|(entry, _)| entry),
        };
        let best = self.search_captures(position, node)?;
        // An entry from a real search is worth more, even where it does not settle this window.
        if uses_table && entry.is_none_or(|entry| entry.depth == 0) {
            self.store(position, node, best, entry.and_then(|entry| entry.best));
        }
        Ok(best.score)
    }

    /// Captures are optional, so the side to move can always *stand pat* and keep the static evaluation.
    /// A side in check cannot, and tries every move instead.
    #[inline(always)]
    fn search_captures(&mut self, position: &G, node: Node) -> Result<Best<G::Move>, Stop> {
        let static_eval = self.static_eval(position, node.ply);
        let is_in_check = position.is_in_check();
        let sure_of = if is_in_check {
            -Score::INFINITY
        } else {
            self.leaf(position, node, Leaf::StandPat, static_eval)
        };
        let mut best = Best { score: sure_of, mv: None, window: self.narrowed(node.window, sure_of) };
        if self.cuts_off(sure_of, node.window.beta) {
            return Ok(best);
        }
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
        Ok(best)
    }
}
