//! One output's inference in the system's own words.

use super::inference::Firing;
use super::operators::{Hedge, name_of};
use super::system::{Clause, Method};
use super::{Inference, System};

/// A variable that rules test, and its degree in each of its fuzzy sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graded {
    /// The variable's name.
    pub name: String,
    /// Its value; none for an aggregated variable.
    pub value: Option<f64>,
    /// Each set's name, and the degree.
    pub memberships: Vec<(String, f64)>,
}

/// A rule that fired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FiredRule {
    /// Its name.
    pub name: String,
    /// Such as "heat is very high". For an `else`, it starts with "unless".
    pub condition: String,
    /// Such as "speed is fast".
    pub conclusion: String,
    /// How strongly, from 0 to 1.
    pub strength: f64,
    /// What the output would be if this rule alone had fired.
    pub value: f64,
}

/// Why an output has its value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// The output's value.
    pub value: f64,
    /// How that comes from the rules, in a few words.
    pub method: String,
    /// The variables that the output's rules test.
    pub graded: Vec<Graded>,
    /// The rules that fired, strongest first.
    pub rules: Vec<FiredRule>,
}

fn statement(variable: &str, hedge: Option<Hedge>, term: &str) -> String {
    let hedge = hedge.map_or(String::new(), |hedge| name_of(hedge, Hedge::ALL).replace('_', " ") + " ");
    format!("{variable} is {hedge}{term}")
}

impl System {
    /// Explains the output with this index, in an inference that this system made.
    pub fn explain(&self, inference: &Inference, output: usize) -> Explanation {
        let (estimate, variable) = (&inference.outputs[output], &self.outputs[output]);
        let places =
            if let Method::Mamdani(mamdani) = &variable.method { mamdani.places() } else { Vec::new() };
        let describe = |firing: &Firing| FiredRule {
            name: self.rules[firing.rule].name.clone(),
            condition: self.condition(firing),
            conclusion: statement(
                &variable.name,
                firing.conclusion.hedge,
                variable.term_name(firing.conclusion.term),
            ),
            strength: firing.strength,
            value: match &variable.method {
                Method::Tsk(formulas) => formulas[firing.conclusion.term].at(&inference.values),
                Method::Mamdani(mamdani) => {
                    self.defuzzified(mamdani, &places, &[*firing]).unwrap_or(variable.default)
                }
            },
        };
        let mut rules: Vec<_> = estimate.firings.iter().map(describe).collect();
        rules.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        let method = match &variable.method {
            _ if rules.is_empty() => "the default, since no rule fired".to_owned(),
            Method::Tsk(_) => "the mean of the rules' values, weighted by their strengths".to_owned(),
            Method::Mamdani(mamdani) => {
                format!("{} of the sets that the rules conclude", mamdani.defuzzifier.describe())
            }
        };
        let grade = |index: usize| {
            let (name, terms) = self.testable(index);
            let memberships = (0..terms)
                .map(|term| self.tested_term(index, term).to_owned())
                .zip(inference.memberships[index].iter().copied());
            Graded {
                name: name.to_owned(),
                value: inference.values.get(index).copied(),
                memberships: memberships.collect(),
            }
        };
        Explanation {
            value: estimate.value,
            method,
            graded: self.tested_for(output).map(grade).collect(),
            rules,
        }
    }

    /// The variables that an output's rules test, themselves or through an aggregate.
    fn tested_for(&self, output: usize) -> impl Iterator<Item = usize> {
        let mut is_tested = vec![false; self.testables()];
        for clause in self.rules.iter().filter(|rule| rule.concludes(output)).flat_map(|rule| &rule.clauses) {
            is_tested[clause.variable] = true;
        }
        for (index, aggregate) in self.aggregates.iter().enumerate().rev() {
            for clause in aggregate.terms.iter().flat_map(|(_, logic)| logic.leaves()) {
                is_tested[clause.variable] |= is_tested[self.inputs.len() + index];
            }
        }
        (0..is_tested.len()).filter(move |&index| is_tested[index])
    }

    fn condition(&self, firing: &Firing) -> String {
        let clause = |clause: &Clause| {
            statement(
                self.testable(clause.variable).0,
                clause.hedge,
                self.tested_term(clause.variable, clause.term),
            )
        };
        let rule = &self.rules[firing.rule];
        let clauses = rule
            .clauses
            .iter()
            .map(clause)
            .collect::<Vec<_>>()
            .join(&format!(" {} ", rule.connective.word()));
        if firing.conclusion.otherwise { format!("unless {clauses}") } else { clauses }
    }
}
