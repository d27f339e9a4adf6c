//! The engines that a spec can name.

use crate::players::Playable;
use crate::search::{Algorithm, Options, Switch};
use crate::settings::{EngineDefaults, Engines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Minimax,
    AlphaBeta,
    Pvs,
    Full,
    Uct,
    /// Flat Monte-Carlo, and the same with a fuzzy system to choose the move.
    Mc,
    Fml,
    Random,
    /// Another program.
    External,
}

impl Kind {
    pub const ALL: &[Kind] = &[
        Kind::Minimax,
        Kind::AlphaBeta,
        Kind::Pvs,
        Kind::Full,
        Kind::Uct,
        Kind::Mc,
        Kind::Fml,
        Kind::Random,
        Kind::External,
    ];
    /// Those that a key goes round.
    const SEARCHES: &[Kind] =
        &[Kind::Minimax, Kind::AlphaBeta, Kind::Pvs, Kind::Full, Kind::Uct, Kind::Mc, Kind::Fml];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Minimax => "minimax",
            Kind::AlphaBeta => "alphabeta",
            Kind::Pvs => "pvs",
            Kind::Full => "full",
            Kind::Uct => "uct",
            Kind::Mc => "mc",
            Kind::Fml => "fml",
            Kind::Random => "random",
            Kind::External => "external",
        }
    }

    /// Whether a game has it.
    pub fn plays<G: Playable>(self) -> bool {
        !matches!(self, Kind::Mc | Kind::Fml) || G::RATER.is_some()
    }

    pub fn next<G: Playable>(self) -> Kind {
        let mut after = Kind::SEARCHES.iter().skip_while(|&&kind| kind != self).skip(1);
        *after.find(|kind| kind.plays::<G>()).unwrap_or(&Kind::SEARCHES[0])
    }

    /// Whether it judges by playouts.
    pub fn samples<G: Playable>(self) -> bool {
        self.options::<G>().algorithm.samples()
    }

    /// Whether a depth policy has anything to decide for it.
    pub fn takes_depth<G: Playable>(self) -> bool {
        self != Kind::Random && !self.samples::<G>()
    }

    /// Whether its `model` rates moves, and is no depth model.
    pub fn rates_moves<G: Playable>(self) -> bool {
        G::RATER.is_some() && self.samples::<G>()
    }

    pub(super) fn options<G: Playable>(self) -> Options {
        match self {
            Kind::Minimax | Kind::Random => Options::textbook(Algorithm::Minimax),
            Kind::AlphaBeta => Options::textbook(Algorithm::AlphaBeta),
            Kind::Pvs => Options::textbook(Algorithm::Pvs),
            Kind::External if G::full().algorithm.samples() => Options::classic(),
            Kind::Full | Kind::External => G::full(),
            Kind::Uct => Options::textbook(Algorithm::Uct),
            Kind::Mc => Options::textbook(Algorithm::Flat),
            Kind::Fml => Options::textbook(Algorithm::Flat).with(Switch::Priors),
        }
    }

    pub(super) fn defaults(self, engines: &Engines) -> EngineDefaults {
        match self {
            // Where an engine chooses no depth, the screen still shows what the policies would.
            Kind::Minimax | Kind::Random => engines.minimax,
            Kind::AlphaBeta => engines.alphabeta,
            // Another program is unlikely to prune as hard as `full`, so it is not sent such depths.
            Kind::Pvs | Kind::External => engines.pvs,
            Kind::Full | Kind::Uct | Kind::Mc | Kind::Fml => engines.full,
        }
    }
}
