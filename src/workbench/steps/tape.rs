//! A stretch of a search's steps, with the state at the start of each chunk, so that any is near.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::trace::{Goal, Step, Tracker};

pub const CHUNK_STEPS: usize = 4_096;
/// Half a million steps: some 30 MiB, and a few hundredths of a second to scan.
const MOST_CHUNKS: usize = 128;

pub struct Chunk {
    pub before: Tracker,
    pub steps: Vec<Step>,
}

impl Chunk {
    fn end(&self) -> u64 {
        self.before.index + self.steps.len() as u64
    }
}

#[derive(Clone, Default)]
pub struct Tape {
    chunks: VecDeque<Arc<Chunk>>,
}

impl Tape {
    /// Adds a chunk, and forgets the oldest if there are too many.
    pub fn push(&mut self, chunk: Chunk) {
        if self.chunks.len() == MOST_CHUNKS {
            self.chunks.pop_front();
        }
        self.chunks.push_back(Arc::new(chunk));
    }

    /// The state before its first step.
    pub fn first(&self) -> Option<&Tracker> {
        self.chunks.front().map(|chunk| &chunk.before)
    }

    /// The index of its last step.
    pub fn end(&self) -> u64 {
        self.chunks.back().map_or(0, |chunk| chunk.end())
    }

    pub fn covers(&self, index: u64) -> bool {
        self.first().is_some_and(|first| (first.index..=self.end()).contains(&index))
    }

    /// Whether its last step is the search's last.
    pub fn is_final(&self) -> bool {
        self.chunks.back().is_some_and(|chunk| matches!(chunk.steps.last(), Some(Step::End { .. })))
    }

    /// The first state after `from` that `wanted` accepts. `from` must be covered.
    pub fn find_after(&self, from: &Tracker, mut wanted: impl FnMut(&Tracker) -> bool) -> Option<Tracker> {
        let mut tracker = from.clone();
        for chunk in self.chunks.iter().filter(|chunk| chunk.end() > from.index) {
            for step in &chunk.steps[(tracker.index - chunk.before.index) as usize..] {
                tracker.apply(step.clone());
                if wanted(&tracker) {
                    return Some(tracker);
                }
            }
        }
        None
    }

    /// The last state before step `index` that meets the goal.
    pub fn find_before(&self, index: u64, goal: &Goal) -> Option<Tracker> {
        self.chunks.iter().rev().filter(|chunk| chunk.before.index < index).find_map(|chunk| {
            let mut last = None;
            self.find_after(&chunk.before, |tracker| {
                if tracker.index < index && goal.is_met(tracker) {
                    last = Some(tracker.index);
                }
                tracker.index >= index.min(chunk.end())
            });
            last.and_then(|last| self.find_after(&chunk.before, |tracker| tracker.index == last))
        })
    }
}
