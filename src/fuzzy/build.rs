//! Putting a first-order system together in code, for models that are fitted.

use std::ops::RangeInclusive;

use super::operators::Connective;
use super::shape::Shape;
use super::system::{Clause, Conclusion, Formula};
use super::{Input, Output, Rule, System, Term};

impl Input {
    /// An input with overlapping sets that peak at the given points, in rising order. Their degrees add
    /// up to 1 everywhere.
    pub(crate) fn partitioned(name: &str, domain: RangeInclusive<f64>, peaks: &[(&str, f64)]) -> Input {
        let term = |(index, &(name, peak)): (usize, &(&str, f64))| {
            let rise = index.checked_sub(1).map_or([f64::NEG_INFINITY; 2], |before| [peaks[before].1, peak]);
            let fall = peaks.get(index + 1).map_or([f64::INFINITY; 2], |after| [peak, after.1]);
            Term {
                name: name.to_owned(),
                shape: Shape::Trapezoid([rise[0], rise[1], fall[0], fall[1]]),
                complement: false,
            }
        };
        Input { name: name.to_owned(), domain, terms: peaks.iter().enumerate().map(term).collect() }
    }
}

impl System {
    pub(crate) fn new(name: &str, inputs: Vec<Input>) -> System {
        System { name: name.to_owned(), inputs, outputs: Vec::new(), rules: Vec::new() }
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
            self.outputs.push(Output { name: output.to_owned(), default: 0.0, formulas: Vec::new() });
            self.outputs.len() - 1
        });
        let formulas = &mut self.outputs[index].formulas;
        formulas.push(Formula { name: name.to_owned(), constant, coefficients });
        (index, formulas.len() - 1)
    }

    /// Adds a rule that fires by the product of its clauses' degrees. Each clause is an input and a set.
    pub(crate) fn add_rule(
        &mut self,
        name: &str,
        clauses: &[(usize, usize)],
        (output, formula): (usize, usize),
    ) {
        self.rules.push(Rule {
            name: name.to_owned(),
            weight: 1.0,
            connective: Connective::Product,
            clauses: clauses.iter().map(|&(input, term)| Clause { input, term, hedge: None }).collect(),
            conclusions: vec![Conclusion { output, formula, otherwise: false }],
        });
    }
}

impl Output {
    /// The constant of each of its terms.
    pub(crate) fn constants(&self) -> impl Iterator<Item = f64> {
        self.formulas.iter().map(|formula| formula.constant)
    }
}
