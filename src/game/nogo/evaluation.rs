//! Judging a position by the points that each side can play.

use serde::Deserialize;

use super::concepts::mouths;
use super::regions::{Regions, gist};
use super::{NoGo, Point};
use crate::game::{Evaluator, Game, Gist, Score, Side, Term};

/// What a side's prospects are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PointCounter {
    /// A point that only it can play.
    pub own_point: i16,
    /// A point that one more of its stones would surround.
    pub mouth: i16,
}

impl Default for PointCounter {
    fn default() -> Self {
        PointCounter { own_point: 100, mouth: 25 }
    }
}

impl PointCounter {
    const NAMES: [&str; 2] = ["own points", "mouths"];

    #[inline(always)]
    fn parts(&self, position: &NoGo, side: Side) -> [i32; 2] {
        let own = position.playable(side) - position.playable(!side);
        [
            own.len() as i32 * i32::from(self.own_point),
            mouths(position, side).len() as i32 * i32::from(self.mouth),
        ]
    }
}

impl Evaluator<NoGo> for PointCounter {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &NoGo) -> Score {
        let total = |side| self.parts(position, side).iter().sum::<i32>();
        Score::estimate(total(position.side_to_move()) - total(!position.side_to_move()))
    }

    #[inline(always)]
    fn gist(&self, position: &NoGo) -> Gist {
        gist(position)
    }

    #[inline(always)]
    fn sift(&self, position: &NoGo, mut keep: impl FnMut(Point, i32)) {
        for point in Regions::of(position).moves(position).iter() {
            keep(point, 0);
        }
    }

    fn terms(&self, position: &NoGo) -> Vec<Term> {
        let [own, enemy] =
            [position.side_to_move(), !position.side_to_move()].map(|side| self.parts(position, side));
        (0..).zip(Self::NAMES).map(|(part, name)| Term { name, own: own[part], enemy: enemy[part] }).collect()
    }
}
