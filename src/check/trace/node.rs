//! What is known of an open node, in the engine's own numbers. Scores are for its side to move.

use std::fmt;

use super::habits::Habit;
use super::moves::MoveId;
use crate::any::Position;
use crate::check::{Rule, Severity};
use crate::game::Side;
use crate::search::{Bound, Leaf, Visit};
use crate::trace::{Name, Points};

pub const INFINITY: i64 = Points::INFINITY;

/// A score, for a message.
pub struct Shown(pub i64);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            INFINITY.. => f.write_str("+∞"),
            points if points <= -INFINITY => f.write_str("-∞"),
            points => points.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub alpha: i64,
    pub beta: i64,
}

impl Window {
    pub fn flipped_if(self, flip: bool) -> Window {
        if flip { Window { alpha: -self.beta, beta: -self.alpha } } else { self }
    }

    pub fn is_null(self) -> bool {
        self.beta - self.alpha <= 1
    }

    pub fn holds(self, score: i64) -> bool {
        self.alpha < score && score < self.beta
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", Shown(self.alpha), Shown(self.beta))
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: i64,
    pub bound: Bound,
    pub depth: i32,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.bound {
            Bound::Exact => "exact",
            Bound::Lower => "a lower bound",
            Bound::Upper => "an upper bound",
        };
        write!(f, "{} as {kind}", Shown(self.score))
    }
}

/// A finished search of a move, as the parent sees it.
#[derive(Clone, Copy)]
pub struct Searched {
    pub id: u64,
    pub nodes: u64,
    pub mv: MoveId,
    pub name: Name,
    pub asked: Window,
    pub score: i64,
    pub depth: i32,
    pub visit: Visit,
    /// Whether its score is its value, even outside its window.
    pub is_exact: bool,
    /// Whether its window was at fault, which explains whatever follows from that.
    pub is_misasked: bool,
}

/// A finding that is not yet placed.
pub struct Charge {
    pub rule: Rule,
    pub severity: Severity,
    /// It is dropped if the engine turns out to have this habit.
    pub unless: Option<Habit>,
    pub text: String,
}

impl Charge {
    pub fn new(rule: Rule, severity: Severity, text: String) -> Charge {
        Charge { rule, severity, unless: None, text }
    }

    pub fn unless(self, habit: Option<Habit>) -> Charge {
        Charge { unless: habit, ..self }
    }
}

pub struct Node {
    pub id: u64,
    pub ply: usize,
    pub mv: MoveId,
    pub name: Name,
    pub side: Side,
    pub depth: i32,
    /// What its parent asked for, before any internal iterative reduction.
    pub asked_depth: i32,
    pub visit: Visit,
    /// Whether it is no move of its parent's, but a null move or the like, whose score the parent may ignore.
    pub is_test: bool,
    pub position: Option<Position>,
    /// Hashes of the trace's texts.
    pub board: Option<u64>,
    pub key: Option<u64>,
    pub nodes_before: u64,
    /// Where its part starts in the lists of moves.
    pub lists: (usize, usize),
    pub lists_moves: bool,

    pub entered: Window,
    /// The narrowest that a table may have made it, without the moves' scores.
    pub narrowed: Window,
    /// The best of its finished moves, and of standing pat.
    pub best: Option<i64>,
    /// The worst of them, which is the best if they are not negated.
    pub worst: Option<i64>,
    /// The most that it may claim on other grounds: a null move, a pruning margin, a search that was repeated.
    pub allowance: i64,
    /// Its latest move, which may yet be searched again.
    pub latest: Option<Searched>,
    /// The depth of its first move, once it has one.
    pub first_depth: Option<i32>,
    pub has_children: bool,
    pub has_exact_children: bool,
    /// Whether its scores and windows say nothing: it is sampled, was cut short, or has broken a rule that they rest on.
    pub is_opaque: bool,
    pub is_cut: bool,
    pub prunes_rest: bool,
    pub evaluation: Option<(i64, Option<Leaf>)>,
    /// The latest entry found, and whether it settles the node, if the trace says.
    pub probe: Option<(Entry, Option<bool>)>,
    pub store: Option<Entry>,
    pub stores: u32,
    pub charges: Vec<Charge>,
}

impl Node {
    /// The α that its next move gets.
    pub fn alpha(&self) -> i64 {
        self.best.map_or(self.narrowed.alpha, |best| best.max(self.narrowed.alpha))
    }

    pub fn has_moves(&self) -> bool {
        self.first_depth.is_some()
    }

    pub fn is_settled(&self) -> bool {
        matches!(self.probe, Some((_, Some(true))))
    }

    /// Whether it was scored with no search, table or pruning.
    pub fn is_leaf(&self) -> bool {
        !self.has_children && !self.is_settled() && !self.prunes_rest && !self.is_cut
    }

    /// What tells its position from others.
    pub fn identity(&self) -> Option<u64> {
        self.key.or(self.board).or_else(|| self.position.as_ref().map(|position| position.hash()))
    }

    /// Whether a score that it returns is its value, whatever the window.
    pub fn is_exact(&self, score: i64) -> bool {
        let may_be_clamped = score == self.entered.alpha || score == self.entered.beta;
        self.entered.holds(score)
            || match self.evaluation {
                _ if self.has_children => {
                    self.has_exact_children
                        && self.best == Some(score)
                        && score < self.entered.beta
                        && !self.prunes_rest
                }
                Some((_, Some(Leaf::StandPat))) if score >= self.entered.beta => false,
                Some((evaluation, _)) => self.is_leaf() && evaluation == score,
                None => self.is_leaf() && self.depth <= 0 && !may_be_clamped,
            }
    }

    pub fn charge(&mut self, rule: Rule, severity: Severity, text: String) {
        self.charges.push(Charge::new(rule, severity, text));
    }
}
