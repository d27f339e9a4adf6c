//! Fitting the network's weights to samples, in floating point, by gradient descent with Adam.

use std::thread;

use multiversion::multiversion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::sample::Sample;
use crate::game::Captures;
use crate::game::surakarta::network::inputs::{COUNTS, GROUPS, INPUTS, Inputs, inputs};
use crate::game::surakarta::network::layer::{HIDDEN_ONE, Layer};
use crate::game::surakarta::network::{
    HEAD_HIDDEN, HIDDEN, MATERIAL_ONE, MOST_OUTPUT, OUTPUT_ONE, POINTS_PER_LOGIT, STAGES, STEP_ONE, stage,
};
use crate::game::surakarta::{BLACK, Move, Network, PIECE_POINTS, Symmetry, WHITE};
use crate::lab::train::adam::{Adam, Restraint};
use crate::lab::train::targets::winning_chance;

/// Draws the rows towards zero, in proportion to the rate of learning.
const DECAY: f32 = 0.02;
/// The first weights are drawn within these of zero; the rows add up to this much more, so that every unit
/// starts alive.
const FIRST_ROW: f32 = 0.03;
const FIRST_OUTPUT: f32 = 0.1;
const FIRST_HIDDEN: f32 = 0.3;
/// The logarithm of the odds that a step of which nothing is known is the best.
const USUAL_STEP: f32 = -3.3;

/// The parameters are kept as rows: the inputs', and then the output's and the material's, or the steps'.
const OUTPUT: usize = INPUTS;
const MATERIAL: usize = OUTPUT + STAGES;

pub struct Learner {
    evaluation: Adam<HIDDEN>,
    head: Adam<HEAD_HIDDEN>,
    pub chance: Xoshiro256PlusPlus,
}

/// The rows of a layer and of its outputs. A unit that has no say in them starts from chance.
fn first_rows<const HALF: usize, const UNITS: usize>(
    start: Option<(&Layer<HALF>, &[[i16; UNITS]])>,
    (outputs, one): (usize, i16),
    chance: &mut Xoshiro256PlusPlus,
) -> Vec<[f32; UNITS]> {
    let mut rows = vec![[0.0; UNITS]; OUTPUT + outputs];
    for unit in 0..UNITS {
        let known = start.filter(|(_, outputs)| outputs.iter().any(|weights| weights[unit] != 0));
        for (row, weights) in rows.iter_mut().enumerate() {
            weights[unit] = match (row, known) {
                (..OUTPUT, Some((layer, _))) => f32::from(layer.weight(row, unit)) / f32::from(HIDDEN_ONE),
                (_, Some((_, outputs))) => f32::from(outputs[row - OUTPUT][unit]) / f32::from(one),
                (..OUTPUT, None) => chance.random_range(-FIRST_ROW..FIRST_ROW) + FIRST_HIDDEN / GROUPS as f32,
                (_, None) => chance.random_range(-FIRST_OUTPUT..FIRST_OUTPUT),
            };
        }
    }
    rows
}

fn whole(weight: f32, one: i16) -> i16 {
    (weight * f32::from(one)).round() as i16
}

fn whole_layer<const HALF: usize, const UNITS: usize>(rows: &[[f32; UNITS]]) -> Layer<HALF> {
    Layer::new(|input, unit| whole(rows[input][unit], HIDDEN_ONE) as i8)
}

impl Learner {
    /// It starts from a network, or else from chance and the bare material.
    pub fn new(start: Option<&Network>, seed: u64) -> Learner {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let evaluation = start.map(|start| (&start.layer, &start.output[..]));
        let mut evaluation = first_rows(evaluation, (STAGES, OUTPUT_ONE), &mut chance);
        let material = |own: usize, enemy: usize| match start {
            _ if enemy >= COUNTS => 0.0,
            Some(start) => f32::from(start.material[own][enemy]) / f32::from(MATERIAL_ONE),
            None => (PIECE_POINTS * (own as i32 - enemy as i32)) as f32 / POINTS_PER_LOGIT as f32,
        };
        evaluation.extend((0..COUNTS).map(|own| std::array::from_fn(|enemy| material(own, enemy))));
        let head = first_rows(
            start.map(|start| (&start.head, &start.steps[..])),
            (Move::STEPS, STEP_ONE),
            &mut chance,
        );
        Learner { evaluation: Adam::new(evaluation), head: Adam::new(head), chance }
    }

