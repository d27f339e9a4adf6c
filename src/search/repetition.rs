//! Seeing, during search, that a game has stalled.

use super::{Leaf, MAX_PLY};
use crate::game::{Game, History};

/// The keys of the game so far and of the path from the root.
pub(super) struct Path {
    keys: Vec<u64>,
    /// The index of the root in `keys`.
    root: usize,
    /// No key before this index counts.
    first: usize,
}

/// Where [`Path::fence`] found the first key that counts.
pub(super) struct Fence(usize);

impl Path {
    pub fn new<G: Game>(history: &History<G>) -> Path {
        let mut keys = history.earlier_keys().to_vec();
        let root = keys.len();
        keys.resize(root + MAX_PLY + 1, history.position().key());
        Path { keys, root, first: 0 }
    }

    /// Hides the positions before `ply`: coming back to one by way of a pass is no repetition.
    #[inline(always)]
    pub fn fence(&mut self, ply: usize) -> Fence {
        Fence(std::mem::replace(&mut self.first, self.root + ply))
    }

    #[inline(always)]
    pub fn restore(&mut self, fence: Fence) {
        self.first = fence.0;
    }

    /// Records the position at `ply`, and says whether a stall rule ends the game there.
    ///
    /// One repetition of a position below the root counts as the end: a side that could do better would
    /// have done so the first time. Positions from the game itself must reach the real limit.
    #[inline(always)]
    pub fn enter<G: Game>(&mut self, position: &G, ply: usize) -> Option<Leaf> {
        let (here, key) = (self.root + ply, position.key());
        self.keys[here] = key;
        let clock = position.stall_clock()?;
        if clock.runs_out_within(0) {
            return Some(Leaf::NoProgress);
        }
        let limit = clock.repetition_limit?;
        let first = here.saturating_sub(clock.quiet_plies.into()).max(self.first).min(here);
        let mut occurrences = 1;
        for (earlier, &other) in (first..).zip(&self.keys[first..here]) {
            if other == key {
                std::hint::cold_path();
                occurrences += 1;
                if earlier > self.root || occurrences >= limit {
                    return Some(Leaf::Repetition);
                }
            }
        }
        None
    }
}
