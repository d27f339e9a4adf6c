//! The enhancements of a search, each of which can be switched on and off by name.

use super::Algorithm;

/// An enhancement, or a course's convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Switch {
    /// Search depth 1, then 2, and so on, each time starting with the best moves so far.
    Deepening,
    /// Remember positions in a hash table; reuse their scores and try their best moves first.
    Table,
    /// Follow captures past the depth limit, so that no position is judged in mid-exchange.
    Quiescence,
    /// Try captures first, and then killer moves.
    Ordering,
    /// Order quiet moves by how often they have caused a cut-off, or failed to.
    History,
    /// Try early the move that last refuted the move just played.
    Counters,
    /// See that repetition, or a long run without a capture, ends the game.
    Repetition,
    /// Move an estimate towards the result of a stalled game as the quiet plies add up.
    Countdown,
    /// Search the best root moves with a narrow window round their last scores.
    Aspiration,
    /// Search late moves less deeply, and again in full only if they beat alpha.
    Reductions,
    /// Give a node up if its side reaches beta even after passing.
    NullMove,
    /// Near the horizon, trust an estimate that is far outside the window.
    Futility,
    /// Give a node up if a shallow search of a capture beats beta by a wide margin.
    ProbCut,
    /// Play out the recaptures on a point, to order captures and to skip those that gain too little.
    Exchanges,
    /// Evaluate with the game's learned model, if it has one.
    Network,
    /// Take results from end-game tables or, in Monte-Carlo search, from an exact solver.
    Endings,
    /// In a game under a time or node limit, keep the hash table or the tree from one move to the next.
    Carry,
    /// On a game clock, think longer while the best move keeps changing, and less when it is plain.
    Pacing,
    /// In a game of threats, never rank out a forced move, and look for wins by continuous threats.
    Threats,
    /// In Monte-Carlo search, credit a move with every playout in which its side made it, however late.
    Rave,
    /// In Monte-Carlo search, favour the moves that the game's model rates highly.
    Priors,
    /// In UCT, try a few moves at first, captures before others, and more as the simulations add up.
    Widening,
    /// Return alpha or beta in place of a score that lies beyond it.
    FailHard,
    /// Cut off only when alpha is above beta, not when the two are equal.
    Strict,
    /// Take the moves in the reverse of their generated order: right to left.
    Reverse,
}

impl Switch {
    /// Every switch.
    #[rustfmt::skip]
    pub const ALL: &[Switch] = {
        use Switch::*;
        &[
            Deepening, Table, Quiescence, Ordering, History, Counters, Repetition, Countdown, Aspiration,
            Reductions, NullMove, Futility, ProbCut, Exchanges, Network, Endings, Carry, Pacing, Threats,
            Rave, Priors, Widening, FailHard, Strict, Reverse,
        ]
    };

    /// Whether it is a way of writing the algorithm down, and no enhancement.
    pub fn is_convention(self) -> bool {
        matches!(self, Switch::FailHard | Switch::Strict | Switch::Reverse)
    }

    /// Whether only Monte-Carlo search has a use for it.
    pub fn is_for_sampling(self) -> bool {
        matches!(self, Switch::Rave | Switch::Priors | Switch::Widening)
    }

    /// Whether an algorithm takes any notice of it.
    pub(crate) fn serves(self, algorithm: Algorithm) -> bool {
        match algorithm {
            Algorithm::Flat => matches!(self, Switch::Priors | Switch::Endings),
            Algorithm::Uct => self.is_for_sampling() || matches!(self, Switch::Carry | Switch::Endings),
            Algorithm::Hybrid => self.is_for_sampling(),
            _ => !algorithm.samples() && !self.is_for_sampling(),
        }
    }

    /// Whether the strongest alpha-beta search has it on. The enhancements left out gain nothing in matches.
    pub fn is_in_full(self) -> bool {
        use Switch::*;
        !self.is_convention()
            && !self.is_for_sampling()
            && !matches!(self, Counters | Countdown | Aspiration | NullMove | ProbCut | Exchanges)
    }

    /// Whether it leaves out moves on a guess, and so can overlook the best one.
    pub fn is_selective(self) -> bool {
        use Switch::*;
        matches!(self, Reductions | NullMove | Futility | ProbCut | Exchanges)
    }

    /// Its key in an engine spec.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Switch::Deepening => ("deepening", "depth 1, then 2, and so on, the best moves first"),
            Switch::Table => ("table", "reuse the scores and best moves of positions seen before"),
            Switch::Quiescence => ("quiescence", "follow captures past the depth limit"),
            Switch::Ordering => ("ordering", "captures first, then killer moves"),
            Switch::History => ("history", "quiet moves in the order of their past cut-offs"),
            Switch::Counters => ("counters", "try early the last refutation of the move just played"),
            Switch::Repetition => ("repetition", "see the endings by repetition and by quiet plies"),
            Switch::Countdown => ("countdown", "lean towards the stalled result as quiet plies add up"),
            Switch::Aspiration => ("aspiration", "start with a narrow window round the last score"),
            Switch::Reductions => ("reductions", "search late moves less deeply at first"),
            Switch::NullMove => ("nullmove", "stop if even a pass reaches β"),
            Switch::Futility => ("futility", "near the horizon, trust a far-off estimate"),
            Switch::ProbCut => ("probcut", "stop if a shallow search beats β by a wide margin"),
            Switch::Exchanges => ("exchanges", "skip captures that gain too little after recaptures"),
            Switch::Network => ("network", "evaluate with the learned network"),
            Switch::Endings => ("endings", "take results from end-game tables or a solver"),
            Switch::Carry => ("carry", "in a timed game, keep the table or tree between moves"),
            Switch::Pacing => ("pacing", "on a clock, think longer while the best move changes"),
            Switch::Threats => ("threats", "keep forced moves; seek wins by continuous threats"),
            Switch::Rave => ("rave", "credit a move with the playouts that made it later"),
            Switch::Priors => ("priors", "favour the moves that the model rates highly"),
            Switch::Widening => ("widening", "try more moves as the simulations add up"),
            Switch::FailHard => ("failhard", "return α or β in place of a score beyond it"),
            Switch::Strict => ("strict", "cut off when α > β, and not when they are equal"),
            Switch::Reverse => ("reverse", "take the moves from right to left"),
        }
    }
}
