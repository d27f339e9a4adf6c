//! The position: where the stones lie, and how one more changes that.

use super::roads::{LENGTH, Road, Roads, THREAT, bit, ones};
use super::{BLACK, Point, PositionError};
use crate::game::hashing::random;
use crate::game::{Captures, Game, Outcome, Side};

pub(super) const WORDS: usize = Point::COUNT.div_ceil(u64::BITS as usize);

/// A valid Connect6 position. The default is the empty board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connect6 {
    pub(super) stones: [[u64; WORDS]; 2],
    pub(super) roads: Roads,
    side_to_move: Side,
    stones_left: u8,
    placed: u16,
    /// Of the stones alone.
    key: u64,
}

impl Default for Connect6 {
    fn default() -> Self {
        Connect6 {
            stones: [[0; WORDS]; 2],
            roads: Roads::EMPTY,
            side_to_move: BLACK,
            stones_left: 1,
            placed: 0,
            key: 0,
        }
    }
}

impl Connect6 {
    /// Any stones at all, as in a composed problem, with 1 or 2 left in this turn.
    pub fn new(
        stones: impl IntoIterator<Item = (Point, Side)>,
        side_to_move: Side,
        stones_left: u8,
    ) -> Result<Self, PositionError> {
        if !(1..=2).contains(&stones_left) {
            return Err(PositionError::BadStonesLeft);
        }
        let mut position = Connect6 { side_to_move, stones_left, ..Connect6::default() };
        for (point, side) in stones {
            if position.side_at(point).is_some() {
                return Err(PositionError::SharedPoint(point));
            }
            position.place(side, point);
        }
        if Side::BOTH.into_iter().all(|side| position.has_six(side)) {
            Err(PositionError::TwoWinners)
        } else {
            Ok(position)
        }
    }

    /// The same, with as many stones left as in a real game, where a turn starts on an odd number.
    pub fn at_usual_turn(stones: Vec<(Point, Side)>, side_to_move: Side) -> Result<Self, PositionError> {
        let stones_left = 1 + (stones.len() % 2) as u8;
        Connect6::new(stones, side_to_move, stones_left)
    }

    /// The only way that stones are added, so that the roads and the key cannot drift from them.
    #[inline(always)]
    fn place(&mut self, side: Side, point: Point) {
        let (word, bit) = bit(point.index());
        self.stones[side.index()][word] |= bit;
        self.roads.add(side, point);
        self.key ^= random((2 * point.index() + side.index()) as u64);
        self.placed += 1;
    }

    /// [`Game::play`], without the copy.
    #[inline(always)]
    pub(super) fn advance(&mut self, point: Point) {
        self.place(self.side_to_move, point);
        (self.side_to_move, self.stones_left) =
            if self.stones_left == 1 { (!self.side_to_move, 2) } else { (self.side_to_move, 1) };
    }

    /// As if the side to move gave up the rest of its turn.
    pub(crate) fn passed(&self) -> Connect6 {
        Connect6 { side_to_move: !self.side_to_move, stones_left: 2, ..self.clone() }
    }

    /// Whose stone lies on a point.
    #[inline(always)]
    pub fn side_at(&self, point: Point) -> Option<Side> {
        let (word, bit) = bit(point.index());
        Side::BOTH.into_iter().find(|side| self.stones[side.index()][word] & bit != 0)
    }

