//! Judging a position by its roads.

use serde::Deserialize;

use super::roads::{LENGTH, THREAT};
use super::{Connect6, Point, threats, zone};
use crate::game::{Evaluator, Game, Score, Side, Sieve, Term};

/// The estimate of a side that cannot be kept from six. Only search makes a result of that.
const AS_GOOD_AS_WON: i32 = 10_000;
const ROAD_NAMES: [&str; LENGTH - 1] = ["roads of 1", "roads of 2", "roads of 3", "roads of 4", "roads of 5"];

/// Points for a road of one colour, by its stones from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// If they are the side to move's.
    pub own: [i16; LENGTH - 1],
    /// If they are the other side's.
    pub enemy: [i16; LENGTH - 1],
}

/// The evaluation, the vacancy ranking and the threat search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RoadCounter {
    /// What a road is worth.
    pub roads: Weights,
    /// What each stone that the side to move has yet to place is worth. Without it, scores swing from one depth to the next.
    pub tempo: i16,
    /// What a road adds to the rank of each of its empty points.
    pub bonus: Weights,
    /// What a road with no stone adds.
    pub empty_bonus: i16,
}

impl Default for RoadCounter {
    fn default() -> Self {
        RoadCounter {
            roads: Weights { own: [3, 24, 32, 120, 120], enemy: [6, 19, 48, 170, 170] },
            tempo: 240,
            bonus: Weights { own: [8, 40, 23, 3000, 3000], enemy: [3, 21, 55, 1500, 1500] },
            empty_bonus: 3,
        }
    }
}

impl RoadCounter {
    #[inline(always)]
    fn tempo(&self, position: &Connect6) -> i32 {
        i32::from(self.tempo) * i32::from(position.stones_left())
    }

    /// For each length of road, the points of the side to move and of the other.
    #[inline(always)]
    fn points(&self, position: &Connect6) -> impl Iterator<Item = (i32, i32)> {
        let [own, enemy] =
            [position.side_to_move(), !position.side_to_move()].map(|side| position.roads.tally(side));
        let worth = |weights: [i16; LENGTH - 1], tally: &[i16], stones: usize| {
            i32::from(weights[stones - 1]) * i32::from(tally[stones])
        };
        (1..LENGTH)
            .map(move |stones| (worth(self.roads.own, own, stones), worth(self.roads.enemy, enemy, stones)))
    }
}

/// The side that will have six within two turns whatever is done.
#[inline(always)]
pub(crate) fn certain_winner(position: &Connect6) -> Option<Side> {
    let (side, stones) = (position.side_to_move(), position.stones_left());
    if position.roads.count_from(side, LENGTH - usize::from(stones)) > 0 {
        return Some(side);
    }
    (position.roads.count_from(!side, THREAT) > stones.into() && position.threats(!side) > stones)
        .then_some(!side)
}

impl Evaluator<Connect6> for RoadCounter {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &Connect6) -> Score {
        let decided =
            certain_winner(position).map_or(0, |side| if side == position.side_to_move() { 1 } else { -1 });
        Score::estimate(
            decided * AS_GOOD_AS_WON
                + self.tempo(position)
                + self.points(position).map(|(own, enemy)| own - enemy).sum::<i32>(),
        )
    }

    fn terms(&self, position: &Connect6) -> Vec<Term> {
        let six = |side| if certain_winner(position) == Some(side) { AS_GOOD_AS_WON } else { 0 };
        let six = (six(position.side_to_move()), six(!position.side_to_move()));
        let all = ROAD_NAMES
            .into_iter()
            .zip(self.points(position))
            .chain([("the turn", (self.tempo(position), 0)), ("certain six", six)]);
        all.map(|(name, (own, enemy))| Term { name, own, enemy }).collect()
    }

    fn shortlist(&self, position: &Connect6, filter: Sieve, list: &mut Vec<Point>) -> usize {
        self.sift(position, filter, list)
    }

    fn promise(&self, position: &Connect6) -> Vec<(Point, i32)> {
        self.ranking(position)
    }

    fn prove(&self, position: &Connect6, effort: u32, line: &mut dyn FnMut(Point)) -> bool {
        threats::find_win(position, effort).map(|stones| stones.into_iter().rev().for_each(line)).is_some()
    }

    fn defences(
        &self,
        position: &Connect6,
        effort: u32,
        is_beaten: &mut dyn FnMut([Point; 2]) -> bool,
    ) -> bool {
        position.stones_left() == 2 && zone::beat_defences(position, effort, is_beaten)
    }
}
