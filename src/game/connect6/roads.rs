//! The 924 roads, and how many stones of each side lie on them.

use super::Point;
use crate::game::Side;

/// The points of a road, and so the stones that win.
pub const LENGTH: usize = 6;
/// With so many stones on a road of its own, a side wins in one turn. Such a road is a *threat*.
pub const THREAT: usize = LENGTH - 2;
/// With so many it can make a threat in one turn. Such a road is *live*.
pub const LIVE: usize = THREAT - 2;

const SIDE: usize = Point::SIDE as usize;
const STARTS: usize = SIDE - LENGTH + 1;
const COUNT: usize = 2 * SIDE * STARTS + 2 * STARTS * STARTS;
const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const WORDS: usize = COUNT.div_ceil(u64::BITS as usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Road(u16);

struct Map {
    points: [[Point; LENGTH]; COUNT],
    /// For each point, the roads through it and how many they are.
    through: [([Road; DIRECTIONS.len() * LENGTH], usize); Point::COUNT],
}

static MAP: Map = {
    let mut map = Map {
        points: [[Point::CENTRE; LENGTH]; COUNT],
        through: [([Road(0); DIRECTIONS.len() * LENGTH], 0); Point::COUNT],
    };
    let (mut road, mut attempt) = (0, 0);
    while attempt < DIRECTIONS.len() * Point::COUNT {
        let ((right, up), start) = (DIRECTIONS[attempt / Point::COUNT], attempt % Point::COUNT);
        let reach = LENGTH as isize - 1;
        let (last_column, last_row) =
            ((start % SIDE) as isize + reach * right, (start / SIDE) as isize + reach * up);
        if last_column < SIDE as isize && 0 <= last_row && last_row < SIDE as isize {
            let mut step = 0;
            while step < LENGTH {
                let index = (start as isize + step as isize * (right + up * SIDE as isize)) as usize;
                let (roads, count) = &mut map.through[index];
                (map.points[road][step], roads[*count]) = (Point::at(index), Road(road as u16));
                (*count, step) = (*count + 1, step + 1);
            }
            road += 1;
        }
        attempt += 1;
    }
    assert!(road == COUNT);
    map
};

impl Road {
    #[inline(always)]
    pub fn points(self) -> [Point; LENGTH] {
        MAP.points[usize::from(self.0)]
    }

    #[inline(always)]
    pub fn through(point: Point) -> &'static [Road] {
        let (roads, count) = &MAP.through[point.index()];
        &roads[..*count]
    }
}

/// The indices of the bits that are set.
#[inline(always)]
pub fn ones<const WORDS: usize>(mut words: [u64; WORDS]) -> impl Iterator<Item = usize> {
    let mut word = 0;
    std::iter::from_fn(move || {
        while *words.get(word)? == 0 {
            word += 1;
        }
        let bit = words[word].trailing_zeros() as usize;
        words[word] &= words[word] - 1;
        Some(word * u64::BITS as usize + bit)
    })
}

#[inline(always)]
pub fn bit(index: usize) -> (usize, u64) {
    (index / u64::BITS as usize, 1 << (index % u64::BITS as usize))
}

/// Kept up to date stone by stone, so that nothing need look along the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roads {
    /// Black's stones in the low four bits, and White's in the high.
    stones: [u8; COUNT],
    /// By side: how many roads hold so many of its stones and none of the other's.
    tally: [[i16; LENGTH + 1]; 2],
    /// By side: its live roads, threats included.
    live: [[u64; WORDS]; 2],
    /// The roads with any stone.
    used: [u64; WORDS],
}

const BITS_PER_SIDE: usize = 4;

impl Roads {
    pub const EMPTY: Roads =
        Roads { stones: [0; COUNT], tally: [[0; LENGTH + 1]; 2], live: [[0; WORDS]; 2], used: [0; WORDS] };

    #[inline(always)]
    pub fn stones(&self, road: Road, side: Side) -> usize {
        usize::from(self.stones[usize::from(road.0)]) >> (BITS_PER_SIDE * side.index())
            & ((1 << BITS_PER_SIDE) - 1)
    }

    #[inline(always)]
    pub fn add(&mut self, side: Side, point: Point) {
        let (us, them) = (side.index(), (!side).index());
        for &road in Road::through(point) {
            let (own, other, (word, bit)) =
                (self.stones(road, side), self.stones(road, !side), bit(road.0.into()));
            self.stones[usize::from(road.0)] += 1 << (BITS_PER_SIDE * us);
            self.used[word] |= bit;
            if other == 0 {
                self.tally[us][own] -= i16::from(own > 0);
                self.tally[us][own + 1] += 1;
                self.live[us][word] |= if own + 1 >= LIVE { bit } else { 0 };
            } else if own == 0 {
                self.tally[them][other] -= 1;
                self.live[them][word] &= !bit;
            }
        }
    }

    /// By the number of stones, from 0; that first entry is always 0.
    #[inline(always)]
    pub fn tally(&self, side: Side) -> &[i16; LENGTH + 1] {
        &self.tally[side.index()]
    }

    /// How many of a side's roads have at least so many stones.
    #[inline(always)]
    pub fn count_from(&self, side: Side, stones: usize) -> i16 {
        self.tally(side)[stones..].iter().sum()
    }

    /// A side's roads with at least so many stones, which must be [`LIVE`] or more.
    #[inline(always)]
    pub fn with_at_least(&self, side: Side, stones: usize) -> impl Iterator<Item = Road> {
        let live = ones(self.live[side.index()]).map(|index| Road(index as u16));
        live.filter(move |&road| self.stones(road, side) >= stones)
            .take(self.count_from(side, stones) as usize)
    }

    #[inline(always)]
    pub fn used(&self) -> impl Iterator<Item = Road> {
        ones(self.used).map(|index| Road(index as u16))
    }
}
