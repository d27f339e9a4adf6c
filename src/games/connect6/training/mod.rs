//! Training Connect6's network.

mod selfplay;

use std::path::Path;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::any::GameSettings;
use crate::game::connect6::network::{BIAS, HIDDEN, INPUT_ONE, INPUTS, Network, POINTS_PER_LOGIT, ROW_ONE};
use crate::game::{Score, SealError};
use crate::games::connect6::judge::Judge;
use crate::lab::train::adam::{Adam, Restraint};
use crate::lab::train::targets::{root_mean_square, winning_chance};
use crate::lab::train::{Pupil, Trainer};
use crate::search::{Options, Switch, Table};
use selfplay::{Sample, chance_of};

/// The parameters are a row for each unit, and then one that starts with the output's weights.
const OUTPUT: usize = HIDDEN;
/// The first weights are drawn within this of zero. With its bias every unit starts alive; half count for the
/// side to move, and half against.
const FIRST_ROW: f32 = 0.03;
const FIRST_BIAS: f32 = 0.5;
const FIRST_OUTPUT: [f32; 2] = [0.5, -0.5];
const DECAY: f32 = 0.05;
/// Self-play is narrow, to be quick.
const WIDTH: usize = 8;
const SHRINK: usize = 2;
const HASH_MIB: usize = 1;

pub(super) const TRAINER: Trainer = Trainer::of::<Connect6Pupil>();

struct Connect6Pupil {
    judge: Judge,
    options: Options,
    adam: Adam<INPUTS>,
    chance: Xoshiro256PlusPlus,
}

/// The whole number that stands for 1 in a row.
fn scale(row: usize) -> f32 {
    if row == OUTPUT { POINTS_PER_LOGIT as f32 } else { ROW_ONE.into() }
}

impl Pupil for Connect6Pupil {
    type Sample = Sample;

    const USUAL_NODES: u64 = 1_000;
    const BATCH: usize = 256;
    const RATE: f32 = 0.01;

    fn new(from: Option<&Path>, settings: &GameSettings) -> Result<Self, SealError> {
        let (from, mut judge) =
            (from.map(Network::read).transpose()?, settings.local.judge.typed::<Judge>().clone());
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let mut first = |row, column: usize| match (&from, row) {
            (Some(from), OUTPUT) => f32::from(from.output[column % HIDDEN]) / scale(row),
            (Some(from), _) => f32::from(from.rows[row][column]) / scale(row),
            (None, OUTPUT) => FIRST_OUTPUT[column % 2],
            (None, _) if column == BIAS => FIRST_BIAS,
            (None, _) => chance.random_range(-FIRST_ROW..FIRST_ROW),
        };
        let adam =
            Adam::new((0..=OUTPUT).map(|row| std::array::from_fn(|column| first(row, column))).collect());
        let mut options = settings.game.full.set(Switch::Network, from.is_some());
        (options.width, options.shrink, options.hash_mib) = (Some(WIDTH), SHRINK, HASH_MIB);
        judge.network = from.map_or(judge.network, Arc::new);
        Ok(Connect6Pupil { judge, options, adam, chance })
    }

    fn play(&self, nodes: u64, seed: u64, table: &mut Table) -> Vec<Sample> {
        selfplay::play(&self.judge, self.options, nodes, seed, table)
    }

    fn chance(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.chance
    }

    /// The loss is the cross-entropy of the winning chance.
    fn learn(&mut self, batch: &[Sample], rate: f32) {
        let Adam { weights, gradient, .. } = &mut self.adam;
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        for sample in batch {
            let inputs = sample.inputs.map(|input| f32::from(input) / f32::from(INPUT_ONE));
            let hidden: [f32; HIDDEN] = std::array::from_fn(|unit| dot(&weights[unit], &inputs).max(0.0));
            let slope = winning_chance(dot(&hidden, &weights[OUTPUT])) - sample.target;
            for unit in (0..HIDDEN).filter(|&unit| hidden[unit] > 0.0) {
                gradient[OUTPUT][unit] += slope * hidden[unit];
                let slope = slope * weights[OUTPUT][unit];
                gradient[unit].iter_mut().zip(inputs).for_each(|(sum, input)| *sum += slope * input);
            }
        }
        self.adam.step(rate, |row| Restraint { decay: DECAY, most: f32::from(i16::MAX) / scale(row) });
    }

    fn adopt(&mut self) -> Vec<u8> {
        let whole = |row: usize, column: usize| (self.adam.weights[row][column] * scale(row)).round() as i16;
        let network = Network {
            rows: std::array::from_fn(|unit| std::array::from_fn(|input| whole(unit, input))),
            output: std::array::from_fn(|unit| whole(OUTPUT, unit)),
        };
        (self.judge.network, self.options) = (network.into(), self.options.with(Switch::Network));
        self.judge.network.to_bytes()
    }

    fn errors(&self, samples: &[Sample]) -> [f64; 2] {
        let error = |score: &dyn Fn(&Sample) -> Score| {
            root_mean_square(samples.iter().map(|sample| chance_of(score(sample)) - sample.target))
        };
        [error(&|sample| self.judge.network.score(&sample.inputs)), error(&|sample| sample.hand_made)]
    }
}
