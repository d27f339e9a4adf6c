//! What a trace shows of its engine's conventions. What is wrong under one is right under another.

use super::node::INFINITY;
use crate::trace::is_mate;

/// Without a `mate` field, a score this large may be a win.
const LEAST_LIKELY_MATE: i64 = 900;
/// A win must be worth this much for the plies to be taken off it.
const LEAST_COUNTED_MATE: i64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Habit {
    /// It cuts off above β and not at it, so a score on a window's edge is exact.
    Strict,
    /// It counts a mate's distance from the node, and takes a point off at each ply on the way up.
    CountsUp,
    /// It scores a mate as if that were a ply nearer.
    CountsFromOne,
    /// Its games end with scores of different sizes.
    GradesResults,
    /// It searches a move again after a scout, and does so even at the horizon.
    Researches,
    ResearchesLeaves,
    /// It does the first but not the second, as NegaScout does: that near the leaves, a scout's score is exact.
    TrustsScouts,
    /// It writes a line for what it prunes.
    ReportsPruning,
}

pub struct Habits {
    seen: u16,
    mate: Option<i64>,
}

impl Habits {
    pub fn new(mate: Option<i64>) -> Habits {
        Habits { seen: 0, mate }
    }

    pub fn note(&mut self, habit: Habit) {
        self.seen |= 1 << habit as u8;
    }

    pub fn has(&self, habit: Habit) -> bool {
        let is_seen = |habit| self.seen >> habit as u8 & 1 == 1;
        match habit {
            Habit::CountsFromOne | Habit::GradesResults => is_seen(habit) || is_seen(Habit::CountsUp),
            Habit::TrustsScouts => {
                is_seen(Habit::Strict) || is_seen(Habit::Researches) && !is_seen(Habit::ResearchesLeaves)
            }
            _ => is_seen(habit),
        }
    }

    pub fn states_mate(&self) -> bool {
        self.mate.is_some()
    }

    /// The score of a win at the root, if a later win is worth less.
    pub fn counted_mate(&self) -> Option<i64> {
        self.mate.filter(|&mate| mate >= LEAST_COUNTED_MATE)
    }

    pub fn is_mate(&self, score: i64) -> bool {
        score.abs() == INFINITY || self.mate.is_some_and(|mate| is_mate(score, mate) || score.abs() == mate)
    }

    pub fn may_be_mate(&self, score: i64) -> bool {
        self.is_mate(score) || self.mate.is_none() && score.abs() >= LEAST_LIKELY_MATE
    }

    /// Whether two edges of a window mean the same. Engines write infinity in many ways, and shift a mate by a ply.
    pub fn agree(&self, one: i64, other: i64) -> bool {
        let are_mates = self.may_be_mate(one) && self.may_be_mate(other) && one.signum() == other.signum();
        one == other || are_mates && ((one - other).abs() == 1 || one.abs().max(other.abs()) == INFINITY)
    }
}
