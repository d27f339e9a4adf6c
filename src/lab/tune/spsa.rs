//! Simultaneous perturbation stochastic approximation, by OpenBench's conventions. It knows no game.

use super::Knob;
use crate::game::mixed;

const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// A, as a share of the iterations.
const STABILITY: f64 = 0.1;
/// Less would seldom make two whole numbers differ.
const LEAST_WHOLE_PUSH: f64 = 0.5;

#[derive(Clone, Debug)]
pub struct Spsa {
    pub knobs: Vec<Knob>,
    /// Not rounded, even for a whole number.
    pub values: Vec<f64>,
    pub done: u32,
    iterations: u32,
    seed: u64,
}

impl Spsa {
    pub fn new(knobs: Vec<Knob>, iterations: u32, seed: u64) -> Spsa {
        Spsa { values: knobs.iter().map(|knob| knob.start).collect(), knobs, done: 0, iterations, seed }
    }

    /// This iteration's push for a knob, with its sign, and its rate.
    fn gains(&self, index: usize) -> (f64, f64) {
        let (knob, now, last) = (&self.knobs[index], f64::from(self.done + 1), f64::from(self.iterations));
        let push =
            (knob.c_end * (last / now).powf(GAMMA)).max(if knob.is_whole { LEAST_WHOLE_PUSH } else { 0.0 });
        let gain = knob.r_end
            * knob.c_end.powi(2)
            * ((STABILITY * last + last) / (STABILITY * last + now)).powf(ALPHA);
        (if self.draw(index) & 1 == 0 { push } else { -push }, gain / push.powi(2))
    }

    fn draw(&self, index: usize) -> u64 {
        mixed([self.seed, self.done.into(), index as u64])
    }

    /// The two sets of values that play each other next. A whole number is rounded at random, alike for both.
    pub fn trial(&self) -> [Vec<f64>; 2] {
        let pushed = |sign: f64, index: usize| {
            let (knob, value) = (&self.knobs[index], self.values[index] + sign * self.gains(index).0);
            let fraction = (self.draw(index) >> 11) as f64 / (1_u64 << 53) as f64;
            knob.nearest(if knob.is_whole { (value + fraction).floor() } else { value })
        };
        [1.0, -1.0].map(|sign| (0..self.knobs.len()).map(|index| pushed(sign, index)).collect())
    }

    /// Ends an iteration, in which the first set had so many more wins than losses.
    pub fn learn(&mut self, lead: f64) {
        for index in 0..self.knobs.len() {
            let ((push, rate), knob) = (self.gains(index), &self.knobs[index]);
            self.values[index] = (self.values[index] + rate * push * lead).clamp(knob.min, knob.max);
        }
        self.done += 1;
    }

    pub fn rounded(&self) -> Vec<f64> {
        self.knobs.iter().zip(&self.values).map(|(knob, &value)| knob.nearest(value)).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn knob(line: &str) -> Knob {
        Knob::read(line, &[], true, 0.0).unwrap()
    }

    /// From the formulas, for 1,000 iterations: c = 4 · 1000^0.101 / k^0.101, a = 0.002 · 4² · 1100^0.602 / (100 + k)^0.602, r = a / c².
    #[test]
    fn the_gains_follow_openbenchs_schedule() {
        let mut spsa = Spsa::new(vec![knob("x, float, 0, -99, 99, 4, 0.002")], 1_000, 0);
        for (done, push, rate) in
            [(0, 8.036_371, 0.002_086_157), (99, 5.047_31, 0.003_505_325), (999, 4.0, 0.002)]
        {
            spsa.done = done;
            let found = spsa.gains(0);
            assert!(
                (found.0.abs() / push - 1.0).abs() < 1e-5 && (found.1 / rate - 1.0).abs() < 1e-5,
                "{found:?}"
            );
        }
    }

    #[test]
    fn it_finds_a_known_optimum_in_a_simulated_match() {
        let elo = |values: &[f64]| -((values[0] - 60.0) / 4.0).powi(2) - ((values[1] - 0.3) / 0.05).powi(2);
        for seed in 0..5 {
            let knobs =
                ["margin, int, 20, 0, 100, 10, 0.004", "rate, float, 0.8, 0, 1, 0.12, 0.004"].map(knob);
            let (mut spsa, mut chance) =
                (Spsa::new(knobs.to_vec(), 5_000, seed), Xoshiro256PlusPlus::seed_from_u64(seed));
            while spsa.done < spsa.iterations {
                let [plus, minus] = spsa.trial().map(|values| elo(&values));
                let score = 1.0 / (1.0 + 10_f64.powf((minus - plus) / 400.0));
                spsa.learn((0..8).map(|_| if chance.random::<f64>() < score { 1.0 } else { -1.0 }).sum());
            }
            assert!(elo(&[20.0, 0.8]) < -199.0 && elo(&spsa.rounded()) > -4.0, "{:?}", spsa.values);
        }
    }
}
