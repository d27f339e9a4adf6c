//! Building tables by retrograde analysis: from the captures, backwards, a ply at a time.
//!
//! The side that dislikes a table's stalled answer is the *presser*. It overturns the answer in n plies if it
//! has a step to a position that does so in n − 1, or if the other side has nothing but such steps.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;

use multiversion::multiversion;

use super::entries::Entries;
use super::layout::Layout;
use super::tables::{NEVER, Tables, endings_of, entry_at, table_len, total_len};
use crate::game::surakarta::{BLACK, Bitboard, Setup, Surakarta, WHITE};
use crate::game::{Captures, Game};

/// While a table is built: the other side has a capture that keeps the answer, so need not be looked at again.
const SAFE: u8 = u8::MAX;
/// The entry for one ply.
const BY_CAPTURING: u8 = 2;
const MOST_PLIES: u8 = SAFE - 2;
/// Entries between two reports of progress.
const STRIDE: usize = 1 << 16;
/// Progress counts each entry once for its captures, and once for each pass backwards, up to this many.
const COUNTED_PASSES: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("stopped before the end")]
    Stopped,
    #[error("an ending takes more than {MOST_PLIES} plies, which a table cannot hold; set quiet_plies")]
    TooLong,
}

/// How far a build has come, and whether it is to stop.
#[derive(Default)]
pub struct Watch {
    /// Out of [`Watch::work_of`] each number of pieces.
    pub done: AtomicUsize,
    pub stop: AtomicBool,
}

impl Watch {
    pub fn work_of(pieces: u32) -> usize {
        (1 + COUNTED_PASSES) * endings_of(pieces).map(table_len).sum::<usize>()
    }

    fn count(&self, entries: usize) -> Result<(), BuildError> {
        self.done.fetch_add(entries, Relaxed);
        if self.stop.load(Relaxed) { Err(BuildError::Stopped) } else { Ok(()) }
    }
}

impl Tables {
    /// These tables, and those of one piece more.
    pub fn extended(self, threads: usize, watch: &Watch) -> Result<Tables, BuildError> {
        let pieces = self.pieces + 1;
        let mut entries = vec![NEVER; total_len(pieces)];
        let (smaller, mut rest) = entries.split_at_mut(self.entries.len());
        smaller.copy_from_slice(&self.entries);
        let table = |counts| Some((counts, rest.split_off_mut(..table_len(counts))?));
        // The largest go first, so that the threads end together.
        let mut queue: Vec<_> = endings_of(pieces).filter_map(table).collect();
        queue.sort_by_key(|(_, entries)| entries.len());
        let queue = Mutex::new(queue);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let work = || {
            std::iter::from_fn(next).try_for_each(|(counts, entries)| build(&self, counts, entries, watch))
        };
        thread::scope(|scope| {
            let others: Vec<_> = (1..threads.min(pieces as usize)).map(|_| scope.spawn(work)).collect();
            let own = work();
            others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .fold(own, Result::and)
        })?;
        Ok(Tables::new(self.terms, pieces, Entries::Built(entries)).expect("each table has its length"))
    }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn build(smaller: &Tables, counts: [u32; 2], entries: &mut [u8], watch: &Watch) -> Result<(), BuildError> {
    let (length, hero_wins_stalled) = (entries.len(), smaller.terms.hero_wins_stalled(counts));
    let mut table = Table { layout: Layout::new(counts), entries, hero_wins_stalled };
    for start in (0..length).step_by(STRIDE) {
        for at in start..length.min(start + STRIDE) {
            table.entries[at] = table.first_entry(at, smaller);
        }
        watch.count(STRIDE.min(length - start))?;
    }
    let mut passes = 0;
    for plies in 0..smaller.terms.plies_left(0) {
        let entry =
            u8::try_from(plies + 1).ok().filter(|&entry| entry <= MOST_PLIES).ok_or(BuildError::TooLong)?;
        // Hardly any position is over at once, so the first pass may find none and still not be the last.
        if !table.go_back_from(entry) && plies > 0 {
            break;
        }
        passes += 1;
        watch.count(if passes <= COUNTED_PASSES { length } else { 0 })?;
    }
    table.entries.iter_mut().filter(|entry| **entry == SAFE).for_each(|entry| *entry = NEVER);
    watch.count(length * COUNTED_PASSES.saturating_sub(passes))
}

/// One table while it is built. The hero is White.
struct Table<'a> {
    layout: Layout,
    entries: &'a mut [u8],
    hero_wins_stalled: bool,
}