    /// Takes one step on a batch, each sample under a symmetry drawn at random.
    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        let turn = |&sample| (sample, Symmetry::numbered(self.chance.next_u32()));
        let batch: Vec<_> = batch.iter().map(turn).collect();
        thread::scope(|scope| {
            scope.spawn(|| teach_head(&mut self.head, &batch, rate));
            teach_evaluation(&mut self.evaluation, &batch, rate);
        });
    }

    /// The weights, rounded to whole numbers.
    pub fn network(&self) -> Network {
        let (evaluation, head) = (&self.evaluation.weights, &self.head.weights);
        let mut network = Network::of_layers(whole_layer(evaluation), whole_layer(head));
        network.output =
            std::array::from_fn(|stage| evaluation[OUTPUT + stage].map(|weight| whole(weight, OUTPUT_ONE)));
        network.material = std::array::from_fn(|own| {
            std::array::from_fn(|enemy| whole(evaluation[MATERIAL + own][enemy], MATERIAL_ONE))
        });
        *network.steps =
            std::array::from_fn(|step| head[OUTPUT + step].map(|weight| whole(weight, STEP_ONE)));
        network
    }
}

/// Goes down the squared error in winning chance.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn teach_evaluation(adam: &mut Adam<HIDDEN>, batch: &[(Sample, Symmetry)], rate: f32) {
    for &(sample, symmetry) in batch {
        let position = sample.position(symmetry);
        let (inputs, [own, enemy]) =
            (inputs(&position), [WHITE, BLACK].map(|side| position.pieces(side).len()));
        let (output, material) = (OUTPUT + stage(own + enemy), MATERIAL + own as usize);
        let values = values(adam, &inputs);
        let mut squares = values;
        squares.iter_mut().for_each(|value| *value *= *value);
        let chance =
            winning_chance(dot(&squares, &adam.weights[output]) + adam.weights[material][enemy as usize]);
        let slope = (chance - sample.target) * chance * (1.0 - chance);
        adam.gradient[material][enemy as usize] += slope;
        add(&mut adam.gradient[output], &squares, slope);
        let mut slopes = adam.weights[output];
        for unit in 0..HIDDEN {
            slopes[unit] *= 2.0 * slope * values[unit];
        }
        pass_back(adam, &inputs, &values, slopes);
    }
    adam.step(rate, |row| match row {
        ..OUTPUT => restraint(DECAY, i8::MAX.into(), HIDDEN_ONE),
        OUTPUT..MATERIAL => restraint(0.0, MOST_OUTPUT, OUTPUT_ONE),
        _ => restraint(0.0, i16::MAX, MATERIAL_ONE),
    });
}

/// Goes down the cross-entropy of each step's chance of being the best. The steps are judged one by one, so
/// that a search can use a step's figure without the others'.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn teach_head(adam: &mut Adam<HEAD_HIDDEN>, batch: &[(Sample, Symmetry)], rate: f32) {
    for &(sample, symmetry) in batch {
        let Some(best) = sample.best_step(symmetry) else { continue };
        let position = sample.position(symmetry);
        let (inputs, mut slopes) = (inputs(&position), [0.0; HEAD_HIDDEN]);
        let values = values(adam, &inputs);
        position.visit_quiets(
            #[inline(always)]
            |step| {
                let row = OUTPUT + step.step_number();
                let slope =
                    winning_chance(USUAL_STEP + dot(&values, &adam.weights[row])) - f32::from(step == best);
                add(&mut adam.gradient[row], &values, slope);
                add(&mut slopes, &adam.weights[row], slope);
            },
        );
        pass_back(adam, &inputs, &values, slopes);
    }
    adam.step(rate, |row| match row {
        ..OUTPUT => restraint(DECAY, i8::MAX.into(), HIDDEN_ONE),
        _ => restraint(0.0, i16::MAX, STEP_ONE),
    });
}

