//! Saying values as a textbook does, with MAX and MIN, or as the code does, in negamax.

use super::Tracker;
use super::frame::Value;
use super::terms::{Name, Terms};
use crate::game::{Legend, Score, Side};
use crate::search::{Account, Algorithm, Bound, Options, Remark, Switch, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Every value is for one side, which maximises; the other minimises.
    MaxMin,
    /// Every value is for the side to move at its node.
    Negamax,
}

/// How to speak of a search. Each method takes the side to move at the node concerned.
#[derive(Clone, Copy, Debug)]
pub struct Voice<'a> {
    pub terms: Terms,
    pub reading: Reading,
    pub maximiser: Side,
    pub options: Options,
    pub legend: Option<&'a Legend>,
    /// A search that was worked out has its own words.
    pub account: Option<&'a Account>,
}

impl<'a> Voice<'a> {
    /// What a worked search says of a tracker's latest step.
    pub fn remark(&self, tracker: &Tracker) -> Option<&'a Remark> {
        self.account?.remarks.get((tracker.index as usize).checked_sub(1)?)
    }

    pub fn score_text(&self, score: Score) -> String {
        self.legend.map_or_else(|| self.terms.score_text(score), |legend| legend.text(score))
    }

    /// Whether a score is +∞ or -∞, if it is either.
    pub fn infinite_end(&self, score: Score) -> Option<bool> {
        match self.legend {
            Some(legend) => {
                legend.number(score).filter(|number| number.is_infinite()).map(|number| number > 0.0)
            }
            None => self.terms.is_infinite(score).then_some(score > Score::ZERO),
        }
    }

    /// The characters that most of its values take.
    pub fn value_width(&self) -> usize {
        self.legend
            .map_or_else(|| self.score_text(Score::estimate(-1)).len().max("+#3".len()), Legend::widest)
    }

    pub fn has_quiz(&self) -> bool {
        !self.samples() || self.account.is_some()
    }

    /// Whether the node minimises, so that the search's own scores must be negated.
    pub fn minimises(&self, side: Side) -> bool {
        self.reading == Reading::MaxMin && side != self.maximiser
    }

    /// Whether the search is Monte-Carlo.
    pub fn samples(&self) -> bool {
        self.options.algorithm.samples()
    }

    /// Whether its figures are win rates, and not values.
    pub fn has_win_rates(&self) -> bool {
        self.samples() && !self.options.algorithm.judges_turns()
    }

    /// Why a search that samples has chosen its move.
    pub fn ground(&self) -> &'static str {
        match self.options.algorithm {
            Algorithm::Hybrid => "the start of the turn that did better in the playouts",
            algorithm if algorithm.judges_turns() => "the start of the turn that is worth most",
            Algorithm::Flat if self.options.has(Switch::Priors) => "which the fuzzy model rates highest",
            Algorithm::Flat => "the move that won most often",
            _ => "the move tried most",
        }
    }

    /// What UCT's selection takes the most of.
    pub fn formula(&self) -> &'static str {
        match (self.options.has(Switch::Rave), self.options.has(Switch::Priors)) {
            (true, true) => "blend(w/n, RAVE) + prior/√n",
            (true, false) => "blend(w/n, RAVE)",
            (false, true) => "w/n + (c·√(2 ln N) + prior)/√n",
            (false, false) => "w/n + c·√(2 ln N / n)",
        }
    }

    /// Whether alpha and beta mean anything.
    pub fn has_window(&self) -> bool {
        self.options.algorithm != Algorithm::Minimax && !self.samples()
    }

    pub fn side(&self, side: Side) -> Name {
        self.terms.side(side)
    }

    /// Whose values are shown, in words.
    pub fn whose(&self) -> String {
        match self.reading {
            _ if let Some(account) = self.account => account.whose.to_owned(),
            Reading::MaxMin => self.side(self.maximiser).to_string(),
            Reading::Negamax => "the side to move".to_owned(),
        }
    }

    /// The side that the node's values are for.
    pub fn owner(&self, side: Side) -> Name {
        self.side(if self.minimises(side) { !side } else { side })
    }

    pub fn score(&self, side: Side, score: Score) -> String {
        self.score_text(score.flipped_if(self.minimises(side)))
    }

    pub fn window(&self, side: Side, window: Window) -> Window {
        window.flipped_if(self.minimises(side))
    }

    /// Such as `α = 3 and β = +∞`.
    pub fn bounds(&self, side: Side, window: Window) -> String {
        let Window { alpha, beta } = self.window(side, window);
        format!("α = {} and β = {}", self.score_text(alpha), self.score_text(beta))
    }

    /// The bound that the side to move improves, then the one that limits it.
    pub fn letters(&self, side: Side) -> (char, char) {
        if self.minimises(side) { ('β', 'α') } else { ('α', 'β') }
    }

    /// Such as `3`, `≥3` or `≤3`.
    pub fn value(&self, side: Side, value: Value) -> String {
        let sign = match (value.bound, self.minimises(side)) {
            (Bound::Exact, _) => "",
            (Bound::Lower, false) | (Bound::Upper, true) => "≥",
            (Bound::Upper, false) | (Bound::Lower, true) => "≤",
        };
        format!("{sign}{}", self.score(side, value.score))
    }

    /// A child's value as its parent sees it.
    pub fn child_value(&self, parent: Side, child: Side, value: Value) -> String {
        self.value(parent, if parent == child { value } else { value.flipped() })
    }
}
