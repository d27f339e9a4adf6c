//! Running a system on inputs.

use super::{Rule, System};

/// A system's outputs, and how it came to them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// For each input, its degree in each of its terms.
    pub memberships: Vec<Vec<f64>>,
    /// The value of each output.
    pub outputs: Vec<Estimate>,
}

/// The value of one output: the mean of its rules' conclusions, weighted by their strengths.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The result: `constant` plus all of `by_input`.
    pub value: f64,
    /// The part that no input accounts for.
    pub constant: f64,
    /// The part that each input adds.
    pub by_input: Vec<f64>,
    /// The rules that fired: each one's index, its strength, and the value that it concluded.
    pub fired: Vec<(usize, f64, f64)>,
}

impl Rule {
    fn strength(&self, memberships: &[Vec<f64>]) -> f64 {
        let degrees = self.clauses.iter().map(|clause| {
            let degree = memberships[clause.input][clause.term];
            clause.hedge.map_or(degree, |hedge| hedge.apply(degree))
        });
        self.weight * degrees.reduce(|a, b| self.connective.join(a, b)).unwrap_or(0.0)
    }
}

impl System {
    /// Runs the system on one value for each of [`System::inputs`]. A missing value counts as 0.
    pub fn infer(&self, values: &[f64]) -> Inference {
        let padded = values.iter().chain(std::iter::repeat(&0.0));
        let values: Vec<f64> = self
            .inputs
            .iter()
            .zip(padded)
            .map(|(input, x)| x.clamp(*input.domain.start(), *input.domain.end()))
            .collect();
        let memberships: Vec<Vec<f64>> = self
            .inputs
            .iter()
            .zip(&values)
            .map(|(input, &x)| input.terms.iter().map(|term| term.degree(x)).collect())
            .collect();
        let strengths: Vec<f64> = self.rules.iter().map(|rule| rule.strength(&memberships)).collect();
        let outputs =
            (0..self.outputs.len()).map(|output| self.estimate(output, &values, &strengths)).collect();
        Inference { memberships, outputs }
    }

    fn estimate(&self, output: usize, values: &[f64], strengths: &[f64]) -> Estimate {
        let mut firings = Vec::new();
        for (index, (rule, &strength)) in self.rules.iter().zip(strengths).enumerate() {
            for conclusion in rule.conclusions.iter().filter(|conclusion| conclusion.output == output) {
                let strength = if conclusion.otherwise { 1.0 - strength } else { strength };
                if strength > 0.0 {
                    firings.push((index, strength, &self.outputs[output].formulas[conclusion.formula]));
                }
            }
        }
        let total: f64 = firings.iter().map(|(_, strength, _)| strength).sum();
        let mut constant = if firings.is_empty() { self.outputs[output].default } else { 0.0 };
        let (mut by_input, mut fired) = (vec![0.0; values.len()], Vec::new());
        for (rule, strength, formula) in firings {
            let mut concluded = formula.constant;
            constant += strength / total * formula.constant;
            for ((part, coefficient), x) in by_input.iter_mut().zip(&formula.coefficients).zip(values) {
                concluded += coefficient * x;
                *part += strength / total * coefficient * x;
            }
            fired.push((rule, strength, concluded));
        }
        Estimate { value: constant + by_input.iter().sum::<f64>(), constant, by_input, fired }
    }
}
