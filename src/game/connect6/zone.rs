//! Relevance zones (Wu and Lin, 2010): which of the 60,000 defences to a quiet turn need looking at.
//!
//! Let the defender pass, and find a win by threats. Stones can only spoil that win if they get in its way or help
//! to make a threat against it, so all other defences lose to the very same attack.

use super::position::WORDS;
use super::roads::{LIVE, THREAT, bit, ones};
use super::threats::{find_win, find_zone};
use super::{Connect6, Point};
use crate::game::{Game, Side};

#[derive(Clone, Copy, Default)]
pub(super) struct PointSet([u64; WORDS]);

impl PointSet {
    pub fn extend(&mut self, points: impl IntoIterator<Item = Point>) {
        for (word, bit) in points.into_iter().map(|point| bit(point.index())) {
            self.0[word] |= bit;
        }
    }

    fn contains(self, point: Point) -> bool {
        let (word, bit) = bit(point.index());
        self.0[word] & bit != 0
    }

    fn iter(self) -> impl Iterator<Item = Point> {
        ones(self.0).map(Point::at)
    }
}

/// The points at which further stones of the defender's might spoil a win.
#[derive(Clone, Copy, Default)]
pub(super) struct Zone {
    /// Where one stone might.
    pub single: PointSet,
    /// Where two might together.
    double: PointSet,
}

impl Zone {
    /// Takes in the roads on which the defender is one or two stones short of a threat.
    pub fn add_counterplay(&mut self, position: &Connect6, defender: Side) {
        for road in position.roads.with_at_least(defender, LIVE) {
            let is_close = position.roads.stones(road, defender) + 1 >= THREAT;
            if is_close { &mut self.single } else { &mut self.double }.extend(position.gaps(road));
        }
    }
}

/// As [`Evaluator::defences`](crate::game::Evaluator::defences). The side to move must have two stones to place.
pub(super) fn beat_defences(
    position: &Connect6,
    effort: u32,
    is_beaten: &mut dyn FnMut([Point; 2]) -> bool,
) -> bool {
    let Some(zone) = find_zone(&position.passed(), effort).filter(|_| position.winning_road().is_none())
    else {
        return false;
    };
    let mut tried = PointSet::default();
    let partners = zone.double.iter().filter(|&point| !zone.single.contains(point));
    zone.single.iter().chain(partners).all(|first| {
        tried.extend([first]);
        let half = position.play(first);
        let spoilers = find_zone(&half.passed(), effort).map(|zone| zone.single);
        let matters = |&second: &Point| {
            !tried.contains(second)
                && (zone.single.contains(first) || zone.double.contains(second))
                && spoilers.is_none_or(|spoilers| spoilers.contains(second))
        };
        half.empty_points()
            .filter(matters)
            .all(|second| find_win(&half.play(second), effort).is_some() || is_beaten([first, second]))
    })
}
