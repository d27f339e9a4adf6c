//! The words of a trace for the kinds of visit, leaf, pruning and bound.

use crate::search::{Bound, Leaf, Priority, Shortcut, Visit};
use crate::text::unknown;

/// The words for the values of a type. The first is assumed where a file has none.
pub struct Words<T: 'static>(&'static [(&'static str, T)]);

pub const VISITS: Words<Visit> = Words(&[
    ("plain", Visit::Plain),
    ("scout", Visit::Scout),
    ("research", Visit::Research),
    ("reduced", Visit::Reduced),
    ("aspired", Visit::Aspired),
    ("passed", Visit::Passed),
    ("trial", Visit::Trial),
    ("rival", Visit::Rival),
    ("sampled", Visit::Sampled),
    ("drawn", Visit::Drawn),
    ("compared", Visit::Compared),
]);
pub const ORDERS: Words<Priority> = Words(&[
    ("generated", Priority::Generated),
    ("history", Priority::History(0)),
    ("counter", Priority::Counter),
    ("killer", Priority::Killer),
    ("capture", Priority::Capture),
    ("winning", Priority::WinningCapture),
    ("table", Priority::TableMove),
    ("earlier", Priority::EarlierBest),
    ("losing", Priority::LosingCapture),
]);
pub const LEAVES: Words<Leaf> = Words(&[
    ("horizon", Leaf::Horizon),
    ("standpat", Leaf::StandPat),
    ("over", Leaf::GameOver),
    ("repetition", Leaf::Repetition),
    ("stalled", Leaf::NoProgress),
    ("ending", Leaf::Ending),
    ("threats", Leaf::Threats),
    ("simulated", Leaf::Simulated),
]);
pub const SHORTCUTS: Words<Shortcut> = Words(&[
    ("surplus", Shortcut::Surplus),
    ("nullmove", Shortcut::NullMove),
    ("probcut", Shortcut::ProbCut),
    ("unfamiliar", Shortcut::Unfamiliar),
    ("multicut", Shortcut::MultiCut),
    ("futility", Shortcut::Futility),
    ("late", Shortcut::LateMoves),
    ("exchange", Shortcut::Exchange),
    ("trade", Shortcut::EvenTrade),
]);
pub const BOUNDS: Words<Bound> =
    Words(&[("exact", Bound::Exact), ("lower", Bound::Lower), ("upper", Bound::Upper)]);

impl<T: Copy> Words<T> {
    pub fn word(&self, value: T) -> &'static str {
        let is_same = |known: &T| std::mem::discriminant(known) == std::mem::discriminant(&value);
        self.0.iter().find(|(_, known)| is_same(known)).unwrap_or(&self.0[0]).0
    }

    pub fn unless_usual(&self, value: T) -> Option<&'static str> {
        Some(self.word(value)).filter(|word| *word != self.0[0].0)
    }

    pub fn value(&self, word: Option<&str>) -> Result<T, String> {
        let Some(word) = word else { return Ok(self.0[0].1) };
        let found =
            self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|(_, value)| *value);
        found.ok_or_else(|| {
            unknown("value", word, &self.0.iter().map(|(known, _)| *known).collect::<Vec<_>>())
        })
    }
}
