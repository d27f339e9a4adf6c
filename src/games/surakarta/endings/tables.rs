//! The tables for one set of rules, and reading a result from them.
//!
//! If nothing is taken the game stalls, and the material says who wins. So a table answers one question,
//! "does the *hero* beat the *rival*?", by what it takes to overturn that answer: the plies within which the
//! side that dislikes it can force a capture that leaves the opposite answer. That holds for every count of
//! quiet plies. A position's result takes two tables, one with each side as the hero.

use super::MOST_PIECES;
use super::entries::Entries;
use super::layout::Layout;
use crate::game::surakarta::{Bitboard, Rules, Stalled, Surakarta};
use crate::game::{Game, Outcome, Verdict};

/// The rules that the tables depend on. Repetition is not among them: a side that forces a capture by the
/// shortest way never repeats, and a repetition gives the other what it wants anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// 0 for no limit.
    pub quiet_plies: u16,
    pub stalled: Stalled,
}

impl Terms {
    /// Rules under which a game need never end have no tables.
    #[inline(always)]
    pub fn of(rules: Rules) -> Option<Terms> {
        let Rules { quiet_plies, repetitions, stalled } = rules;
        (quiet_plies > 0 || repetitions > 0).then_some(Terms { quiet_plies, stalled })
    }

    /// Whether the hero wins if the game stalls.
    #[inline(always)]
    pub fn hero_wins_stalled(self, [hero, rival]: [u32; 2]) -> bool {
        self.stalled == Stalled::Count && hero > rival
    }

    /// The plies that may still be played without a capture.
    pub fn plies_left(self, quiet_plies: u16) -> u16 {
        if self.quiet_plies == 0 { u16::MAX } else { self.quiet_plies.saturating_sub(quiet_plies) }
    }
}

/// An entry is this if the answer cannot be overturned, and otherwise one more than the plies needed.
pub const NEVER: u8 = 0;

/// The place of a position's entry in its table.
#[inline(always)]
pub fn entry_at(layout: &Layout, pieces: [Bitboard; 2], hero_moves: bool) -> usize {
    place(layout.index(pieces), hero_moves)
}

#[inline(always)]
fn place(index: usize, hero_moves: bool) -> usize {
    2 * index + usize::from(hero_moves)
}

/// The pieces of the hero and the rival in each table of so many in all.
pub fn endings_of(pieces: u32) -> impl Iterator<Item = [u32; 2]> {
    (1..pieces).map(move |hero| [hero, pieces - hero])
}

pub fn table_len(counts: [u32; 2]) -> usize {
    2 * Layout::len(counts)
}

/// Of all the tables of up to so many pieces.
pub fn total_len(pieces: u32) -> usize {
    (2..=pieces).flat_map(endings_of).map(table_len).sum()
}

/// Every ending of up to so many pieces.
pub struct Tables {
    pub terms: Terms,
    pub pieces: u32,
    /// The tables, one after the other, in the order of [`endings_of`] 2 pieces, then 3, and so on.
    pub entries: Entries,
    /// By the hero's pieces and the rival's.
    starts: [[usize; MOST_PIECES as usize]; MOST_PIECES as usize],
}

impl Tables {
    pub fn none(terms: Terms) -> Tables {
        Tables { terms, pieces: 1, entries: Entries::Built(Vec::new()), starts: Default::default() }
    }

    /// Tables of up to `pieces`, if `entries` has just their length.
    pub fn new(terms: Terms, pieces: u32, entries: Entries) -> Option<Tables> {
        let (mut tables, mut start) = (Tables { pieces, entries, ..Tables::none(terms) }, 0);
        for [hero, rival] in (2..=pieces).flat_map(endings_of) {
            tables.starts[hero as usize][rival as usize] = start;
            start += table_len([hero, rival]);
        }
        (start == tables.entries.len()).then_some(tables)
    }

    #[inline(always)]
    fn start(&self, [hero, rival]: [u32; 2]) -> usize {
        self.starts[hero as usize][rival as usize]
    }

    /// Whether the hero wins just after a capture, which may have been the last. The entries must be sound.
    #[inline(always)]
    pub fn hero_wins(&self, pieces: [Bitboard; 2], hero_moves: bool) -> bool {
        match [pieces[0].len(), pieces[1].len()] {
            [0, _] => false,
            [_, 0] => true,
            counts => {
                let place = entry_at(&Layout::new(counts), pieces, hero_moves);
                self.terms.hero_wins_stalled(counts) != (self.entries[self.start(counts) + place] != NEVER)
            }
        }
    }

    /// The position must be unfinished, and have no more pieces than the tables. None if its entry is damaged.
    #[inline(always)]
    pub fn verdict(&self, position: &Surakarta) -> Option<Verdict> {
        let (side, left) = (position.side_to_move(), self.terms.plies_left(position.setup().quiet_plies));
        let (own, enemy) = (position.pieces(side), position.pieces(!side));
        let (ours, theirs) = ([own.len(), enemy.len()], [enemy.len(), own.len()]);
        let layout = Layout::new(ours);
        // Numbering is most of the work. It starts from the larger side, whichever is the hero.
        let index = layout.index([own, enemy]);
        let their_index = if ours == theirs { layout.index([enemy, own]) } else { index };
        let mut verdict = Verdict { outcome: Outcome::Draw, forced_within: None };
        for (hero, counts, index) in [(side, ours, index), (!side, theirs, their_index)] {
            let entry = self.entries.get(self.start(counts) + place(index, hero == side))?;
            let plies = u16::from(entry).checked_sub(1).filter(|&plies| plies <= left);
            verdict.forced_within = verdict.forced_within.max(plies);
            if self.terms.hero_wins_stalled(counts) != plies.is_some() {
                verdict.outcome = Outcome::Win(hero);
            }
        }
        Some(verdict)
    }

    /// The entries of the endings of just so many pieces.
    pub fn entries_of(&self, pieces: u32) -> &[u8] {
        &self.entries[total_len(pieces - 1)..total_len(pieces)]
    }
}
