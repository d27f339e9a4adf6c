//! The board, and its rules.
//!
//! All legality follows from one set, that of the stones whose group has a single liberty. A move can change it
//! only for the groups that it touches.

use super::{BLACK, Point, Points, PositionError, Size};
use crate::game::hashing::random;
use crate::game::{Captures, Game, Outcome, Side};

const BLIND_STEPS: usize = 2;

/// A position of NoGo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoGo {
    /// The stones of the side to move, and the other side's.
    own: Points,
    enemy: Points,
    empty: Points,
    /// The stones of both sides that are in atari.
    atari: Points,
    side: Side,
    size: Size,
}

impl Default for NoGo {
    fn default() -> NoGo {
        NoGo::empty_board(Size::default())
    }
}

/// The group of `stones` that `seed` belongs to, or as much of it as shows two liberties; and whether it has them.
#[inline(always)]
fn explore(seed: Points, stones: Points, empty: Points) -> (Points, bool) {
    // Most groups are whole after a few steps, which cost less than a mispredicted branch.
    let mut group = (0..BLIND_STEPS).fold(seed, |group, _| group | group.around() & stones);
    loop {
        let around = group.around();
        let (grown, is_safe) = (group | around & stones, (around & empty).has_several());
        if (grown - group).unless(is_safe).is_empty() {
            return (group, is_safe);
        }
        group = grown;
    }
}

/// The stones that are joined to any of `seeds`.
#[inline(always)]
pub(super) fn flood(seeds: Points, stones: Points) -> Points {
    explore(seeds, stones, Points::default()).0
}

impl NoGo {
    /// With Black to move.
    pub fn empty_board(size: Size) -> NoGo {
        let none = Points::default();
        NoGo { own: none, enemy: none, empty: size.points(), atari: none, side: BLACK, size }
    }

    /// A position with any stones, as long as each group has a liberty.
    pub fn new(
        size: Size,
        stones: impl IntoIterator<Item = (Point, Side)>,
        side: Side,
    ) -> Result<NoGo, PositionError> {
        let mut position = NoGo { side, ..NoGo::empty_board(size) };
        for (point, owner) in stones {
            if !position.empty.contains(point) {
                return Err(PositionError::NoRoom);
            }
            let set = if owner == side { &mut position.own } else { &mut position.enemy };
            (*set, position.empty) = (*set | point.into(), position.empty - point.into());
        }
        for stones in [position.own, position.enemy] {
            for point in stones.iter() {
                match position.liberties(point, stones).len() {
                    0 => return Err(PositionError::NoLiberty(position.name(point))),
                    1 => position.atari = position.atari | point.into(),
                    _ => {}
                }
            }
        }
        Ok(position)
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A side's stones.
    #[inline(always)]
    pub fn stones(&self, side: Side) -> Points {
        if side == self.side { self.own } else { self.enemy }
    }

    /// Every stone with its side.
    pub fn all_stones(&self) -> impl Iterator<Item = (Point, Side)> {
        Side::BOTH.into_iter().flat_map(|side| self.stones(side).iter().map(move |point| (point, side)))
    }

    /// The points with no stone.
    #[inline(always)]
    pub fn empty(&self) -> Points {
        self.empty
    }

    /// The stones of both sides whose group has one liberty.
    #[inline(always)]
    pub(super) fn in_atari(&self) -> Points {
        self.atari
    }

    /// How many stones there are.
    pub fn placed(&self) -> u32 {
        (self.own | self.enemy).len()
    }

    /// Whose stone is on a point.
    pub fn side_at(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side).contains(point))
    }

    /// The points that a side could play if it were its turn.
    #[inline(always)]
    pub fn playable(&self, side: Side) -> Points {
        (self.empty & (self.empty | (self.stones(side) - self.atari)).around()) - self.capturing(side)
    }

    /// Where a side's stone would take the last liberty of the other's.
    #[inline(always)]
    pub(super) fn capturing(&self, side: Side) -> Points {
        (self.stones(!side) & self.atari).around()
    }

    /// The liberties of the group of `stones` that is on a point.
    #[inline(always)]
    pub(super) fn liberties(&self, point: Point, stones: Points) -> Points {
        flood(point.into(), stones).around() & self.empty
    }

    /// The same board with a side to move.
    #[must_use]
    pub fn with_turn(&self, side: Side) -> NoGo {
        NoGo { own: self.stones(side), enemy: self.stones(!side), side, ..*self }
    }
}

impl Game for NoGo {
    type Move = Point;

    const NAME: &'static str = "nogo";
    const SIDES: [&'static str; 2] = ["Black", "White"];
    const MOST_MOVES: usize = 81;
    const MOVE_IDS: usize = Point::INDICES;
    const COMPACT: bool = true;
    const DECISIVE: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn visit_moves(&self, visit: impl FnMut(Point)) {
        self.playable(self.side).iter().for_each(visit);
    }

    #[inline(always)]
    fn play(&self, point: Point) -> NoGo {
        let stone = Points::from(point);
        let (own, empty, around) = (self.own | stone, self.empty - stone, stone.around());
        let (group, is_safe) = explore(stone, own, empty);
        let mut atari = self.atari | group.unless(is_safe);
        if around.unless(!is_safe).meets(atari) {
            atari = atari - flood(stone, own);
        }
        // A stone with two liberties of its own is safe, whatever its group.
        let mut touched = (around & self.enemy) - empty.twice_around();
        while !touched.is_empty() {
            let (group, is_safe) = explore(touched.any(), self.enemy, empty);
            (touched, atari) = (touched - group, atari | group.unless(is_safe));
        }
        NoGo { own: self.enemy, enemy: own, empty, atari, side: !self.side, size: self.size }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.playable(self.side).is_empty().then_some(Outcome::Win(!self.side))
    }

    fn why_over(_: Outcome) -> &'static str {
        "the other side has no legal move"
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        // The empty points tell the size.
        let [own, enemy, empty] = [self.own, self.enemy, self.empty].map(|set| {
            let [even, odd] = set.words();
            random(random(even) ^ odd)
        });
        own ^ enemy.rotate_left(u64::BITS / 3)
            ^ empty.rotate_right(u64::BITS / 3)
            ^ random(self.side.index() as u64)
    }

    #[inline(always)]
    fn move_id(point: Point) -> u16 {
        point.index().into()
    }

    #[inline(always)]
    fn count_moves(&self) -> usize {
        self.playable(self.side).len() as usize
    }
}

impl Captures for NoGo {
    /// A guided playout takes the points that both sides can play first, since its own ones will keep.
    #[inline(always)]
    fn random_move(&self, guided: bool, mut below: impl FnMut(u32) -> u32) -> Point {
        let legal = self.playable(self.side);
        let contested = if guided { legal & self.playable(!self.side) } else { legal };
        let choices = if contested.is_empty() { legal } else { contested };
        choices.select(below(choices.len()))
    }
}
