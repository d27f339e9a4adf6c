//! Building a long turn a move at a time. Each move gets an equal share of the search, and is then settled: all
//! later simulations go through it.

use super::tree::{NodeIndex, ROOT, Tree};
use crate::game::Game;

pub(super) struct Commitment<G> {
    /// The root, and the node after each move that is settled.
    path: Vec<NodeIndex>,
    /// The position at the last of them.
    position: G,
    moves: usize,
}

impl<G: Game> Commitment<G> {
    pub fn new(root: &G) -> Self {
        Commitment { path: vec![ROOT], position: root.clone(), moves: root.moves_left() }
    }

    pub fn passes(&self, index: NodeIndex) -> bool {
        self.path.contains(&index)
    }

    /// The child that is settled on, of the path's node at `ply`.
    pub fn chosen_at(&self, ply: usize) -> Option<NodeIndex> {
        self.path.get(ply + 1).copied()
    }

    /// Settles the next move if its share of the search is used. The turn's last is left open to the end.
    pub fn advance(&mut self, tree: &Tree<G::Move>, share_used: f64) {
        if share_used * (self.moves as f64) < self.path.len() as f64 {
            return;
        }
        let best = tree.most_visited_child(self.path[self.path.len() - 1]);
        if let Some((child, mv)) = best.zip(best.and_then(|child| tree.move_to(child))) {
            let next = self.position.play(mv);
            if next.is_mid_turn() {
                self.path.push(child);
                self.position = next;
            }
        }
    }
}
