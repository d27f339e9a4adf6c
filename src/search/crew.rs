//! How the threads of one alpha-beta search keep out of each other's way.
//!
//! Left alone they take the same moves in the same order, and the second repeats the first's work before the table
//! can tell it the answer. So a thread claims the move that it is on, and another puts that move off until it has
//! no other. This is ABDADA (Weill, 1996), in Kerrigan's simplified form.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::Priority;

/// A shallower node is over before a claim could save anything.
const LEAST_DEPTH: i32 = 4;
const CLAIMS: usize = 1024;
const MOST_DEFERRED: usize = 16;

#[derive(Debug)]
pub(super) struct Crew {
    /// The keys of positions that are being searched. A lost or stale one only costs time.
    claims: Box<[AtomicU64; CLAIMS]>,
    /// The deepest iteration that any thread has finished.
    deepest: AtomicU32,
}

impl Default for Crew {
    fn default() -> Self {
        Crew { claims: Box::new([const { AtomicU64::new(0) }; CLAIMS]), deepest: AtomicU32::new(0) }
    }
}

impl Crew {
    pub fn finish(&self, depth: u32) {
        self.deepest.fetch_max(depth, Relaxed);
    }

    pub fn has_finished(&self, depth: u32) -> bool {
        self.deepest.load(Relaxed) >= depth
    }
}

/// A move, with its place in its node's order and the reason for that.
#[derive(Clone, Copy)]
pub(super) struct Choice<M> {
    pub mv: M,
    pub index: usize,
    pub priority: Priority,
}

/// One node's claim, and the moves that it has put off.
pub(super) struct Claims<'a, M> {
    crew: Option<&'a Crew>,
    held: Option<&'a AtomicU64>,
    deferred: ArrayVec<Choice<M>, MOST_DEFERRED>,
    /// How many of them have been taken up again, once the node has no other moves.
    resumed: Option<usize>,
}

impl<'a, M: Copy> Claims<'a, M> {
    #[inline(always)]
    pub fn new(crew: Option<&'a Crew>, depth: i32) -> Self {
        let crew = crew.filter(|_| depth >= LEAST_DEPTH);
        Claims { crew, held: None, deferred: ArrayVec::new(), resumed: None }
    }

    /// Claims the position after a move, or puts the move off and returns false. Every thread needs the first
    /// move's score, so that is never put off.
    #[inline(always)]
    pub fn claim(&mut self, choice: Choice<M>, key: u64) -> bool {
        let Some(crew) = self.crew.filter(|_| choice.index > 0) else { return true };
        let claim = &crew.claims[key as usize % CLAIMS];
        if self.resumed.is_none() && claim.load(Relaxed) == key && self.deferred.try_push(choice).is_ok() {
            return false;
        }
        self.held.insert(claim).store(key, Relaxed);
        true
    }

    #[inline(always)]
    pub fn release(&mut self) {
        if let Some(claim) = self.held.take() {
            claim.store(0, Relaxed);
        }
    }

    /// The next of the `fresh` moves while there are any, and then those that were put off.
    #[inline(always)]
    pub fn next(&mut self, fresh: impl FnOnce() -> Option<Choice<M>>) -> Option<Choice<M>> {
        if self.resumed.is_none()
            && let Some(choice) = fresh()
        {
            return Some(choice);
        }
        let place = *self.resumed.insert(self.resumed.map_or(0, |place| place + 1));
        self.deferred.get(place).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_another_thread_is_on_comes_last_and_is_not_lost() {
        let crew = Crew::default();
        let choice = |index| Choice { mv: index as u64 + 10, index, priority: Priority::Generated };
        let order = || {
            let (mut claims, mut fresh, mut order) =
                (Claims::new(Some(&crew), 9), (0..4).map(choice), vec![]);
            while let Some(next) = claims.next(|| fresh.next()) {
                order.extend(claims.claim(next, next.mv).then_some(next.index));
                claims.release();
            }
            order
        };
        assert_eq!(order(), [0, 1, 2, 3]);
        assert!(Claims::new(Some(&crew), 9).claim(choice(1), 11));
        assert_eq!(order(), [0, 2, 3, 1]);
    }
}
