//! The alpha-beta window, and what a score outside it means.

use crate::game::Score;

/// The range of scores that can still change the result at the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The side to move is already sure of this much.
    pub alpha: Score,
    /// The other side can already hold it to this much.
    pub beta: Score,
}

/// What a search has learnt of a position's true score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// It is this score.
    Exact,
    /// It is this score or more: the search was cut off.
    Lower,
    /// It is this score or less: no move reached alpha.
    Upper,
}

impl Bound {
    /// The same bound as the other side sees it.
    pub(crate) fn flipped(self) -> Bound {
        match self {
            Bound::Exact => Bound::Exact,
            Bound::Lower => Bound::Upper,
            Bound::Upper => Bound::Lower,
        }
    }
}

impl Window {
    /// Every score.
    pub const FULL: Window =
        Window { alpha: Score::from_points(-Score::INFINITY.points()), beta: Score::INFINITY };

    /// The null window, which only asks whether a move beats alpha.
    #[inline]
    #[must_use]
    pub(crate) fn scout(self) -> Window {
        Window { alpha: self.alpha, beta: Score::from_points(self.alpha.points() + 1) }
    }

    /// The null window that only asks whether a score reaches `beta`.
    #[inline]
    pub(crate) fn below(beta: Score) -> Window {
        Window { alpha: Score::from_points(beta.points() - 1), beta }
    }

    /// Whether no score fits inside.
    #[inline]
    pub(crate) fn is_null(self) -> bool {
        self.beta.points() - self.alpha.points() <= 1
    }

    /// The window seen by the other side if `flip`, else itself.
    #[inline]
    #[must_use]
    pub fn flipped_if(self, flip: bool) -> Window {
        if flip { Window { alpha: -self.beta, beta: -self.alpha } } else { self }
    }

    /// What a score that was found with this window says of the true one.
    #[inline]
    pub fn bound(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
    }
}
