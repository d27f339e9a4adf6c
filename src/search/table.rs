//! The transposition table: what earlier searches of a position found.
//!
//! An entry is one atomic word, so threads share the table without locks and never see half an entry.

use std::any::Any;
use std::hint::select_unpredictable;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::memory::{prefetch, zeroed};
use super::{Bound, Node, Window};
use crate::game::{Ground, Score};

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
    #[inline(always)]
    pub(crate) fn answers(&self, depth: i32, window: Window) -> bool {
        let depends_on_path = self.score.proof().is_some_and(|proof| proof.ground == Ground::Stall);
        let fits = self.bound == Bound::Exact || self.bound == window.bound(self.score);
        i32::from(self.depth) >= depth && fits && !depends_on_path
    }

    /// How many plies below `node` the play that its score rests on may go.
    #[inline(always)]
    pub(super) fn reach(&self, node: Node) -> u16 {
        self.score
            .proof()
            .map_or(node.depth.max(0) as u16, |proof| (proof.plies as u16).saturating_sub(node.ply as u16))
    }
}

/// An entry in one word: 19 bits of the key, the age, the move, the score, the depth and the bound.
///
/// The move is mixed with 16 more bits of the key. For another position it then comes out as no move of the
/// game's, more often than not, which makes a further check.
#[derive(Clone, Copy)]
struct Packed(u64);

const CHECK_SHIFT: u32 = 45;
const AGE_SHIFT: u32 = 40;
const MOVE_SHIFT: u32 = 24;
const SCORE_SHIFT: u32 = 8;
const DEPTH_SHIFT: u32 = 2;
const NO_MOVE: u16 = u16::MAX;
/// Ages run from 1 to this; 0 marks an empty slot.
const OLDEST: u64 = (1 << (CHECK_SHIFT - AGE_SHIFT)) - 1;

impl Packed {
    #[inline(always)]
    fn new(key: u64, age: u64, entry: Entry) -> Packed {
        Packed(
            key << CHECK_SHIFT
                | age << AGE_SHIFT
                | u64::from(entry.best.unwrap_or(NO_MOVE) ^ Self::mixer(key)) << MOVE_SHIFT
                | u64::from(entry.score.points() as u16) << SCORE_SHIFT
                | u64::from(entry.depth) << DEPTH_SHIFT
                | entry.bound as u64,
        )
    }

    #[inline(always)]
    fn mixer(key: u64) -> u16 {
        (key >> (u64::BITS - CHECK_SHIFT)) as u16
    }

    #[inline(always)]
    fn depth(self) -> u8 {
        self.0 as u8 >> DEPTH_SHIFT
    }

    #[inline(always)]
    fn age(self) -> u64 {
        self.0 >> AGE_SHIFT & OLDEST
    }

    #[inline(always)]
    fn entry(self, key: u64) -> Entry {
        Entry {
            score: Score::from_points(((self.0 >> SCORE_SHIFT) as i16).into()),
            bound: [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper][self.0 as usize % 4],
            depth: self.depth(),
            best: Some((self.0 >> MOVE_SHIFT) as u16 ^ Self::mixer(key)).filter(|&id| id != NO_MOVE),
        }
    }
}

/// Each bucket keeps its deepest entry, which saved the most work, and its newest.
const BUCKET: usize = 2;

/// A larger table is replaced and not wiped: wiping would touch memory that no search may ever need.
const MOST_WIPED_MIB: usize = 256;
/// In the smallest page of memory that systems have.
const SLOTS_PER_PAGE: usize = 4096 / size_of::<AtomicU64>();

/// The memory of a transposition table, to be used again by one search after another.
///
/// Each search has an age, and sees no entry of another. So the table is as good as empty for it, though it
/// is wiped only when the ages run out.
#[derive(Default)]
#[doc(alias = "transposition table", alias = "hash table")]
pub struct Table {
    slots: Box<[AtomicU64]>,
    age: u64,
    /// Whether entries of other ages count too.
    carries: bool,
    /// What threads have left for the next search, of whichever game: trees, or history scores.
    kept: Mutex<Vec<Box<dyn Any + Send>>>,
}

impl Table {
    /// Makes it empty for one search.
    pub(super) fn reset(&mut self, mib: usize) {
        if self.carries || self.age == OLDEST || self.slots.len() != Self::slots_in(mib) {
            self.wipe(mib);
        }
        self.age += 1;
    }

