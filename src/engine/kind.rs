//! The engines that a spec can name.

use crate::players::Playable;
use crate::search::{Algorithm, Options};
use crate::settings::{EngineDefaults, Engines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Minimax,
    AlphaBeta,
    Pvs,
    Full,
    Uct,
    Random,
    /// Another program.
    External,
}

impl Kind {
    pub const ALL: &[Kind] =
        &[Kind::Minimax, Kind::AlphaBeta, Kind::Pvs, Kind::Full, Kind::Uct, Kind::Random, Kind::External];
    /// Those that a key goes round.
    const SEARCHES: &[Kind] = &[Kind::Minimax, Kind::AlphaBeta, Kind::Pvs, Kind::Full, Kind::Uct];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Minimax => "minimax",
            Kind::AlphaBeta => "alphabeta",
            Kind::Pvs => "pvs",
            Kind::Full => "full",
            Kind::Uct => "uct",
            Kind::Random => "random",
            Kind::External => "external",
        }
    }

    pub fn next(self) -> Kind {
        let after = Kind::SEARCHES.iter().skip_while(|&&kind| kind != self).nth(1);
        *after.unwrap_or(&Kind::SEARCHES[0])
    }

    /// Whether a depth policy has anything to decide for it.
    pub fn takes_depth(self) -> bool {
        !matches!(self, Kind::Uct | Kind::Random)
    }

    pub(super) fn options<G: Playable>(self) -> Options {
        match self {
            Kind::Minimax | Kind::Random => Options::textbook(Algorithm::Minimax),
            Kind::AlphaBeta => Options::textbook(Algorithm::AlphaBeta),
            Kind::Pvs => Options::textbook(Algorithm::Pvs),
            Kind::Full | Kind::External => G::full(),
            Kind::Uct => Options::textbook(Algorithm::Uct),
        }
    }

    pub(super) fn defaults(self, engines: &Engines) -> EngineDefaults {
        match self {
            // Where an engine chooses no depth, the screen still shows what the policies would.
            Kind::Minimax | Kind::Random => engines.minimax,
            Kind::AlphaBeta => engines.alphabeta,
            // Another program is unlikely to prune as hard as `full`, so it is not sent such depths.
            Kind::Pvs | Kind::External => engines.pvs,
            Kind::Full | Kind::Uct => engines.full,
        }
    }
}
