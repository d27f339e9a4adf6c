//! A turn as it is put together.

use crate::game::Game;

#[derive(Clone)]
pub(super) struct Draft<G: Game> {
    pub moves: Vec<G::Move>,
    /// After those moves.
    pub position: G,
}

impl<G: Game> Draft<G> {
    pub fn new(root: &G) -> Self {
        Draft { moves: Vec::with_capacity(root.moves_left()), position: root.clone() }
    }

    pub fn is_whole(&self) -> bool {
        !self.moves.is_empty() && !self.position.is_mid_turn()
    }

    pub fn push(&mut self, mv: G::Move) {
        self.moves.push(mv);
        self.position.apply(mv);
    }

    /// Adds those of another turn's moves that are still legal.
    pub fn follow(&mut self, moves: &[G::Move]) {
        for &mv in moves {
            if let Some(mv) = self.position.again(mv).filter(|_| !self.is_whole()) {
                self.push(mv);
            }
        }
    }

    /// Adds moves until the turn is over.
    pub fn finished(mut self, mut choose: impl FnMut(&G) -> G::Move) -> Self {
        while !self.is_whole() {
            self.push(choose(&self.position));
        }
        self
    }
}
