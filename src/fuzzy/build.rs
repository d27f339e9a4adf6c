//! Putting a first-order system together in code, for models that are fitted.

use std::ops::RangeInclusive;

use super::operators::{Connective, Norm};
use super::shape::{Form, Shape};
use super::system::{Clause, Conclusion, Formula, Method};
use super::{Input, Output, Rule, System, Term};

impl Input {
    /// An input with overlapping sets that peak at the given points, in rising order. Their degrees add
    /// up to 1 everywhere.
    pub(crate) fn partitioned(name: &str, domain: RangeInclusive<f64>, peaks: &[(&str, f64)]) -> Input {
        let term = |(index, &(name, peak)): (usize, &(&str, f64))| {
            let shape = match (index.checked_sub(1).map(|before| peaks[before]), peaks.get(index + 1)) {
                (Some(before), Some(after)) => Shape::Plain(Form::Triangle, [before.1, peak, after.1, 0.0]),
                (Some(before), None) => Shape::Plain(Form::Rising, [before.1, peak, 0.0, 0.0]),
                (None, after) => Shape::Plain(
                    Form::Falling,
                    [peak, after.map_or(*domain.end(), |after| after.1), 0.0, 0.0],
                ),
            };
            Term { name: name.to_owned(), shape, complement: false }
        };
        let terms = peaks.iter().enumerate().map(term).collect();
        Input { name: name.to_owned(), domain, terms }
    }
}

impl System {
    pub(crate) fn new(name: &str, inputs: Vec<Input>) -> System {
        System {
            name: name.to_owned(),
            inputs,
            aggregates: Vec::new(),
            outputs: Vec::new(),
            rules: Vec::new(),
        }
    }

    pub(crate) fn named(self, name: &str) -> System {
        System { name: name.to_owned(), ..self }
    }

    /// Adds a term to an output, and the output if it is new. Returns the indices of both.
    pub(crate) fn add_formula(
        &mut self,
        output: &str,
        name: &str,
        constant: f64,
        coefficients: Vec<f64>,
    ) -> (usize, usize) {
        let index = self.outputs.iter().position(|known| known.name == output).unwrap_or_else(|| {
            self.outputs.push(Output {
                name: output.to_owned(),
                default: 0.0,
                method: Method::Tsk(Vec::new()),
            });
            self.outputs.len() - 1
        });
        let term = self.outputs[index].term_count();
        if let Method::Tsk(formulas) = &mut self.outputs[index].method {
            formulas.push(Formula { name: name.to_owned(), constant, coefficients });
        }
        (index, term)
    }

    /// Adds a rule that fires by the product of its clauses' degrees. Each clause is an input and a set.
    pub(crate) fn add_rule(
        &mut self,
        name: &str,
        clauses: &[(usize, usize)],
        (output, term): (usize, usize),
    ) {
        self.rules.push(Rule {
            name: name.to_owned(),
            weight: 1.0,
            connective: Connective::And(Norm::Product),
            activation: Connective::MIN,
            clauses: clauses.iter().map(|&(variable, term)| Clause { variable, term, hedge: None }).collect(),
            conclusions: vec![Conclusion { output, term, hedge: None, otherwise: false }],
        });
    }
}

impl Output {
    /// The constant of each of its terms, if they are formulas.
    pub(crate) fn constants(&self) -> impl Iterator<Item = f64> {
        let formulas = if let Method::Tsk(formulas) = &self.method { &formulas[..] } else { &[] };
        formulas.iter().map(|formula| formula.constant)
    }
}
