//! The search of one node: the algorithm itself.
//!
//! It is written as negamax: every score is for the side to move, so one routine serves both sides. It is
//! fail-soft: a node returns the best score that it saw, even outside its window.

use std::ops::Range;

use super::searcher::{Searched, Searcher};
use super::{Algorithm, Bound, Entry, Event, Leaf, MAX_PLY, Node, Observer, Stop, Switch, Visit, Window};
use crate::game::{Captures, Evaluator, Score};

/// The best that a node has found so far.
#[derive(Clone, Copy)]
struct Best<M> {
    score: Score,
    mv: Option<M>,
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The score of a position below the root.
    fn search_node(&mut self, position: &G, node: Node) -> Searched {
        if let Some(score) = self.score_if_over(position, node) {
            return Ok(score);
        }
        if node.depth <= 0 {
            return self.search_horizon(position, node);
        }
        let table_move = match self.probe(position, node) {
            Some((entry, true)) => return Ok(entry.score),
            Some((entry, false)) => entry.best,
            None => None,
        };
        let moves = self.moves.push_all(position, node.ply, table_move);
        let mut best = self.search_moves(position, node, moves, -Score::INFINITY)?;
        if self.options.has(Switch::FailHard) {
            best.score = best.score.max(node.window.alpha).min(node.window.beta);
        }
        self.store(position, node, best, table_move);
        Ok(best.score)
    }