    /// Every stone.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        Point::all().filter_map(|point| Some((point, self.side_at(point)?)))
    }

    /// How many stones are on the board.
    pub fn placed(&self) -> usize {
        self.placed.into()
    }

    /// How many stones the side to move has yet to place in this turn.
    pub fn stones_left(&self) -> u8 {
        self.stones_left
    }

    #[inline(always)]
    pub(super) fn empty_points(&self) -> impl Iterator<Item = Point> + use<> {
        let [black, white] = self.stones;
        let empty: [u64; WORDS] = std::array::from_fn(|word| !(black[word] | white[word]));
        ones(empty).take_while(|&index| index < Point::COUNT).map(Point::at)
    }

    #[inline(always)]
    pub(super) fn gaps(&self, road: Road) -> impl Iterator<Item = Point> {
        road.points().into_iter().filter(|point| {
            let (word, bit) = bit(point.index());
            (self.stones[0][word] | self.stones[1][word]) & bit == 0
        })
    }

    #[inline(always)]
    pub(super) fn has_six(&self, side: Side) -> bool {
        self.roads.tally(side)[LENGTH] > 0
    }

    /// The road on which the side to move can finish six in this turn, with the fewest stones.
    #[inline(always)]
    pub(super) fn winning_road(&self) -> Option<Road> {
        let roads = self.roads.with_at_least(self.side_to_move, LENGTH - usize::from(self.stones_left));
        roads.max_by_key(|&road| self.roads.stones(road, self.side_to_move))
    }

    /// The empty points of the roads on which a side could finish six in one turn, in order.
    pub fn threatened_points(&self, side: Side) -> Vec<Point> {
        let mut points: Vec<_> =
            self.roads.with_at_least(side, THREAT).flat_map(|road| self.gaps(road)).collect();
        points.sort_unstable();
        points.dedup();
        points
    }

    /// The stones of the six, or more, that have won.
    pub fn winning_stones(&self) -> Vec<Point> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.roads.with_at_least(side, LENGTH))
            .flat_map(Road::points)
            .collect()
    }

    /// How many roads hold at least so many of a side's stones, from 1 to 6, and none of the other's.
    pub fn roads_with(&self, side: Side, stones: usize) -> usize {
        self.roads.count_from(side, stones.min(LENGTH)) as usize
    }

    /// The stones that the other side needs to block all of a side's threats. 3 stands for more than it has.
    #[inline]
    pub fn threats(&self, side: Side) -> u8 {
        let unblocked = |blocks: &[Point]| {
            self.roads
                .with_at_least(side, THREAT)
                .find(|road| !blocks.iter().any(|block| road.points().contains(block)))
        };
        let Some(first) = unblocked(&[]) else { return 0 };
        let needed = |block: Point| match unblocked(&[block]) {
            None => 1,
            Some(next) if self.gaps(next).any(|other| unblocked(&[block, other]).is_none()) => 2,
            Some(_) => 3,
        };
        self.gaps(first).map(needed).min().unwrap_or(3)
    }
}

impl Game for Connect6 {
    type Move = Point;

    const NAME: &'static str = "connect6";
    const SIDES: [&'static str; 2] = ["Black", "White"];
    const MOST_MOVES: usize = Point::COUNT;
    const MOVE_IDS: usize = Point::COUNT;
    const HAS_NETWORK: bool = true;
    const PAIRS: bool = true;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    #[inline(always)]
    fn is_mid_turn(&self) -> bool {
        self.stones_left == 1 && self.placed > 0
    }

    fn visit_moves(&self, visit: impl FnMut(Point)) {
        if self.outcome().is_none() {
            self.empty_points().for_each(visit);
        }
    }

    fn count_moves(&self) -> usize {
        if self.outcome().is_some() { 0 } else { Point::COUNT - self.placed() }
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.advance(point);
        next
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let winner = Side::BOTH.into_iter().find(|&side| self.has_six(side));
        winner.map(Outcome::Win).or((self.placed() == Point::COUNT).then_some(Outcome::Draw))
    }

    fn why_over(outcome: Outcome) -> &'static str {
        if outcome == Outcome::Draw { "the board is full" } else { "six stones are in line" }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.key
            ^ random((2 * (Point::COUNT + usize::from(self.stones_left)) + self.side_to_move.index()) as u64)
    }

    #[inline(always)]
    fn move_id(point: Point) -> u16 {
        point.index() as u16
    }

    #[inline(always)]
    fn move_with_id(&self, id: u16) -> Option<Point> {
        Some(Point::at(id.into())).filter(|&point| {
            point.index() < Point::COUNT && self.outcome().is_none() && self.side_at(point).is_none()
        })
    }
}

impl Captures for Connect6 {
    fn random_move(&self, _: bool, mut below: impl FnMut(u32) -> u32) -> Point {
        self.empty_points().nth(below(self.count_moves() as u32) as usize).unwrap_or(Point::CENTRE)
    }
}
