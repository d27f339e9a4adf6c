//! The value of a position for the side to move.

use std::fmt;
use std::ops::Neg;

use super::{Outcome, Side};

/// A value for the side to move: an estimate, or a result that search has seen through to the end.
///
/// From the bottom up, the positive range holds estimates, wins by a stalled game, wins by an end-game
/// table, and outright wins. Stalled wins have a band of their own because they depend on the moves that
/// led to a position, so the transposition table must not reuse them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

/// What a decisive [`Score`] promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// Whether the side to move is the winner.
    pub winning: bool,
    /// Plies until the end, as far as search saw it; by a table, until the next capture or the end.
    pub plies: u32,
    /// How the result is known.
    pub ground: Ground,
}

/// How a result is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// The game ends by repetition or for want of progress.
    Stall,
    /// An end-game table says so.
    Table,
    /// The game ends with no move left.
    End,
}

const WIN: i32 = 30_000;
const TABLE_WIN: i32 = 25_000;
const STALLED_WIN: i32 = 20_000;
/// The width of each decisive band: a win loses a point for every ply that it takes.
const BAND: i32 = 500;

impl Score {
    /// An even position, or a draw.
    pub const ZERO: Score = Score(0);
    /// Above every real score.
    pub const INFINITY: Score = Score(32_000);
    /// The largest estimate.
    pub const MOST: Score = Score(19_000);

    /// An estimate, clamped so that it cannot be mistaken for a result.
    #[inline]
    #[doc(alias = "static evaluation")]
    pub fn estimate(points: i32) -> Score {
        Score(points.clamp(-Self::MOST.0, Self::MOST.0))
    }

    /// The value for `side` of a game that ended `ply` plies below the root.
    pub fn of_outcome(outcome: Outcome, side: Side, ply: usize) -> Score {
        Self::signed(outcome, side, WIN - ply as i32)
    }

    /// The same for a game that ended by stalling.
    pub fn of_stall(outcome: Outcome, side: Side, ply: usize) -> Score {
        Self::signed(outcome, side, STALLED_WIN - ply as i32)
    }

    /// The same for a result from an end-game table, whose next capture or end is at `ply`.
    pub fn of_table(outcome: Outcome, side: Side, ply: usize) -> Score {
        Self::signed(outcome, side, TABLE_WIN - ply as i32)
    }

    fn signed(outcome: Outcome, side: Side, points: i32) -> Score {
        match outcome {
            Outcome::Win(winner) if winner == side => Score(points),
            Outcome::Win(_) => Score(-points),
            Outcome::Draw => Score::ZERO,
        }
    }

    /// The score as a number.
    pub const fn points(self) -> i32 {
        self.0
    }

    /// The result that this score stands for, unless it is an estimate or infinite.
    #[inline]
    pub fn proof(self) -> Option<Proof> {
        let size = self.0.abs();
        if self.is_estimate() {
            return None;
        }
        let bands = [(WIN, Ground::End), (TABLE_WIN, Ground::Table), (STALLED_WIN, Ground::Stall)];
        let (top, ground) = bands.into_iter().find(|&(top, _)| (top - BAND..=top).contains(&size))?;
        Some(Proof { winning: self.0 > 0, plies: (top - size) as u32, ground })
    }

    /// Whether it is neither a result nor infinite, so that margins mean something.
    #[inline]
    pub fn is_estimate(self) -> bool {
        self.0.abs() <= Self::MOST.0
    }

    /// An estimate that is so many points higher.
    #[inline]
    #[must_use]
    pub fn plus(self, points: i32) -> Score {
        Score::estimate(self.0 + points)
    }

    /// The score seen by the other side if `flip`, else itself.
    #[inline]
    #[must_use]
    pub fn flipped_if(self, flip: bool) -> Score {
        if flip { -self } else { self }
    }

    pub(crate) const fn from_points(points: i32) -> Score {
        Score(points)
    }

    /// The same result, `plies` plies further away. Estimates are left alone.
    #[inline]
    pub(crate) fn delayed(self, plies: i32) -> Score {
        if self.is_estimate() { self } else { Score(self.0 - self.0.signum() * plies) }
    }
}

impl Neg for Score {
    type Output = Score;

    #[inline]
    fn neg(self) -> Score {
        Score(-self.0)
    }
}

/// `+0.42` in hundreds of points; `+#7` for a win in 7 plies; `-S9` for a loss by a stalled game; `+T5`
/// for a win by an end-game table.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { '-' } else { '+' };
        let size = self.0.abs();
        f.pad(&match self.proof() {
            Some(Proof { ground: Ground::End, plies, .. }) => format!("{sign}#{plies}"),
            Some(Proof { ground: Ground::Table, plies, .. }) => format!("{sign}T{plies}"),
            Some(Proof { ground: Ground::Stall, plies, .. }) => format!("{sign}S{plies}"),
            None if size > WIN => format!("{sign}∞"),
            None if size == 0 => "0.00".to_owned(),
            None => format!("{sign}{}.{:02}", size / 100, size % 100),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_outrank_estimates_and_sooner_is_better() {
        let won = Outcome::Win(Side::First);
        let ladder = [
            Score::of_outcome(won, Side::Second, 2),
            Score::estimate(-7),
            Score::estimate(i32::MAX),
            Score::of_stall(won, Side::First, 9),
            Score::of_table(won, Side::First, 5),
            Score::of_outcome(won, Side::First, 7),
            Score::of_outcome(won, Side::First, 1),
            Score::INFINITY,
        ];
        assert!(ladder.is_sorted_by(|a, b| a < b));
        assert_eq!(
            ladder.map(|score| score.to_string()),
            ["-#2", "-0.07", "+190.00", "+S9", "+T5", "+#7", "+#1", "+∞"]
        );
    }
}
