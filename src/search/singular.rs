//! Singular extensions: where one move is much better than all others, a great deal rests on it, so it is
//! searched deeper.

use super::searcher::Searcher;
use super::{Bound, Entry, Event, MAX_PLY, Node, Observer, Stop, Visit, Window};
use crate::game::{Captures, Evaluator, Score};

/// An entry from a search that was shallower by more says too little of its move.
const MOST_PLIES_SHORT: i32 = 3;

/// What a shallow search of the other moves says of the table's.
#[derive(PartialEq)]
pub(super) enum Singularity {
    /// It was not tested, or has a rival.
    Ordinary,
    Singular,
    /// A rival reaches this score, which is a cut-off too.
    MultiCut(Score),
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    #[inline(always)]
    pub(super) fn singularity(
        &mut self,
        position: &G,
        node: Node,
        entry: Entry,
        table_move: G::Move,
    ) -> Result<Singularity, Stop> {
        let params = &self.options.params;
        let is_trusted = entry.bound != Bound::Upper
            && entry.score.is_estimate()
            && i32::from(entry.depth) + MOST_PLIES_SHORT >= node.depth;
        // Extensions may make a line twice as long as the iteration, and no longer.
        let has_room = node.ply + (node.depth as usize) < MAX_PLY.min(2 * self.iteration);
        if node.depth < params.singular_depth || !is_trusted || !has_room {
            return Ok(Singularity::Ordinary);
        }
        let bar = entry.score.plus(-params.singular_margin * node.depth / 10);
        let (cheap, most) = (
            Node { depth: node.depth / 2, window: Window::below(bar), ..node },
            params.singular_moves as usize,
        );
        let mut picker = self.moves.open(node.ply, Some(table_move), self.trail[node.ply].mv);
        self.moves.pick(&mut picker);
        while picker.picked <= most {
            let index = picker.picked;
            let Some((mv, priority)) = self.moves.pick(&mut picker) else {
                if self.advance(position, &mut picker) { continue } else { break }
            };
            self.tell(position, node, Event::Chose { mv, index, priority });
            let depth = cheap.depth - self.reduction(position, cheap, index - 1, priority);
            let score = self.search_child(
                position,
                Some(mv),
                &position.play(mv),
                Node { depth, ..cheap },
                Visit::Rival,
            )?;
            if score >= bar {
                let cuts = bar >= node.window.beta && self.may_prune(node);
                return Ok(if cuts { Singularity::MultiCut(bar) } else { Singularity::Ordinary });
            }
        }
        Ok(Singularity::Singular)
    }
}
