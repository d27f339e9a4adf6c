//! The hash table: what earlier searches of a position found.

use super::{Bound, Window};
use crate::game::Score;

/// What the table remembers of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The score found.
    pub score: Score,
    /// What it says of the true score.
    pub bound: Bound,
    /// How deep that search went.
    pub depth: u8,
    /// The [`Game::move_id`](crate::game::Game::move_id) of its best move, if one reached alpha.
    pub best: Option<u16>,
}

impl Entry {
    /// Whether this entry answers a search to `depth` with `window`.
    #[inline]
    pub(crate) fn answers(&self, depth: i32, window: Window) -> bool {
        let depends_on_path = self.score.proof().is_some_and(|proof| proof.stalled);
        let fits = self.bound == Bound::Exact || self.bound == window.bound(self.score);
        i32::from(self.depth) >= depth && fits && !depends_on_path
    }
}

/// An entry in one word: 24 bits of the key, the move, the score, the depth and the bound. 0 is empty.
#[derive(Clone, Copy)]
struct Packed(u64);

const CHECK_SHIFT: u32 = 40;
const MOVE_SHIFT: u32 = 24;
const SCORE_SHIFT: u32 = 8;
const DEPTH_SHIFT: u32 = 2;
const NO_MOVE: u16 = u16::MAX;

impl Packed {
    #[inline]
    fn new(key: u64, entry: Entry) -> Packed {
        let bound = match entry.bound {
            Bound::Exact => 1,
            Bound::Lower => 2,
            Bound::Upper => 3,
        };
        Packed(
            key << CHECK_SHIFT
                | u64::from(entry.best.unwrap_or(NO_MOVE)) << MOVE_SHIFT
                | u64::from(entry.score.points() as u16) << SCORE_SHIFT
                | u64::from(entry.depth) << DEPTH_SHIFT
                | bound,
        )
    }

    #[inline]
    fn is_for(self, key: u64) -> bool {
        self.0 != 0 && (self.0 ^ key << CHECK_SHIFT) >> CHECK_SHIFT == 0
    }

    #[inline]
    fn entry(self) -> Entry {
        Entry {
            score: Score::from_points(((self.0 >> SCORE_SHIFT) as i16).into()),
            bound: [Bound::Exact, Bound::Exact, Bound::Lower, Bound::Upper][self.0 as usize % 4],
            depth: self.0 as u8 >> DEPTH_SHIFT,
            best: Some((self.0 >> MOVE_SHIFT) as u16).filter(|&id| id != NO_MOVE),
        }
    }
}

/// Each bucket keeps its deepest entry, which saved the most work, and its newest.
type Bucket = [u64; 2];

/// A larger table is replaced and not wiped: wiping would touch memory that no search may ever need.
const MOST_WIPED_MIB: usize = 256;
/// While fewer than one bucket in this many is in use, emptying them one by one beats wiping them all.
const SPARSE: usize = 32;

/// The memory of a hash table, to be used again by one search after another.
///
/// Each search starts by emptying it, which is much quicker than getting fresh pages from the system.
#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    used: usize,
    /// The first buckets to be written to, as many as it has room for.
    touched: Vec<usize>,
}

impl Table {
    pub(super) fn reset(&mut self, mib: usize) {
        let size = ((mib << 20) / size_of::<Bucket>()).max(1);
        if size == self.buckets.len() && self.touched.len() < self.touched.capacity() {
            self.touched.iter().for_each(|&index| self.buckets[index] = [0; 2]);
        } else if size == self.buckets.len() && mib <= MOST_WIPED_MIB {
            self.buckets.fill([0; 2]);
        } else {
            // The old memory goes first, so that the two are never held together.
            self.buckets = Vec::new();
            self.buckets = vec![[0; 2]; size];
            self.touched = Vec::with_capacity(size / SPARSE);
        }
        self.touched.clear();
        self.used = 0;
    }

    /// The key's high bits choose the bucket; its low bits are kept as the check.
    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Wins are stored as distances from the position, and handed out as distances from the root.
    #[inline]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry =
            self.buckets[self.index(key)].map(Packed).into_iter().find(|slot| slot.is_for(key))?.entry();
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    #[inline]
    pub(super) fn store(&mut self, key: u64, ply: usize, entry: Entry) {
        let index = self.index(key);
        let bucket = &mut self.buckets[index];
        let new = Packed::new(key, Entry { score: entry.score.delayed(-(ply as i32)), ..entry });
        let [deepest, newest] = bucket.map(Packed);
        if deepest.is_for(key) {
            bucket[0] = new.0;
            return;
        }
        if deepest.0 == 0 && self.touched.len() < self.touched.capacity() {
            self.touched.push(index);
        }
        self.used += usize::from(newest.0 == 0);
        *bucket = if entry.depth >= deepest.entry().depth { [new.0, deepest.0] } else { [deepest.0, new.0] };
    }

    pub(super) fn fill(&self) -> f64 {
        self.used as f64 / (2 * self.buckets.len()) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Outcome, Side};

    fn entry(score: Score, depth: u8) -> Entry {
        Entry { score, bound: Bound::Lower, depth, best: Some(7) }
    }

    #[test]
    fn a_win_keeps_its_distance_from_the_position() {
        let loss = |ply| Score::of_outcome(Outcome::Win(Side::Second), Side::First, ply);
        let mut table = Table::default();
        table.reset(1);
        table.store(99, 4, entry(loss(9), 60));
        assert_eq!(table.probe(99, 2), Some(entry(loss(7), 60)));
        assert_eq!(table.probe(98, 2), None);
    }

    #[test]
    fn a_reset_empties_the_table_however_full_it_was() {
        let mut table = Table::default();
        for stores in [10, 100_000, 10] {
            table.reset(1);
            assert!(table.buckets.iter().all(|bucket| *bucket == [0; 2]));
            (0..stores).for_each(|key: u64| table.store(key.reverse_bits(), 0, entry(Score::ZERO, 1)));
        }
    }

    #[test]
    fn a_full_bucket_keeps_the_deepest_and_the_newest() {
        let mut table = Table::default();
        table.reset(0);
        for (key, depth) in [(1, 3), (2, 9), (3, 1), (4, 2)] {
            table.store(key, 0, entry(Score::ZERO, depth));
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()), [false, true, false, true]);
        assert_eq!(table.fill(), 1.0);
    }
}
