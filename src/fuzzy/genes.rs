//! Breeding systems: crossover and mutation of their membership functions and rules.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::shape::Shape;
use super::system::Method;
use super::{Rule, System, Term};

/// Numbers are rounded to about so many parts of their range, so that a bred file stays readable.
const GRAIN: f64 = 1_000.0;

/// How often each kind of gene changes, and how far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mutation {
    /// The chance that a membership function moves, that a TSK term's constant does, and that a rule's weight does.
    pub sets: f64,
    pub values: f64,
    pub weights: f64,
    /// The chance that a rule has one of its clauses or conclusions name another term.
    pub terms: f64,
    /// The longest step, as a share of the number's range.
    pub step: f64,
}

struct Mutator<'a, R> {
    rates: Mutation,
    chance: &'a mut R,
}

impl<R: Rng> Mutator<'_, R> {
    fn strikes(&mut self, rate: f64) -> bool {
        self.chance.random::<f64>() < rate
    }

    /// Short steps are likelier than long ones.
    fn nudged(&mut self, number: f64, range: f64) -> f64 {
        let step = self.rates.step * range * (self.chance.random::<f64>() - self.chance.random::<f64>());
        let scale = 10_f64.powf((GRAIN / range).log10().ceil());
        if scale.is_finite() { ((number + step) * scale).round() / scale } else { number }
    }

    /// Sets that are made of points stay as they are, and so do all of a variable in which one is made of others.
    fn sets(&mut self, terms: &mut [Term], domain: &RangeInclusive<f64>) {
        if terms.iter().any(|term| matches!(term.shape, Shape::Circular(_))) {
            return;
        }
        let (left, right) = (*domain.start(), *domain.end());
        for term in terms {
            if let Shape::Plain(form, parameters) = &mut term.shape
                && self.strikes(self.rates.sets)
            {
                let places = &mut parameters[..form.places()];
                let moved = self.chance.random_range(0..places.len());
                places[moved] = self.nudged(places[moved], right - left).clamp(left, right);
                places.sort_by(f64::total_cmp);
            }
        }
    }

    fn rule(&mut self, rule: &mut Rule, system: &System) {
        if self.strikes(self.rates.weights) {
            rule.weight = self.nudged(rule.weight, 1.0).clamp(0.0, 1.0);
        }
        if self.strikes(self.rates.terms) {
            let part = self.chance.random_range(0..rule.clauses.len() + rule.conclusions.len());
            match part.checked_sub(rule.clauses.len()) {
                None => {
                    let clause = &mut rule.clauses[part];
                    clause.term = self.chance.random_range(0..system.testable(clause.variable).1);
                }
                Some(part) => {
                    let conclusion = &mut rule.conclusions[part];
                    conclusion.term =
                        self.chance.random_range(0..system.outputs[conclusion.output].term_count());
                }
            }
        }
    }
}

fn trade<T>(ones: &mut [T], others: &mut [T], chance: &mut impl Rng) {
    ones.iter_mut()
        .zip(others)
        .filter(|_| chance.random())
        .for_each(|(one, other)| std::mem::swap(one, other));
}

impl System {
    /// Two children of systems that have a common ancestor. Each variable's sets, each formula and each rule goes
    /// to one child or the other at random.
    pub(crate) fn crossed(&self, other: &System, chance: &mut impl Rng) -> [System; 2] {
        let (mut one, mut other) = (self.clone(), other.clone());
        trade(&mut one.inputs, &mut other.inputs, chance);
        trade(&mut one.rules, &mut other.rules, chance);
        for (one, other) in one.outputs.iter_mut().zip(&mut other.outputs) {
            match (&mut one.method, &mut other.method) {
                (Method::Tsk(ones), Method::Tsk(others)) => trade(ones, others, chance),
                (one, other) => trade(std::slice::from_mut(one), std::slice::from_mut(other), chance),
            }
        }
        [one, other]
    }

    /// This system with some genes changed, under a new name.
    pub(crate) fn mutated(&self, name: String, rates: Mutation, chance: &mut impl Rng) -> System {
        let (mut child, mut mutator) = (System { name, ..self.clone() }, Mutator { rates, chance });
        child.inputs.iter_mut().for_each(|input| mutator.sets(&mut input.terms, &input.domain));
        child.rules.iter_mut().for_each(|rule| mutator.rule(rule, self));
        for output in &mut child.outputs {
            let extreme = |pick| output.constants().reduce(pick).unwrap_or(0.0);
            let [least, most] = [f64::min as fn(f64, f64) -> f64, f64::max].map(extreme);
            match &mut output.method {
                Method::Mamdani(mamdani) => mutator.sets(&mut mamdani.terms, &mamdani.domain),
                Method::Tsk(formulas) => {
                    for formula in formulas {
                        if mutator.strikes(rates.values) {
                            formula.constant =
                                mutator.nudged(formula.constant, most - least).clamp(least, most);
                        }
                    }
                }
            }
        }
        child
    }
}
