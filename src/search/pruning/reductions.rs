//! Late-move reductions: with good ordering a late move is seldom best, so it gets a cheap look first.

use crate::game::{Captures, Evaluator};
use crate::search::searcher::{Searched, Searcher};
use crate::search::{Algorithm, Event, Node, Observer, Priority, Shortcut, Switch, Visit};

/// Reductions are worked out in hundredths of a ply.
const PLY: i32 = 100;

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// A node that the iteration before found no move for is seldom important, and is dear to search unordered. If
    /// it matters, the next iteration will come to it with a move.
    #[inline(always)]
    pub(in crate::search) fn internal_iterative_reduction(&mut self, position: &G, node: Node) -> Node {
        if node.depth < self.options.params.iir_depth || !self.reduces() || !self.options.has(Switch::Table) {
            return node;
        }
        let score = self.trail[node.ply].static_eval;
        self.tell(
            position,
            node,
            Event::Pruned { shortcut: Shortcut::Unfamiliar, score, mv: None, skipped: 0 },
        );
        Node { depth: node.depth - 1, ..node }
    }

    #[inline(always)]
    fn reduces(&self) -> bool {
        self.options.has(Switch::Reductions) && self.options.algorithm != Algorithm::Minimax
    }

    /// By how many plies the move at `index` is reduced. Its child never starts past the horizon.
    #[inline(always)]
    pub(in crate::search) fn reduction(
        &self,
        position: &G,
        node: Node,
        index: usize,
        priority: Priority,
    ) -> i32 {
        let params = &self.options.params;
        if !self.reduces()
            || node.depth < params.lmr_depth
            || index < params.lmr_moves as usize
            || position.is_in_check()
        {
            return 0;
        }
        let lateness = params.lmr_growth * log_eighths(node.depth as usize) * log_eighths(index + 1)
            / (EIGHTHS * EIGHTHS);
        let merit = match priority {
            Priority::Generated | Priority::LosingCapture => 0,
            Priority::History(earned) => earned * PLY / params.lmr_history,
            Priority::Capture | Priority::WinningCapture => params.lmr_favoured + params.lmr_capture,
            _ => params.lmr_favoured,
        };
        let care = if node.window.is_null() { 0 } else { params.lmr_pv };
        // Where the first moves have failed to make the expected cut-off, the rest seldom do.
        let doubt = params.lmr_cut * i32::from(self.trail[node.ply].expects_cut);
        ((params.lmr_base + lateness + doubt - merit - care) / PLY).clamp(0, node.depth - 1)
    }

    /// The move is searched in full only if it beats alpha even with less depth.
    #[inline(always)]
    pub(in crate::search) fn search_reduced(
        &mut self,
        position: &G,
        mv: G::Move,
        child: &G,
        node: Node,
        plies: i32,
    ) -> Searched {
        let cheap = Node { depth: node.depth - plies, window: node.window.scout(), ..node };
        let score = self.search_child(position, Some(mv), child, cheap, Visit::Reduced)?;
        if score <= node.window.alpha {
            Ok(score)
        } else {
            self.search_child(position, Some(mv), child, node, Visit::Research)
        }
    }
}

const EIGHTHS: i32 = 8;

/// 8 · log₂, rounded down: whole numbers give the same search on every machine.
#[inline(always)]
fn log_eighths(number: usize) -> i32 {
    const MOST: usize = 127;
    (number.clamp(1, MOST) as u64).pow(EIGHTHS as u32).ilog2() as i32
}
