//! Tuning the evaluation by Texel's method: its weights are fitted to how games of the engine against itself went on.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::any::GameSettings;
use crate::game::chess::weights::{KING_DANGER, PLACEMENT};
use crate::game::chess::{Chess, FULL_PHASE, Pieces, PlainPieces, Tapered};
use crate::game::{Captures, Game, History, Score, SealError};
use crate::lab::train::adam::{Adam, Restraint};
use crate::lab::train::targets::{Hindsight, is_chance, root_mean_square, winning_chance};
use crate::lab::train::{self, Pupil, Trainer};
use crate::search::{Limits, Options, Request, Table};

pub(super) const TRAINER: Trainer = Trainer::of::<ChessPupil>();

/// The points by which a score rises when the odds of winning grow e-fold.
const POINTS_PER_LOGIT: f32 = 200.0;
/// A game starts with a number of random plies in this range, and is broken off at this score or length.
const OPENING_PLIES: std::ops::RangeInclusive<u32> = 6..=11;
const DECIDED: i32 = 900;
const MOST_PLIES: usize = 300;
/// The share of a target that is the game's result. The rest is from the searches of the next few moves.
const RESULT_SHARE: f32 = 0.4;
/// Draws the weights of the tables towards 0: few positions have some of them, and a piece's worth belongs to `material`.
const TABLE_DECAY: f32 = 0.003;
const MOST_POINTS: f32 = 3_000.0;
const HASH_MIB: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pieces: Pieces,
    /// The winning chance of the side to move.
    target: f32,
}

impl train::Sample for Sample {
    type Plain = (PlainPieces, f32);

    fn to_plain(&self) -> Self::Plain {
        (self.pieces.to_plain(), self.target)
    }

    fn from_plain((pieces, target): Self::Plain) -> Option<Sample> {
        Some(Sample { pieces: Pieces::from_plain(pieces)?, target }).filter(|_| is_chance(target))
    }
}

struct ChessPupil {
    evaluator: Tapered,
    options: Options,
    adam: Adam<2>,
    chance: Xoshiro256PlusPlus,
}

fn chance_of(score: Score) -> f32 {
    winning_chance(score.points() as f32 / POINTS_PER_LOGIT)
}

/// Tells `add` of each weight's index, and of how much its two values count for the side to move.
fn visit_shares(pieces: &Pieces, mut add: impl FnMut(usize, [f32; 2])) {
    let middle = pieces.phase() as f32 / FULL_PHASE as f32;
    pieces.visit_features(|side, _, index, times| {
        let times = if side == 0 { times } else { -times };
        add(index, [middle, 1.0 - middle].map(|share| share * times as f32))
    });
}

impl Pupil for ChessPupil {
    type Sample = Sample;

    const USUAL_NODES: u64 = 1_000;
    const BATCH: usize = 4096;
    const RATE: f32 = 1.0;
    const EXTENSION: &str = "weights";

    fn new(from: Option<&Path>, settings: &GameSettings) -> Result<Self, SealError> {
        let evaluator = from.map_or(Ok(Tapered::material()), Tapered::read)?;
        let adam = Adam::new(evaluator.weights().map(|pair| pair.map(f32::from)).to_vec());
        let mut options = settings.game.full;
        options.hash_mib = HASH_MIB;
        Ok(ChessPupil { evaluator, options, adam, chance: Xoshiro256PlusPlus::seed_from_u64(settings.seed) })
    }

    fn play(&self, nodes: u64, seed: u64, table: &mut Table) -> Vec<Sample> {
        let (mut chance, mut history) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), History::new(Chess::default()));
        for _ in 0..chance.random_range(OPENING_PLIES) {
            if history.ending().is_none() {
                history.play(history.position().random_move(false, |count| chance.random_range(0..count)));
            }
        }
        table.wipe(HASH_MIB);
        let mut turns = Vec::new();
        let last = loop {
            let mut request =
                Request::new(&history, self.options, Limits { nodes: Some(nodes), ..Limits::default() });
            request.carries_table = true;
            let (report, position) = (request.run(&self.evaluator, table, &mut ()), history.position());
            let goes_on = report.score().points().abs() < DECIDED && turns.len() < MOST_PLIES;
            let Some(best) = report.best_move().filter(|_| goes_on) else { break chance_of(report.score()) };
            // Quiescence sees to the other positions, so the evaluation need not.
            let is_quiet = !position.is_in_check() && !position.is_capture(best);
            turns.push((
                Some(Pieces::of(position)).filter(|pieces| is_quiet && pieces.is_linear()),
                report.score(),
            ));
            history.play(best);
        };
        let (mut hindsight, mut result) = (Hindsight(last), last);
        let label = |(pieces, score): (Option<Pieces>, Score)| {
            result = 1.0 - result;
            let target =
                RESULT_SHARE * result + (1.0 - RESULT_SHARE) * hindsight.back(chance_of(score), true);
            Some(Sample { pieces: pieces?, target })
        };
        turns.into_iter().rev().filter_map(label).collect()
    }

    fn chance(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.chance
    }

    fn learn(&mut self, batch: &[Sample], rate: f32) {
        let Adam { weights, gradient, .. } = &mut self.adam;
        for Sample { pieces, target } in batch {
            let mut points = 0.0;
            visit_shares(pieces, |index, [middle, end]| {
                points += weights[index][0] * middle + weights[index][1] * end
            });
            let chance = winning_chance(points / POINTS_PER_LOGIT);
            let slope = (chance - target) * chance * (1.0 - chance);
            visit_shares(pieces, |index, [middle, end]| {
                gradient[index] = [gradient[index][0] + slope * middle, gradient[index][1] + slope * end]
            });
        }
        let decay = |index| if (PLACEMENT..KING_DANGER).contains(&index) { TABLE_DECAY } else { 0.0 };
        self.adam.step(rate, |index| Restraint { decay: decay(index), most: MOST_POINTS });
    }

    fn adopt(&mut self) -> Vec<u8> {
        self.evaluator = Tapered::new(std::array::from_fn(|index| {
            self.adam.weights[index].map(|weight| weight.round() as i16)
        }));
        self.evaluator.to_bytes()
    }

    fn errors(&self, samples: &[Sample]) -> [f64; 2] {
        [&self.evaluator, &Tapered::material()].map(|evaluator| {
            root_mean_square(
                samples.iter().map(|sample| chance_of(evaluator.score(&sample.pieces)) - sample.target),
            )
        })
    }
}
