//! Which search to run, and when to stop it.

use std::time::Duration;

use super::MAX_DEPTH;

/// How a node searches its moves. At one depth the first three give one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every move, to the full depth.
    Minimax,
    /// Skips the moves that cannot change the result.
    AlphaBeta,
    /// Alpha-beta that tries to prove, with a null window, that the first move is the best.
    Pvs,
    /// Monte-Carlo tree search with random playouts. It ignores depth and switches.
    Uct,
}

/// An enhancement, or a course's convention, that can be switched on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// Search depth 1, then 2, and so on, each time starting with the best moves so far.
    Deepening,
    /// Remember positions in a hash table; reuse their scores and try their best moves first.
    Table,
    /// Follow captures past the depth limit, so that no position is judged in mid-exchange.
    Quiescence,
    /// Try captures, killer moves and moves with a good history first.
    Ordering,
    /// See that repetition, or a long run without a capture, ends the game.
    Repetition,
    /// Search late quiet moves a ply less deeply, and again in full only if they beat alpha.
    Reductions,
    /// Return alpha or beta in place of a score that lies beyond it.
    FailHard,
    /// Cut off only when alpha is above beta, not when the two are equal.
    Strict,
    /// Take the moves in the reverse of their generated order: right to left.
    Reverse,
}

impl Switch {
    /// Every switch.
    pub const ALL: &[Switch] = {
        use Switch::*;
        &[Deepening, Table, Quiescence, Ordering, Repetition, Reductions, FailHard, Strict, Reverse]
    };

    /// Whether it is a way of writing the algorithm down, and no enhancement.
    pub fn is_convention(self) -> bool {
        matches!(self, Switch::FailHard | Switch::Strict | Switch::Reverse)
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        match self {
            Switch::Deepening => "depth 1, then 2, and so on, the best moves first",
            Switch::Table => "reuse the scores and best moves of positions seen before",
            Switch::Quiescence => "follow captures past the depth limit",
            Switch::Ordering => "captures first, then killer moves, then by history",
            Switch::Repetition => "see the endings by repetition and by quiet plies",
            Switch::Reductions => "search late quiet moves a ply less deeply at first",
            Switch::FailHard => "return α or β in place of a score beyond it",
            Switch::Strict => "cut off when α > β, and not when they are equal",
            Switch::Reverse => "take the moves from right to left",
        }
    }

    /// Its key in an engine spec.
    pub fn name(self) -> &'static str {
        match self {
            Switch::Deepening => "deepening",
            Switch::Table => "table",
            Switch::Quiescence => "quiescence",
            Switch::Ordering => "ordering",
            Switch::Repetition => "repetition",
            Switch::Reductions => "reductions",
            Switch::FailHard => "failhard",
            Switch::Strict => "strict",
            Switch::Reverse => "reverse",
        }
    }
}

/// The settings of [`Algorithm::Uct`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// The `c` in `mean + c · √(2 ln N / n)`: how much a seldom tried move is favoured.
    pub exploration: f64,
    /// Whether a newly expanded node plays out from each of its children, or from one.
    pub expand_all: bool,
    /// The seed of the playouts.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Sampling { exploration: 1.0, expand_all: true, seed: 0 }
    }
}

/// An algorithm with its enhancements.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How a node searches its moves.
    pub algorithm: Algorithm,
    /// How many root moves get an exact score and a line.
    pub lines: usize,
    /// The size of the hash table in MiB, if [`Switch::Table`] is on; for UCT, the most that its tree takes.
    pub hash_mib: usize,
    /// The settings of UCT.
    pub sampling: Sampling,
    switches: u32,
}

impl Options {
    /// The hash size unless another is set.
    pub const DEFAULT_HASH_MIB: usize = 32;

    /// The algorithm as in a textbook: one pass, moves in generated order, fail-soft.
    pub fn textbook(algorithm: Algorithm) -> Options {
        Options {
            algorithm,
            lines: 1,
            hash_mib: Self::DEFAULT_HASH_MIB,
            sampling: Sampling::default(),
            switches: 0,
        }
    }

    /// Principal variation search with every enhancement but [`Switch::Reductions`], whose worth is unmeasured.
    pub fn full() -> Options {
        let enhancements =
            Switch::ALL.iter().filter(|&&switch| !switch.is_convention() && switch != Switch::Reductions);
        enhancements.fold(Self::textbook(Algorithm::Pvs), |options, &switch| options.with(switch))
    }

    /// Whether an enhancement is on.
    #[inline]
    pub fn has(&self, switch: Switch) -> bool {
        self.switches >> switch as u32 & 1 == 1
    }

    /// These options with an enhancement on.
    #[must_use]
    pub fn with(self, switch: Switch) -> Options {
        Options { switches: self.switches | 1 << switch as u32, ..self }
    }

    /// These options with an enhancement off.
    #[must_use]
    pub fn without(self, switch: Switch) -> Options {
        Options { switches: self.switches & !(1 << switch as u32), ..self }
    }

    pub(crate) fn set(self, switch: Switch, on: bool) -> Options {
        if on { self.with(switch) } else { self.without(switch) }
    }
}

/// A search stops at the first of these that it reaches. The default is [`MAX_DEPTH`] alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Plies, from 1 to [`MAX_DEPTH`].
    pub depth: u32,
    /// Positions entered; for UCT, simulations. It is never exceeded.
    pub nodes: Option<u64>,
    /// Time spent searching.
    pub time: Option<Duration>,
}

impl Limits {
    /// A depth limit alone.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth, nodes: None, time: None }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits::depth(MAX_DEPTH)
    }
}
