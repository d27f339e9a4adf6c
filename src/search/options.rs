//! Which search to run, and when to stop it.

use std::num::NonZeroU16;
use std::time::Duration;

use serde::Deserialize;

use super::{MAX_DEPTH, Params, Switch};
use crate::text::within;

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
    /// Monte-Carlo tree search with random playouts. It ignores depth, and most switches.
    Uct,
    /// Monte-Carlo with no tree: the moves take turns at a playout.
    Flat,
    /// Depth-limited Monte-Carlo: draws whole turns at random, and judges each by short simulations.
    ///
    /// This and those after it count depth in turns. They need [`LONG_TURNS`](crate::game::Game::LONG_TURNS); in
    /// other games they are UCT.
    Dlmc,
    /// Searches the orders and targets of a turn's captures, and makes its other moves by a simple rule.
    Attack,
    /// Lets UCT and DLMC each propose a turn, and compares the two by playouts.
    Hybrid,
    /// Improves a turn a move at a time, and judges each by simulations of good play.
    Climb,
}

impl Algorithm {
    /// One word.
    pub fn name(self) -> &'static str {
        ["minimax", "alphabeta", "pvs", "uct", "flat", "dlmc", "attack", "hybrid", "climb"][self as usize]
    }

    /// Whether it tries out some lines of play, and makes no iterations to a depth.
    pub fn samples(self) -> bool {
        !matches!(self, Algorithm::Minimax | Algorithm::AlphaBeta | Algorithm::Pvs)
    }

    /// Whether it judges whole turns, one after another.
    pub fn judges_turns(self) -> bool {
        self.has_horizon() || self == Algorithm::Attack
    }

    /// Whether it has simulations that end at a depth.
    pub fn has_horizon(self) -> bool {
        matches!(self, Algorithm::Dlmc | Algorithm::Hybrid | Algorithm::Climb)
    }
}

/// The settings of the searches that judge whole turns.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Trials {
    /// DLMC's simulations of each turn.
    pub dlmc: NonZeroU16,
    /// The hybrid's playouts after each of its two turns.
    pub hybrid: NonZeroU16,
    /// UCT's share of the hybrid's other simulations, in percent.
    #[serde(deserialize_with = "within::<_, 1, 99>")]
    pub uct_nodes: u32,
    /// The same of its time. A playout takes longer than one of DLMC's simulations.
    #[serde(deserialize_with = "within::<_, 1, 99>")]
    pub uct_time: u32,
    /// The most simulations of each turn in climbing.
    pub climb: NonZeroU16,
    /// A climb gives a turn up once it is so many points behind, summed over the simulations so far.
    pub slack: u16,
    /// It starts afresh after so many changes in a row have gained nothing.
    pub patience: u32,
}

impl Default for Trials {
    fn default() -> Self {
        let count = |count| NonZeroU16::new(count).unwrap_or(NonZeroU16::MIN);
        Trials {
            dlmc: count(50),
            hybrid: count(50),
            uct_nodes: 29,
            uct_time: 50,
            climb: count(16),
            slack: 30,
            patience: 300,
        }
    }
}

/// The settings of Monte-Carlo search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sampling {
    /// The `c` in `mean + c · √(2 ln N / n)`: how much a seldom tried move is favoured.
    pub exploration: f64,
    /// Whether a newly expanded node plays out from each of its children, or from one.
    pub expand_all: bool,
    /// A leaf is expanded once it has had so many playouts.
    pub ripe: u32,
    /// With [`Switch::Rave`]: the more, the sooner a move's own playouts outweigh those that played it later.
    pub rave_bias: f32,
    /// With [`Switch::Priors`]: what a move's rating adds to its win rate before it has had a playout.
    pub prior_weight: f32,
    /// With [`Switch::Endings`]: the solver runs beside the playouts if there are at most so many moves.
    pub solver_moves: u32,
    /// Whether a playout prefers the game's urgent moves, such as captures, or draws from all alike.
    pub guided: bool,
    /// A playout that lasts this many plies is scored as a stalled game.
    pub longest_playout: u32,
    /// The seed of the playouts.
    pub seed: u64,
}

impl Default for Sampling {
    fn default() -> Self {
        Sampling {
            exploration: 1.0,
            expand_all: true,
            ripe: 1,
            rave_bias: 0.001,
            prior_weight: 0.5,
            solver_moves: 20,
            guided: false,
            longest_playout: 1_000,
            seed: 0,
        }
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
    /// The size of the transposition table in MiB, if [`Switch::Table`] is on; for UCT, the most that its tree takes.
    pub hash_mib: usize,
    /// How many threads search. With more than one, no two runs are alike, and an observer sees the first.
    pub threads: usize,
    /// In a game whose turns are pairs of moves: how many of the best-ranked are paired; none for all.
    pub width: Option<usize>,
    /// How much that width shrinks with each turn below the root.
    pub shrink: usize,
    /// The settings of UCT.
    pub sampling: Sampling,
    /// The settings of the searches that judge whole turns.
    pub trials: Trials,
    pub(crate) params: Params,
    pub(super) switches: u64,
}

impl Options {
    /// The hash size unless another is set.
    pub const DEFAULT_HASH_MIB: usize = 32;

    /// The algorithm as in a textbook: one iteration, moves in generated order, fail-soft.
    pub fn textbook(algorithm: Algorithm) -> Options {
        Options {
            algorithm,
            lines: 1,
            hash_mib: Self::DEFAULT_HASH_MIB,
            threads: 1,
            width: None,
            shrink: 0,
            sampling: Sampling::default(),
            trials: Trials::default(),
            params: Params::USUAL,
            switches: 0,
        }
    }

    /// Principal variation search with the enhancements that suit most games.
    pub fn full() -> Options {
        Self::pvs_with(Switch::is_in_full)
    }

    /// The same without those that can overlook something, so that a result is a proof.
    pub fn thorough() -> Options {
        Self::pvs_with(|switch| switch.is_in_full() && !switch.is_selective())
    }

    /// A search with no forward pruning and no network, for judgements that must stay the same when `full` improves.
    pub(crate) fn classic() -> Options {
        use Switch::*;
        Self::pvs_with(|switch| {
            matches!(switch, Deepening | Table | Quiescence | Ordering | History | Repetition)
        })
    }

    fn pvs_with(is_wanted: impl Fn(Switch) -> bool) -> Options {
        let all = Switch::ALL.iter().copied();
        all.fold(Self::textbook(Algorithm::Pvs), |options, switch| options.set(switch, is_wanted(switch)))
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

    /// Whether it leaves out moves that alpha-beta would search.
    pub(crate) fn is_selective(&self) -> bool {
        Switch::ALL.iter().any(|&switch| switch.is_selective() && self.has(switch))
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
    /// The time that a move is worth on a game clock; see [`Switch::Pacing`].
    pub usual_time: Option<Duration>,
    /// The same on a clock that counts nodes.
    pub usual_nodes: Option<u64>,
}

impl Limits {
    /// A depth limit alone.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth, nodes: None, time: None, usual_time: None, usual_nodes: None }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Limits::depth(MAX_DEPTH)
    }
}