    /// Starts a search that may use what those since the last [`Table::wipe`] have found.
    pub(super) fn carry(&mut self, mib: usize) {
        if !self.carries && self.age > 0 || self.slots.len() != Self::slots_in(mib) {
            self.wipe(mib);
        }
        (self.age, self.carries) = (self.age % OLDEST + 1, true);
    }

    /// Gives it a size, and forgets everything.
    pub(crate) fn wipe(&mut self, mib: usize) {
        if self.slots.len() == Self::slots_in(mib) && mib <= MOST_WIPED_MIB {
            self.slots.iter_mut().for_each(|slot| *slot.get_mut() = 0);
        } else {
            // The old memory goes first, so that the two are never held together.
            self.slots = Box::default();
            self.slots = zeroed(Self::slots_in(mib));
        }
        (self.age, self.carries, self.kept) = (0, false, Mutex::default());
    }

    /// If it has another size, gets the new memory from the system now, so that no search's time goes on that.
    pub(crate) fn page_in(&mut self, mib: usize) {
        if self.slots.len() != Self::slots_in(mib) && mib <= MOST_WIPED_MIB {
            self.wipe(mib);
            self.slots.iter().step_by(SLOTS_PER_PAGE).for_each(|slot| slot.store(0, Relaxed));
        }
    }

    /// Keeps something for the next search, if this one is carried.
    pub(super) fn keep(&self, thing: impl Any + Send) {
        if self.carries
            && let Ok(mut kept) = self.kept.lock()
        {
            kept.push(Box::new(thing));
        }
    }

    pub(super) fn take_kept<T: Any>(&self) -> Option<T> {
        self.kept.lock().ok()?.pop()?.downcast().ok().map(|thing| *thing)
    }

    fn slots_in(mib: usize) -> usize {
        ((mib << 20) / size_of::<AtomicU64>()).max(BUCKET)
    }

    /// The key's high bits choose the bucket; its low bits are kept as the check.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; BUCKET] {
        let buckets = self.slots.as_chunks().0;
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn holds(&self, slot: Packed, key: u64) -> bool {
        let is_visible = slot.age() == self.age || self.carries && slot.age() != 0;
        (slot.0 ^ key << CHECK_SHIFT) >> CHECK_SHIFT == 0 && is_visible
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    /// Wins are stored as distances from the position, and handed out as distances from the root.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let [first, second] = self.bucket(key);
        let (deepest, newest) = (Packed(first.load(Relaxed)), Packed(second.load(Relaxed)));
        let slot = select_unpredictable(self.holds(deepest, key), deepest, newest);
        if !self.holds(slot, key) {
            return None;
        }
        let entry = slot.entry(key);
        Some(Entry { score: entry.score.delayed(ply as i32), ..entry })
    }

    /// Returns whether this search has taken up one more slot.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) -> bool {
        let [first, second] = self.bucket(key);
        let (deepest, newest) = (Packed(first.load(Relaxed)), Packed(second.load(Relaxed)));
        let new = Packed::new(key, self.age, Entry { score: entry.score.delayed(-(ply as i32)), ..entry });
        let is_stale = deepest.age() != self.age;
        if self.holds(deepest, key) {
            first.store(new.0, Relaxed);
            return is_stale;
        }
        if is_stale || entry.depth >= deepest.depth() {
            first.store(new.0, Relaxed);
            second.store(deepest.0, Relaxed);
        } else {
            second.store(new.0, Relaxed);
        }
        newest.age() != self.age
    }

    /// What share of the table so many slots are.
    pub(super) fn share(&self, slots: u64) -> f64 {
        (slots as f64 / self.slots.len() as f64).min(1.0)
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
    fn only_a_carried_table_shows_earlier_searches() {
        let mut table = Table::default();
        let seen_after = |table: &mut Table, start: fn(&mut Table, usize)| {
            start(table, 0);
            let seen = table.probe(5, 0).is_some();
            table.store(5, 0, entry(Score::ZERO, 1));
            seen
        };
        assert!((0..3 * OLDEST).all(|_| !seen_after(&mut table, Table::reset)));
        assert!(!seen_after(&mut table, Table::carry));
        assert!((0..3 * OLDEST).all(|_| seen_after(&mut table, Table::carry)));
        assert!(!seen_after(&mut table, Table::reset));
    }

    #[test]
    fn a_full_bucket_keeps_the_deepest_and_the_newest() {
        let mut table = Table::default();
        table.reset(0);
        let taken = [(1, 3), (2, 9), (3, 1), (4, 2)]
            .map(|(key, depth)| table.store(key, 0, entry(Score::ZERO, depth)));
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()), [false, true, false, true]);
        assert_eq!(taken, [true, true, false, false]);
    }
}
