//! The two sides, and who won.

use std::ops::Not;

use super::Game;

/// One of the two players. Each game names them in [`Game::SIDES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that moves first by default.
    First,
    /// The other side.
    Second,
}

impl Side {
    /// Both sides, in index order.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// 0 or 1, for arrays.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// What game `G` calls this side.
    pub fn name<G: Game>(self) -> &'static str {
        G::SIDES[self.index()]
    }
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Side),
    /// Neither side won.
    Draw,
}

impl Outcome {
    /// "White wins", or "Draw".
    pub fn describe<G: Game>(self) -> String {
        self.text(G::SIDES)
    }

    pub(crate) fn text(self, sides: [&str; 2]) -> String {
        match self {
            Outcome::Win(side) => format!("{} wins", sides[side.index()]),
            Outcome::Draw => "Draw".to_owned(),
        }
    }
}
