//! Fitting the network's weights to samples, in floating point, by gradient descent with Adam.

use multiversion::multiversion;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::sample::{Sample, Seen};
use crate::game::surakarta::network::inputs::{COUNTS, GROUPS, INPUTS};
use crate::game::surakarta::network::{
    HIDDEN, HIDDEN_ONE, MATERIAL_ONE, MOST_OUTPUT, OUTPUT_ONE, POINTS_PER_LOGIT, Row, STAGES,
};
use crate::game::surakarta::{Network, PIECE_POINTS, Symmetry};
use crate::lab::train::adam::{Adam, Restraint};
use crate::lab::train::targets::winning_chance;

/// Draws the rows towards zero, in proportion to the rate of learning.
const DECAY: f32 = 0.02;
/// The first weights are drawn within these of zero; the rows add up to this much more, so that every unit
/// starts alive.
const FIRST_ROW: f32 = 0.03;
const FIRST_OUTPUT: f32 = 0.3;
const FIRST_HIDDEN: f32 = 0.3;

/// All parameters are kept as rows of this: the inputs', then the output's, then the material's.
type Floats = [f32; HIDDEN];
const OUTPUT: usize = INPUTS;
const MATERIAL: usize = OUTPUT + 2 * STAGES;
const ROWS: usize = MATERIAL + COUNTS;

pub struct Learner {
    adam: Adam<HIDDEN>,
    pub chance: Xoshiro256PlusPlus,
}

impl Learner {
    /// It starts from a network, or else from chance and the bare material.
    pub fn new(start: Option<&Network>, seed: u64) -> Learner {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut weights = vec![[0.0; HIDDEN]; ROWS];
        for (row, weights) in weights.iter_mut().enumerate() {
            for (unit, weight) in weights.iter_mut().enumerate() {
                let mut drawn = |most: f32| chance.random_range(-most..most);
                *weight = match (row, start) {
                    (..OUTPUT, Some(start)) => start.row(row)[unit].into(),
                    (..MATERIAL, Some(start)) => start.output.as_flattened()[row - OUTPUT][unit].into(),
                    (_, Some(start)) => {
                        start.material[row - MATERIAL].get(unit).map_or(0.0, |&points| points.into())
                    }
                    (..OUTPUT, None) => (drawn(FIRST_ROW) + FIRST_HIDDEN / GROUPS as f32) * scale(row),
                    (..MATERIAL, None) => drawn(FIRST_OUTPUT) * scale(row),
                    (_, None) => {
                        (PIECE_POINTS * ((row - MATERIAL) as i32 - unit as i32)) as f32
                            / POINTS_PER_LOGIT as f32
                            * scale(row)
                    }
                } / scale(row);
            }
        }
        Learner { adam: Adam::new(weights), chance }
    }

    /// Takes one step on a batch, each sample under a symmetry drawn at random.
    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        descend(self, batch, rate);
    }

    /// The weights, rounded to whole numbers.
    pub fn network(&self) -> Network {
        let whole = |row: usize, unit: usize| (self.adam.weights[row][unit] * scale(row)).round();
        let mut network = Network::with_rows(|row| Row(std::array::from_fn(|unit| whole(row, unit) as i8)));
        network.output = std::array::from_fn(|stage| {
            [0, 1].map(|view| std::array::from_fn(|unit| whole(OUTPUT + 2 * stage + view, unit) as i16))
        });
        network.material =
            std::array::from_fn(|own| std::array::from_fn(|enemy| whole(MATERIAL + own, enemy) as i16));
        network
    }

    /// Adds the gradient of one sample's squared error in winning chance.
    #[inline(always)]
    fn backpropagate(&mut self, seen: &Seen, target: f32) {
        let (output, material) = (OUTPUT + 2 * seen.stage, MATERIAL + seen.own);
        let mut hidden = [[0.0; HIDDEN]; 2];
        // Separate sums, so that the additions need not wait for each other.
        let mut sums = [0.0; 8];
        for (view, hidden) in hidden.iter_mut().enumerate() {
            for &input in &seen.inputs[view] {
                add(hidden, &self.adam.weights[input]);
            }
            for (unit, value) in hidden.iter_mut().enumerate() {
                *value = value.clamp(0.0, 1.0);
                sums[unit % 8] += *value * *value * self.adam.weights[output + view][unit];
            }
        }
        let chance = winning_chance(sums.iter().sum::<f32>() + self.adam.weights[material][seen.enemy]);
        let slope = (chance - target) * chance * (1.0 - chance);
        self.adam.gradient[material][seen.enemy] += slope;
        for (view, hidden) in hidden.iter().enumerate() {
            let mut slopes = self.adam.weights[output + view];
            for (unit, &value) in hidden.iter().enumerate() {
                self.adam.gradient[output + view][unit] += slope * value * value;
                slopes[unit] *= if value < 1.0 { 2.0 * slope * value } else { 0.0 };
            }
            for &input in &seen.inputs[view] {
                add(&mut self.adam.gradient[input], &slopes);
            }
        }
    }
}

fn restraint(row: usize) -> Restraint {
    let (decay, most) = match row {
        ..OUTPUT => (DECAY, f32::from(i8::MAX)),
        OUTPUT..MATERIAL => (0.0, f32::from(MOST_OUTPUT)),
        _ => (0.0, f32::from(i16::MAX)),
    };
    Restraint { decay, most: most / scale(row) }
}

#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn descend(learner: &mut Learner, batch: &[Sample], rate: f32) {
    for sample in batch {
        let symmetry = Symmetry::numbered(learner.chance.next_u32());
        learner.backpropagate(&sample.seen(symmetry), sample.target);
    }
    learner.adam.step(rate, restraint);
}

/// The whole number that stands for 1 in a row.
fn scale(row: usize) -> f32 {
    match row {
        ..OUTPUT => HIDDEN_ONE.into(),
        OUTPUT..MATERIAL => OUTPUT_ONE.into(),
        _ => MATERIAL_ONE.into(),
    }
}

#[inline(always)]
fn add(sums: &mut Floats, row: &Floats) {
    for unit in 0..HIDDEN {
        sums[unit] += row[unit];
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::error;
    use super::*;
    use crate::game::surakarta::Surakarta;
    use crate::game::{Captures, Game};

    /// The target depends on where the pieces stand and not on their number, so material cannot give it.
    #[test]
    fn the_rounded_network_learns_a_rule_of_placement() {
        let mut learner = Learner::new(None, 1);
        let sample = |_| {
            let mut position = Surakarta::default();
            for _ in 0..40 {
                let mv = position.random_move(false, |count| learner.chance.random_range(0..count));
                position = if position.is_capture(mv) { position } else { position.play(mv) };
            }
            let (side, pieces) = (position.side_to_move(), |side| position.pieces(side));
            let inner = |side| position.on_circuit(side, crate::game::surakarta::Circuit::Inner) as f32;
            Sample {
                pieces: [pieces(side), pieces(!side)],
                target: winning_chance((inner(side) - inner(!side)) / 2.0),
            }
        };
        let samples: Vec<_> = (0..600).map(sample).collect();
        let (seen, unseen) = samples.split_at(500);
        let before = error(&learner.network(), unseen);
        (0..60).for_each(|_| learner.learn(seen, 0.005));
        let network = learner.network();
        assert!(error(&network, unseen) < before / 3.0, "{before} {}", error(&network, unseen));
        assert!(Learner::new(Some(&network), 2).network() == network);
    }
}
