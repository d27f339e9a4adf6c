//! The engines that a spec can name.

use crate::any::{AnyGame, Position};
use crate::search::{Algorithm, Method, Options, Switch};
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
    /// For long turns: UCT with progressive widening, and the searches of whole turns.
    UctPw,
    Dlmc,
    Attack,
    Hybrid,
    /// For trees that are written out: with chance nodes, and with several players.
    Expectimax,
    MaxN,
    Random,
    /// Another program.
    External,
}

#[derive(Debug, thiserror::Error)]
#[error("{} cannot search this tree, which has {has}; {} can", .kind.name(), .instead.name())]
pub struct Misfit {
    kind: Kind,
    has: &'static str,
    pub instead: Kind,
}

impl Kind {
    #[rustfmt::skip]
    pub const ALL: &[Kind] = {
        use Kind::*;
        &[Minimax, AlphaBeta, Pvs, Full, Uct, Mc, Fml, UctPw, Dlmc, Attack, Hybrid, Expectimax, MaxN, Random, External]
    };

    pub fn name(self) -> &'static str {
        match self {
            Kind::Minimax => "minimax",
            Kind::AlphaBeta => "alphabeta",
            Kind::Pvs => "pvs",
            Kind::Full => "full",
            Kind::Uct => "uct",
            Kind::Mc => "mc",
            Kind::Fml => "fml",
            Kind::UctPw => "uct-pw",
            Kind::Dlmc => "dlmc",
            Kind::Attack => "attack",
            Kind::Hybrid => "hybrid",
            Kind::Expectimax => "expectimax",
            Kind::MaxN => "maxn",
            Kind::Random => "random",
            Kind::External => "external",
        }
    }

    /// Whether a game has it.
    pub fn plays(self, game: AnyGame) -> bool {
        match self {
            Kind::Mc | Kind::Fml => game.move_model.is_some(),
            Kind::UctPw | Kind::Dlmc | Kind::Attack | Kind::Hybrid => game.long_turns,
            Kind::Expectimax | Kind::MaxN => game.is_written_out(),
            _ => true,
        }
    }

    pub fn method(self) -> Method {
        match self {
            Kind::Minimax => Method::Minimax,
            Kind::AlphaBeta => Method::AlphaBeta,
            Kind::Expectimax => Method::Expectimax,
            Kind::MaxN => Method::MaxN,
            Kind::Uct => Method::Uct,
            _ => Method::Other,
        }
    }

    pub fn of(method: Method) -> Kind {
        Kind::ALL.iter().copied().find(|kind| kind.method() == method).unwrap_or(Kind::AlphaBeta)
    }

    /// Says why, if it cannot search a position.
    pub fn check(self, position: &Position) -> Result<(), Misfit> {
        match position.extent().filter(|extent| !extent.methods.contains(&self.method())) {
            Some(extent) => Err(Misfit { kind: self, has: extent.has, instead: Kind::of(extent.methods[0]) }),
            None => Ok(()),
        }
    }

    /// The next search that a key goes round to.
    pub fn next(self, position: &Position) -> Kind {
        let searches = Kind::ALL.iter().copied().take_while(|&kind| kind != Kind::Random);
        let later = searches.clone().skip_while(|&kind| kind != self).skip(1);
        later
            .chain(searches)
            .find(|kind| kind.plays(position.game()) && kind.check(position).is_ok())
            .unwrap_or(self)
    }

    /// Whether it judges by playouts.
    pub fn samples(self, game: AnyGame) -> bool {
        self.options(game).algorithm.samples()
    }

    /// Whether a depth policy has anything to decide for it.
    pub fn takes_depth(self, game: AnyGame) -> bool {
        self != Kind::Random && (!self.samples(game) || self.options(game).algorithm.has_horizon())
    }

    /// Whether its `model` rates moves, and is no depth model.
    pub fn rates_moves(self, game: AnyGame) -> bool {
        game.move_model.is_some() && self.samples(game)
    }

    pub(super) fn options(self, game: AnyGame) -> Options {
        let mut options = self.search(game);
        options.params = game.full.params;
        options
    }

    fn search(self, game: AnyGame) -> Options {
        match self {
            Kind::Minimax | Kind::Expectimax | Kind::MaxN | Kind::Random => {
                Options::textbook(Algorithm::Minimax)
            }
            Kind::AlphaBeta => Options::textbook(Algorithm::AlphaBeta),
            Kind::Pvs => Options::textbook(Algorithm::Pvs),
            Kind::External if game.full.algorithm.samples() => Options::classic(),
            Kind::Full | Kind::External => game.full,
            Kind::Uct => Options::textbook(Algorithm::Uct),
            Kind::Mc => Options::textbook(Algorithm::Flat),
            Kind::Fml => Options::textbook(Algorithm::Flat).with(Switch::Priors),
            Kind::UctPw => Options::textbook(Algorithm::Uct).with(Switch::Widening),
            Kind::Dlmc => Options::textbook(Algorithm::Dlmc),
            Kind::Attack => Options::textbook(Algorithm::Attack),
            Kind::Hybrid => Options::textbook(Algorithm::Hybrid).with(Switch::Widening),
        }
    }

    pub(super) fn defaults(self, engines: &Engines) -> EngineDefaults {
        match self {
            // Where an engine chooses no depth, the screen still shows what the policies would.
            Kind::Minimax | Kind::Random => engines.minimax,
            Kind::AlphaBeta => engines.alphabeta,
            Kind::Pvs => engines.pvs,
            // Another program is unlikely to prune as hard as `full`, so it is not sent such depths.
            Kind::External => engines.external.unwrap_or(engines.pvs),
            _ => engines.full,
        }
    }
}
