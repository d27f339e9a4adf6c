//! Vacancy ranking (Zhang, Zhang, Li and Shi): each road of one colour adds a bonus to its empty points,
//! and only the best points are searched.

use arrayvec::ArrayVec;

use super::roads::{LENGTH, Road, THREAT};
use super::{Connect6, Point, RoadCounter};
use crate::game::{Game, Sieve};

/// A point's bonus, then its nearness to the centre, then the point itself: so that the best is the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ranked(i64);

const POINT_BITS: u32 = 9;
const NEARNESS_BITS: u32 = 10;

/// The low bits of each point's [`Ranked`].
static TIE_BREAKS: [i32; Point::COUNT] = {
    let (mut keys, mut index) = ([0; Point::COUNT], 0);
    let side = Point::SIDE as usize;
    while index < Point::COUNT {
        let distance = (index % side).abs_diff(side / 2).pow(2) + (index / side).abs_diff(side / 2).pow(2);
        keys[index] = (((side * side - distance) << POINT_BITS) | index) as i32;
        index += 1;
    }
    keys
};

impl Ranked {
    #[inline(always)]
    fn new(point: Point, bonus: i32) -> Ranked {
        Ranked(i64::from(bonus) << (POINT_BITS + NEARNESS_BITS) | i64::from(TIE_BREAKS[point.index()]))
    }

    #[inline(always)]
    fn point(self) -> Point {
        Point::at((self.0 & ((1 << POINT_BITS) - 1)) as usize)
    }
}

impl RoadCounter {
    /// Every point gets the bonus of an empty board, and then each road with a stone puts that right.
    #[inline(always)]
    fn bonuses(&self, position: &Connect6) -> [i32; Point::COUNT] {
        let (side, empty) = (position.side_to_move(), i32::from(self.empty_bonus));
        let mut bonuses = std::array::from_fn(|index| empty * Road::through(Point::at(index)).len() as i32);
        // By the road's own stones and the enemy's.
        let mut changes = [[-empty; LENGTH + 2]; LENGTH + 2];
        for (stones, (own, enemy)) in (1..).zip(self.bonus.own.into_iter().zip(self.bonus.enemy)) {
            changes[stones][0] += i32::from(own);
            changes[0][stones] += i32::from(enemy);
        }
        for road in position.roads.used() {
            let change = changes[position.roads.stones(road, side)][position.roads.stones(road, !side)];
            road.points().into_iter().for_each(|point| bonuses[point.index()] += change);
        }
        bonuses
    }

    /// Every empty point with its bonus, best first.
    pub(super) fn ranking(&self, position: &Connect6) -> Vec<(Point, i32)> {
        let (bonuses, mut points) = (self.bonuses(position), position.legal_moves());
        points.sort_by_key(|&point| std::cmp::Reverse(Ranked::new(point, bonuses[point.index()])));
        points.into_iter().map(|point| (point, bonuses[point.index()])).collect()
    }

    /// Lists the points to search, and returns how many of them may start a turn.
    #[inline]
    pub(super) fn sift(&self, position: &Connect6, filter: Sieve, list: &mut Vec<Point>) -> usize {
        let enemy = !position.side_to_move();
        if let Some(road) = position.winning_road().filter(|_| filter.keeps_forced) {
            list.extend(position.gaps(road));
            return list.len();
        }
        if filter.keeps_forced {
            for point in position.roads.with_at_least(enemy, THREAT).flat_map(|road| position.gaps(road)) {
                if !list.contains(&point) {
                    list.push(point);
                }
            }
        }
        let blocks = list.len();
        // Every turn that does not lose at once has a block in it, and this one needs all its stones for that.
        if blocks > 1 && position.threats(enemy) >= position.stones_left() {
            return blocks;
        }
        let bonuses = self.bonuses(position);
        let rank = |point: Point| std::cmp::Reverse(Ranked::new(point, bonuses[point.index()]));
        list.sort_unstable_by_key(|&point| rank(point));
        let mut others: ArrayVec<_, { Point::COUNT }> =
            position.empty_points().filter(|point| blocks == 0 || !list.contains(point)).map(rank).collect();
        if let Some(width) = filter.width.filter(|&width| width < others.len()) {
            others.select_nth_unstable(width);
            others.truncate(width);
        }
        others.sort_unstable();
        list.extend(others.into_iter().map(|ranked| ranked.0.point()));
        if blocks > 0 { blocks } else { list.len() }
    }
}
