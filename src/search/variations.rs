//! The best line from each node on the current path.

use super::MAX_PLY;

pub(super) struct Variations<M> {
    /// Each line is stored backwards, so that a parent extends its child's by a push.
    by_ply: Vec<Vec<M>>,
}

impl<M: Copy> Variations<M> {
    pub fn new() -> Self {
        Variations { by_ply: (0..=MAX_PLY).map(|_| Vec::with_capacity(MAX_PLY)).collect() }
    }

    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.by_ply[ply].clear();
    }

    /// The line at `ply` becomes `mv` and then the line of the child just searched.
    #[inline]
    pub fn adopt(&mut self, ply: usize, mv: M) {
        self.by_ply.swap(ply, ply + 1);
        self.by_ply[ply].push(mv);
    }

    pub fn line(&self, ply: usize) -> Vec<M> {
        self.by_ply[ply].iter().rev().copied().collect()
    }
}
