//! Late-move reductions: with good ordering a late move is seldom best, so it gets a cheap look first.

use crate::game::{Captures, Evaluator};
use crate::search::searcher::{Searched, Searcher};
use crate::search::{Algorithm, Event, Node, Observer, Priority, Shortcut, Switch, Visit};

/// Moves that are always searched in full.
const EARLY_MOVES: usize = 2;
/// Nearer the horizon there is too little to save.
const LEAST_DEPTH: i32 = 2;
/// From this depth on, a node for which the table has no move loses a ply.
const LEAST_IIR_DEPTH: i32 = 4;
/// Reductions are worked out in hundredths of a ply.
const PLY: i32 = 100;
/// Every late move is reduced by this much, and by so much times log₂(depth) · log₂(its place).
const BASE: i32 = 100;
const GROWTH: i32 = 35;
/// What is given back on a line that will be shown, and to a move with something to say for itself.
const WIDE_WINDOW: i32 = 70;
const FAVOURED: i32 = 150;
/// So much history gives back a ply, and its opposite takes one more.
const HISTORY_PER_PLY: i32 = 6000;

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// A node that the iteration before found no move for is seldom important, and is dear to search unordered. If
    /// it matters, the next iteration will come to it with a move.
    #[inline(always)]
    pub(in crate::search) fn internal_iterative_reduction(&mut self, position: &G, node: Node) -> Node {
        if node.depth < LEAST_IIR_DEPTH || !self.reduces() || !self.options.has(Switch::Table) {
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
    pub(in crate::search) fn reduction(&self, node: Node, index: usize, priority: Priority) -> i32 {
        if !self.reduces() || node.depth < LEAST_DEPTH || index < EARLY_MOVES {
            return 0;
        }
        let lateness =
            GROWTH * log_eighths(node.depth as usize) * log_eighths(index + 1) / (EIGHTHS * EIGHTHS);
        let merit = match priority {
            Priority::Generated => 0,
            Priority::History(earned) => earned * PLY / HISTORY_PER_PLY,
            _ => FAVOURED,
        };
        let care = if node.window.is_null() { 0 } else { WIDE_WINDOW };
        ((BASE + lateness - merit - care) / PLY).clamp(0, node.depth - 1)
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