    /// Searches moves in turn, until one is so good that the other side would never allow this position.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G,
        node: Node,
        moves: Range<usize>,
        floor: Score,
    ) -> Result<Best<G::Move>, Stop> {
        let quiescence = node.depth <= 0;
        self.tell(position, node, Event::Expanded { moves: moves.len(), quiescence });
        let mut best = Best { score: floor, mv: None };
        let mut window = self.narrowed(node.window, floor);
        for index in 0..moves.len() {
            let (mv, priority) = self.moves.pick(moves.start + index..moves.end);
            self.tell(position, node, Event::Chose { mv, index, priority });
            let here = Node { window, ..node };
            let score = if self.may_reduce(node, index, priority) {
                self.search_reduced(position, mv, here)?
            } else {
                self.search_move(position, mv, here, index > 0 && !quiescence)?
            };
            if score > best.score {
                best = Best { score, mv: Some(mv) };
                window = self.narrowed(window, score);
                self.variations.adopt(node.ply, mv);
            }
            self.tell(position, node, Event::Scored { mv, score, best: best.score, window });
            if self.cuts_off(window.alpha, window.beta) {
                let searched = index + 1;
                self.tell(
                    position,
                    node,
                    Event::Cutoff { searched, skipped: moves.len() - searched, quiescence },
                );
                self.moves.reward(position, mv, node.ply, node.depth);
                break;
            }
        }
        self.moves.pop(moves);
        Ok(best)
    }

    /// Whether the side to move is sure of more than the other side need allow.
    #[inline(always)]
    fn cuts_off(&self, sure_of: Score, beta: Score) -> bool {
        sure_of >= beta && (sure_of > beta || !self.options.has(Switch::Strict))
    }

    /// The window once the side to move is sure of `score`. Minimax never narrows it, so never prunes.
    #[inline(always)]
    pub(super) fn narrowed(&self, window: Window, score: Score) -> Window {
        match self.options.algorithm {
            Algorithm::Minimax => window,
            _ => Window { alpha: window.alpha.max(score), ..window },
        }
    }

    /// The score of one move, for the side that makes it.
    ///
    /// When a move is `expected_worse` than one already searched, PVS first asks only whether it beats
    /// alpha, which is cheaper than asking by how much.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        position: &G,
        mv: G::Move,
        node: Node,
        expected_worse: bool,
    ) -> Searched {
        let child = position.play(mv);
        let scouts = expected_worse && self.options.algorithm == Algorithm::Pvs && !node.window.is_null();
        if !scouts {
            return self.search_child(position, mv, &child, node, Visit::Plain);
        }
        let score = self.search_child(
            position,
            mv,
            &child,
            Node { window: node.window.scout(), ..node },
            Visit::Scout,
        )?;
        match node.window.bound(score) {
            Bound::Exact => self.search_child(position, mv, &child, node, Visit::Research),
            Bound::Lower | Bound::Upper => Ok(score),
        }
    }

    /// Enters `child`, which `mv` leads to, and returns its score for the side that made the move.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        position: &G,
        mv: G::Move,
        child: &G,
        node: Node,
        visit: Visit,
    ) -> Searched {
        let turn_passes = child.side_to_move() != position.side_to_move();
        let below =
            Node { ply: node.ply + 1, depth: node.depth - 1, window: node.window.flipped_if(turn_passes) };
        let searched =
            self.visit(child, Some(mv), below, visit, |searcher| searcher.search_node(child, below));
        searched.map(|score| score.flipped_if(turn_passes))
    }

    /// The score of a position with no depth left.
    ///
    /// Quiescence goes on through captures. Captures are optional, so the side to move can always *stand
    /// pat* and keep the evaluation.
    #[inline(always)]
    fn search_horizon(&mut self, position: &G, node: Node) -> Searched {
        let estimate = self.evaluator.evaluate(position);
        if !self.options.has(Switch::Quiescence) || node.ply >= MAX_PLY {
            return Ok(self.leaf(position, node, Leaf::Horizon, estimate));
        }
        self.leaf(position, node, Leaf::StandPat, estimate);
        if self.cuts_off(estimate, node.window.beta) {
            return Ok(estimate);
        }
        let captures = self.moves.push_captures(position);
        Ok(self.search_moves(position, node, captures, estimate)?.score)
    }

    /// The score of a position at which the game has ended.
    #[inline(always)]
    fn score_if_over(&mut self, position: &G, node: Node) -> Option<Score> {
        let side = position.side_to_move();
        if let Some(outcome) = position.outcome() {
            return Some(self.leaf(
                position,
                node,
                Leaf::GameOver,
                self.evaluator.final_score(position, outcome, node.ply),
            ));
        }
        if !self.options.has(Switch::Repetition) {
            return None;
        }
        let leaf = self.path.enter(position, node.ply)?;
        Some(self.leaf(position, node, leaf, Score::of_stall(position.stalled_outcome(), side, node.ply)))
    }

    /// The table's entry for a position, and whether it settles the node.
    #[inline(always)]
    fn probe(&mut self, position: &G, node: Node) -> Option<(Entry, bool)> {
        if !self.options.has(Switch::Table) {
            return None;
        }
        // PVS searches its few wide-window nodes anyway, so that its lines are whole.
        let keeps_line = self.options.algorithm == Algorithm::Pvs && !node.window.is_null();
        // The key leaves out the stall clock, so an entry knows nothing of a limit that is now in reach.
        let stall_in_reach = self.options.has(Switch::Repetition)
            && position.stall_clock().is_some_and(|clock| clock.runs_out_within(node.depth as u16));
        let entry = self.table.probe(position.key(), node.ply);
        let settles = !keeps_line
            && !stall_in_reach
            && entry.is_some_and(|entry| entry.answers(node.depth, node.window));
        self.tell(position, node, Event::Probed { entry, settles });
        entry.map(|entry| (entry, settles))
    }

    #[inline(always)]
    fn store(&mut self, position: &G, node: Node, best: Best<G::Move>, table_move: Option<u16>) {
        // Strict cut-offs let a window close, and a score on it could then be either kind of bound.
        if !self.options.has(Switch::Table) || node.window.alpha >= node.window.beta {
            return;
        }
        let bound = node.window.bound(best.score);
        // When every move fails low none is known to be best, so the earlier one stands.
        let mv = if bound == Bound::Upper { table_move } else { best.mv.map(G::move_id) };
        let entry = Entry { score: best.score, bound, depth: node.depth as u8, best: mv };
        self.table.store(position.key(), node.ply, entry);
        self.tell(position, node, Event::Stored { entry });
    }
}