#[inline(always)]
fn restraint(decay: f32, most: i16, one: i16) -> Restraint {
    Restraint { decay, most: f32::from(most) / f32::from(one) }
}

#[inline(always)]
fn values<const UNITS: usize>(adam: &Adam<UNITS>, inputs: &Inputs) -> [f32; UNITS] {
    let mut values = [0.0; UNITS];
    for &input in inputs {
        add(&mut values, &adam.weights[usize::from(input)], 1.0);
    }
    values.iter_mut().for_each(|value| *value = value.clamp(0.0, 1.0));
    values
}

/// Adds the units' slopes to their inputs' gradient, but for the units that were clipped.
#[inline(always)]
fn pass_back<const UNITS: usize>(
    adam: &mut Adam<UNITS>,
    inputs: &Inputs,
    values: &[f32; UNITS],
    mut slopes: [f32; UNITS],
) {
    for unit in 0..UNITS {
        slopes[unit] = if (values[unit] > 0.0) & (values[unit] < 1.0) { slopes[unit] } else { 0.0 };
    }
    for &input in inputs {
        add(&mut adam.gradient[usize::from(input)], &slopes, 1.0);
    }
}

#[inline(always)]
fn add<const UNITS: usize>(sums: &mut [f32; UNITS], row: &[f32; UNITS], times: f32) {
    for unit in 0..UNITS {
        sums[unit] += row[unit] * times;
    }
}

#[inline(always)]
fn dot<const UNITS: usize>(one: &[f32; UNITS], other: &[f32; UNITS]) -> f32 {
    // Separate sums, so that the additions need not wait for each other.
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += one[lane] * other[lane];
        }
    }
    (sums[0] + sums[4]) + (sums[1] + sums[5]) + ((sums[2] + sums[6]) + (sums[3] + sums[7]))
}

#[cfg(test)]
mod tests {
    use super::super::sample::error;
    use super::*;
    use crate::game::surakarta::Surakarta;
    use crate::game::{Evaluator, Game};

    /// The target depends on where the pieces stand and not on their number, so material cannot give it.
    #[test]
    fn the_rounded_network_learns_a_rule_of_placement_and_where_to_step() {
        let mut learner = Learner::new(None, 1);
        let is_onto_crossing =
            |step: &Move| [step.to.file(), step.to.rank()].iter().all(|line| (2..4).contains(line));
        let sample = |_| {
            let mut position = Surakarta::default();
            for _ in 0..40 {
                let mv = position.random_move(false, |count| learner.chance.random_range(0..count));
                position = if position.is_capture(mv) { position } else { position.play(mv) };
            }
            let side = position.side_to_move();
            let inner = |side| position.on_circuit(side, crate::game::surakarta::Circuit::Inner) as f32;
            let mut steps = position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv));
            Sample::new(
                &position,
                winning_chance((inner(side) - inner(!side)) / 2.0),
                steps.find(is_onto_crossing),
            )
        };
        let samples: Vec<_> = (0..600).map(sample).collect();
        let (seen, unseen) = samples.split_at(500);
        let before = error(&learner.network(), unseen);
        (0..60).for_each(|_| learner.learn(seen, 0.005));
        let network = learner.network();
        assert!(error(&network, unseen) < before / 3.0, "{before} {}", error(&network, unseen));
        assert!(Learner::new(Some(&network), 2).network() == network);
        for sample in unseen.iter().filter(|sample| sample.best_step(Symmetry::numbered(0)).is_some()) {
            let position = sample.position(Symmetry::numbered(0));
            let steps = position.legal_moves().into_iter().filter(|&mv| !position.is_capture(mv));
            let head = network.head(&position);
            assert!(steps.max_by_key(|&step| head(step)).is_some_and(|step| is_onto_crossing(&step)));
        }
    }
}
