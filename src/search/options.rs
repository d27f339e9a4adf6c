//! Which search to run, and when to stop it.

use std::time::Duration;

use super::MAX_DEPTH;

/// How a node searches its moves. At one depth all three give one score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Every move, to the full depth.
    Minimax,
    /// Skips the moves that cannot change the result.
    AlphaBeta,
    /// Alpha-beta that tries to prove, with a null window, that the first move is the best.
    Pvs,
}

/// An enhancement that can be switched on or off.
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
}

impl Switch {
    /// Every switch.
    pub const ALL: &[Switch] =
        &[Switch::Deepening, Switch::Table, Switch::Quiescence, Switch::Ordering, Switch::Repetition];

    /// Its key in an engine spec.
    pub fn name(self) -> &'static str {
        match self {
            Switch::Deepening => "deepening",
            Switch::Table => "table",
            Switch::Quiescence => "quiescence",
            Switch::Ordering => "ordering",
            Switch::Repetition => "repetition",
        }
    }
}

/// An algorithm with its enhancements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// How a node searches its moves.
    pub algorithm: Algorithm,
    /// How many root moves get an exact score and a line.
    pub lines: usize,
    /// The size of the hash table in MiB, if [`Switch::Table`] is on.
    pub hash_mib: usize,
    switches: u32,
}

impl Options {
    /// The hash size unless another is set.
    pub const DEFAULT_HASH_MIB: usize = 32;

    /// The algorithm as in a textbook: one pass, moves in generated order, fail-soft.
    pub fn textbook(algorithm: Algorithm) -> Options {
        Options { algorithm, lines: 1, hash_mib: Self::DEFAULT_HASH_MIB, switches: 0 }
    }

    /// Principal variation search with every enhancement.
    pub fn full() -> Options {
        Switch::ALL.iter().fold(Self::textbook(Algorithm::Pvs), |options, &switch| options.with(switch))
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
    /// Positions entered. It is never exceeded.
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
