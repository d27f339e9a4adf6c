//! The evaluation: the features' weights, mixed by the phase, and what two kinds of ending add to that.

use cozy_chess::{BitBoard, Piece};
use multiversion::multiversion;

use super::features::{OFFICERS, View, count, distance, from_edge};
use super::weights::unpacked;
use super::{Chess, FULL_PHASE, Pieces, Tapered};
use crate::game::{Evaluator, Score, Term};

const GROUP_NAMES: [&str; 6] = ["material", "placement", "mobility", "pawns", "king safety", "initiative"];
/// Without pawns, a lead of no more than a minor piece seldom wins. It keeps only this part of its points.
const DRAWISH_DIVISOR: i32 = 8;
/// Against a bare king: the points for each step that it is driven from the centre, and that the kings are closer.
const CORNERING: [i32; 2] = [12, 10];

/// What to add to a side's lead if it has no pawns. It is not tuned, since it is no sum.
fn ending(view: &View, lead: i32) -> i32 {
    if lead <= 0 || !view.own(Piece::Pawn).is_empty() {
        return 0;
    }
    let worth = |side: BitBoard| -> i32 {
        OFFICERS
            .into_iter()
            .zip([3, 3, 5, 9])
            .map(|(piece, pawns)| pawns * count(view.kinds[piece as usize] & side))
            .sum()
    };
    let has_only_knights = view.own == view.own(Piece::King) | view.own(Piece::Knight);
    if worth(view.own) - worth(view.enemy) <= 3 || has_only_knights && view.own.len() <= 3 {
        return lead / DRAWISH_DIVISOR - lead;
    }
    let [own_king, king] = view.kings();
    let driven = 6 - (from_edge(king.file() as usize) + from_edge(king.rank() as usize)) as i32;
    i32::from(view.enemy.len() == 1) * (CORNERING[0] * driven + CORNERING[1] * (7 - distance(own_king, king)))
}

/// For the side to move, and for the other.
#[inline(always)]
fn endings(pieces: &Pieces, lead: i32) -> [i32; 2] {
    if pieces.is_linear() {
        return [0; 2];
    }
    let [own, enemy] = pieces.views();
    [ending(&own, lead), ending(&enemy, -lead)]
}

#[inline(always)]
fn mixed(sum: i64, phase: i32) -> i32 {
    let [middle, end] = unpacked(sum);
    (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE
}

impl Tapered {
    /// The lead of the side to move in the features.
    #[inline(always)]
    fn lead(&self, pieces: &Pieces) -> i32 {
        let mut sums = [0; 2];
        pieces.visit_features(
            #[inline(always)]
            |side, _, index, times| sums[side] += self.packed[index] * i64::from(times),
        );
        mixed(sums[0] - sums[1], pieces.phase())
    }

    #[inline(always)]
    pub(crate) fn score(&self, pieces: &Pieces) -> Score {
        let lead = self.lead(pieces);
        let [own, enemy] = endings(pieces, lead);
        Score::estimate(lead + own - enemy)
    }
}

#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn evaluate(weights: &Tapered, position: &Chess) -> Score {
    weights.score(&Pieces::of(position))
}

impl Evaluator<Chess> for Tapered {
    type Memory = ();

    #[inline(always)]
    fn evaluate(&self, position: &Chess) -> Score {
        evaluate(self, position)
    }

    fn terms(&self, position: &Chess) -> Vec<Term> {
        let (pieces, mut sums) = (Pieces::of(position), [[0; 2]; GROUP_NAMES.len()]);
        pieces.visit_features(|side, group, index, times| {
            sums[group as usize][side] += self.packed[index] * i64::from(times)
        });
        let term = |(name, [own, enemy]): (_, [i32; 2])| Term { name, own, enemy };
        let points = sums.map(|sides| sides.map(|sum| mixed(sum, pieces.phase())));
        let (mut terms, lead): (Vec<_>, _) =
            (GROUP_NAMES.into_iter().zip(points).map(term).collect(), self.lead(&pieces));
        // Each term is rounded by itself, and the evaluation only once. The largest takes up the difference.
        terms[0].own += lead - terms.iter().map(|term| term.own - term.enemy).sum::<i32>();
        terms.extend(
            Some(("ending", endings(&pieces, lead))).filter(|(_, points)| *points != [0; 2]).map(term),
        );
        terms
    }
}
