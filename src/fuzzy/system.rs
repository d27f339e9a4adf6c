//! The parts of a fuzzy system.

use std::ops::RangeInclusive;

use super::operators::{Connective, Hedge};
use super::shape::Shape;

/// A fuzzy system whose rules all refer to variables and terms that it has.
#[derive(Clone, Debug, PartialEq)]
pub struct System {
    pub(super) name: String,
    pub(super) inputs: Vec<Input>,
    pub(super) outputs: Vec<Output>,
    pub(super) rules: Vec<Rule>,
}

impl System {
    /// The name that its file gives it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The inputs, in the order that [`System::infer`] takes them.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The outputs.
    pub fn outputs(&self) -> &[Output] {
        &self.outputs
    }

    /// The rules of all its rule bases.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }
}

/// An input variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Its name.
    pub name: String,
    /// Values outside this range count as its nearer end.
    pub domain: RangeInclusive<f64>,
    /// Its fuzzy sets.
    pub terms: Vec<Term>,
}

/// A named fuzzy set.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Its name.
    pub name: String,
    pub(super) shape: Shape,
    pub(super) complement: bool,
}

impl Term {
    /// The degree to which `x` belongs to the set.
    pub fn degree(&self, x: f64) -> f64 {
        let degree = self.shape.degree(x);
        if self.complement { 1.0 - degree } else { degree }
    }
}

/// An output variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Its name.
    pub name: String,
    /// Its value when no rule fires.
    pub(super) default: f64,
    pub(super) formulas: Vec<Formula>,
}

/// What a rule concludes: a constant, plus a coefficient times each input.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Formula {
    pub name: String,
    pub constant: f64,
    pub coefficients: Vec<f64>,
}

/// If these clauses hold, then these conclusions do.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Its name.
    pub name: String,
    pub(super) weight: f64,
    pub(super) connective: Connective,
    pub(super) clauses: Vec<Clause>,
    pub(super) conclusions: Vec<Conclusion>,
}

impl Rule {
    /// The indices of the inputs that it tests.
    pub fn tested_inputs(&self) -> impl Iterator<Item = usize> {
        self.clauses.iter().map(|clause| clause.input)
    }

    /// Whether it says anything of the output with this index.
    pub fn concludes(&self, output: usize) -> bool {
        self.conclusions.iter().any(|conclusion| conclusion.output == output)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clause {
    pub input: usize,
    pub term: usize,
    pub hedge: Option<Hedge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Conclusion {
    pub output: usize,
    pub formula: usize,
    /// An `else` conclusion holds as far as the rule does not.
    pub otherwise: bool,
}
