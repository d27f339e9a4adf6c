//! The parts of a fuzzy system.

use std::ops::RangeInclusive;

use super::mamdani::Mamdani;
use super::operators::{Connective, Hedge, Logic};
use super::shape::Shape;

/// A fuzzy system whose rules all refer to variables and terms that it has.
#[derive(Clone, Debug, PartialEq)]
pub struct System {
    pub(super) name: String,
    pub(super) inputs: Vec<Input>,
    pub(super) aggregates: Vec<Aggregate>,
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

    /// The name of a variable that clauses can test, and how many terms it has.
    pub(super) fn testable(&self, variable: usize) -> (&str, usize) {
        match variable.checked_sub(self.inputs.len()) {
            None => (&self.inputs[variable].name, self.inputs[variable].terms.len()),
            Some(place) => (&self.aggregates[place].name, self.aggregates[place].terms.len()),
        }
    }

    pub(super) fn tested_term(&self, variable: usize, term: usize) -> &str {
        match variable.checked_sub(self.inputs.len()) {
            None => &self.inputs[variable].terms[term].name,
            Some(place) => &self.aggregates[place].terms[term].0,
        }
    }

    /// The inputs and then the aggregates.
    pub(super) fn testables(&self) -> usize {
        self.inputs.len() + self.aggregates.len()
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

/// A variable whose terms are made of other variables' terms.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Aggregate {
    pub name: String,
    pub terms: Vec<(String, Logic<Clause>)>,
}

/// An output variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// Its name.
    pub name: String,
    /// Its value when no rule fires.
    pub(super) default: f64,
    pub(super) method: Method,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Method {
    Tsk(Vec<Formula>),
    Mamdani(Mamdani),
}

impl Output {
    /// The range of a Mamdani output. A TSK output has none.
    pub fn domain(&self) -> Option<RangeInclusive<f64>> {
        if let Method::Mamdani(mamdani) = &self.method { Some(mamdani.domain.clone()) } else { None }
    }

    pub(super) fn term_count(&self) -> usize {
        match &self.method {
            Method::Tsk(formulas) => formulas.len(),
            Method::Mamdani(mamdani) => mamdani.terms.len(),
        }
    }

    pub(super) fn term_name(&self, term: usize) -> &str {
        match &self.method {
            Method::Tsk(formulas) => &formulas[term].name,
            Method::Mamdani(mamdani) => &mamdani.terms[term].name,
        }
    }

    pub(super) fn is_tsk(&self) -> bool {
        matches!(self.method, Method::Tsk(_))
    }
}

/// What a TSK rule concludes: a constant, plus a coefficient times each input.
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
    /// How its strength cuts down the sets that it concludes. TSK has no use for it.
    pub(super) activation: Connective,
    pub(super) clauses: Vec<Clause>,
    pub(super) conclusions: Vec<Conclusion>,
}

impl Rule {
    /// Whether it says anything of the output with this index.
    pub fn concludes(&self, output: usize) -> bool {
        self.conclusions.iter().any(|conclusion| conclusion.output == output)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clause {
    /// Among the inputs and then the aggregates.
    pub variable: usize,
    pub term: usize,
    pub hedge: Option<Hedge>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Conclusion {
    pub output: usize,
    pub term: usize,
    pub hedge: Option<Hedge>,
    /// An `else` conclusion holds as far as the rule does not.
    pub otherwise: bool,
}

pub(super) fn hedged(hedge: Option<Hedge>, degree: f64) -> f64 {
    hedge.map_or(degree, |hedge| hedge.apply(degree))
}