impl Table<'_> {
    /// The pieces at an entry, and whether the hero moves.
    #[inline(always)]
    fn position(&self, at: usize) -> ([Bitboard; 2], bool) {
        (self.layout.pieces(at / 2), at % 2 == 1)
    }

    #[inline(always)]
    fn is_presser(&self, is_hero: bool) -> bool {
        is_hero != self.hero_wins_stalled
    }

    /// What a position's captures alone say of it.
    #[inline(always)]
    fn first_entry(&self, at: usize, smaller: &Tables) -> u8 {
        let (pieces, hero_moves) = self.position(at);
        let side_to_move = if hero_moves { WHITE } else { BLACK };
        let position = Surakarta::from_valid(Setup { pieces, side_to_move, ..Setup::default() });
        if position.outcome().is_some() {
            return u8::from((pieces[0].len() > pieces[1].len()) != self.hero_wins_stalled);
        }
        let (mut overturns, mut keeps) = (false, false);
        position.visit_captures(
            #[inline(always)]
            |capture| {
                let keeps_answer = smaller.hero_wins(position.play(capture).setup().pieces, !hero_moves)
                    == self.hero_wins_stalled;
                (overturns, keeps) = (overturns | !keeps_answer, keeps | keeps_answer);
            },
        );
        let can_step = !position.pieces(side_to_move).spread(position.empty()).is_empty();
        match self.is_presser(hero_moves) {
            true if overturns => BY_CAPTURING,
            false if keeps => SAFE,
            false if !can_step => BY_CAPTURING,
            _ => NEVER,
        }
    }

    /// Finds the positions that are a ply before those with `entry`. Returns whether there were any of those.
    #[inline(always)]
    fn go_back_from(&mut self, entry: u8) -> bool {
        let mut found = false;
        for at in 0..self.entries.len() {
            if self.entries[at] != entry {
                continue;
            }
            found = true;
            let (pieces, hero_moves) = self.position(at);
            // A step can always be made the other way too.
            let hero_moved = !hero_moves;
            all_steps(
                pieces,
                hero_moved,
                #[inline(always)]
                |earlier| {
                    let at = entry_at(&self.layout, earlier, hero_moved);
                    if self.entries[at] == NEVER
                        && (self.is_presser(hero_moved) || self.is_cornered(earlier, hero_moved, entry))
                    {
                        self.entries[at] = entry + 1;
                    }
                    true
                },
            );
        }
        found
    }

    /// Whether every step leads to a position with `entry` or less.
    #[inline(always)]
    fn is_cornered(&self, pieces: [Bitboard; 2], hero_moves: bool, entry: u8) -> bool {
        all_steps(
            pieces,
            hero_moves,
            #[inline(always)]
            |next| (1..=entry).contains(&self.entries[entry_at(&self.layout, next, !hero_moves)]),
        )
    }
}

/// Whether `holds` for the pieces after each step of one side. It stops at the first for which it does not.
#[inline(always)]
fn all_steps(pieces: [Bitboard; 2], of_hero: bool, mut holds: impl FnMut([Bitboard; 2]) -> bool) -> bool {
    let (side, empty) = (usize::from(!of_hero), !(pieces[0] | pieces[1]));
    for from in pieces[side] {
        for to in Bitboard::of(from).spread(empty) {
            let mut next = pieces;
            next[side].toggle(from);
            next[side].toggle(to);
            if !holds(next) {
                return false;
            }
        }
    }
    true
}
