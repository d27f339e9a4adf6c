//! Running a system on inputs.

use super::mamdani::Mamdani;
use super::system::{Clause, Conclusion, Formula, Method, hedged};
use super::{Rule, System};

/// A system's outputs, and how it came to them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inference {
    /// The inputs' values, within their domains.
    pub values: Vec<f64>,
    /// For each input and then each aggregated variable, its degree in each of its terms.
    pub memberships: Vec<Vec<f64>>,
    /// The value of each output.
    pub outputs: Vec<Estimate>,
}

/// The value of one output.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The result: `constant` plus all of `by_input`.
    pub value: f64,
    /// The part that no input accounts for. In a Mamdani system that is all of it.
    pub constant: f64,
    /// The part that each input adds.
    pub by_input: Vec<f64>,
    /// Each conclusion that holds at all.
    pub(super) firings: Vec<Firing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Firing {
    pub rule: usize,
    pub strength: f64,
    pub conclusion: Conclusion,
}

impl Clause {
    fn degree(&self, memberships: &[Vec<f64>]) -> f64 {
        hedged(self.hedge, memberships[self.variable][self.term])
    }
}

impl Rule {
    fn strength(&self, memberships: &[Vec<f64>]) -> f64 {
        self.weight * self.connective.fold(self.clauses.iter().map(|clause| clause.degree(memberships)))
    }
}

impl Formula {
    pub fn at(&self, values: &[f64]) -> f64 {
        self.constant
            + self.coefficients.iter().zip(values).map(|(coefficient, x)| coefficient * x).sum::<f64>()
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
        let mut memberships: Vec<Vec<f64>> = self
            .inputs
            .iter()
            .zip(&values)
            .map(|(input, &x)| input.terms.iter().map(|term| term.degree(x)).collect())
            .collect();
        for aggregate in &self.aggregates {
            let degrees =
                aggregate.terms.iter().map(|(_, logic)| logic.degree(&|clause| clause.degree(&memberships)));
            memberships.push(degrees.collect());
        }
        let mut firings = vec![Vec::new(); self.outputs.len()];
        for (index, rule) in self.rules.iter().enumerate() {
            let holds = rule.strength(&memberships);
            for &conclusion in &rule.conclusions {
                let strength = if conclusion.otherwise { 1.0 - holds } else { holds };
                firings[conclusion.output].extend((strength > 0.0).then_some(Firing {
                    rule: index,
                    strength,
                    conclusion,
                }));
            }
        }
        let estimate = |(output, firings): (&super::Output, Vec<Firing>)| {
            let mut by_input = vec![0.0; values.len()];
            let constant = match &output.method {
                Method::Tsk(formulas) => weighted_mean(formulas, &firings, &values, &mut by_input),
                Method::Mamdani(mamdani) => self.defuzzified(mamdani, &mamdani.places(), &firings),
            };
            let constant = constant.unwrap_or(output.default);
            Estimate { value: constant + by_input.iter().sum::<f64>(), constant, by_input, firings }
        };
        let outputs = self.outputs.iter().zip(firings).map(estimate).collect();
        Inference { values, memberships, outputs }
    }

    /// Each firing cuts its set down to its strength, and the sets are laid over each other.
    pub(super) fn defuzzified(&self, mamdani: &Mamdani, places: &[f64], firings: &[Firing]) -> Option<f64> {
        // Learned models have hundreds of narrow sets, so each is sampled only where it can be above 0.
        let reach = |Firing { conclusion, .. }: &Firing| {
            let term = &mamdani.terms[conclusion.term];
            let support = term.shape.support().filter(|_| !term.complement && conclusion.hedge.is_none());
            support.map_or(0..places.len(), |(left, right)| {
                places.partition_point(|&x| x < left)..places.partition_point(|&x| x <= right)
            })
        };
        let all = firings
            .iter()
            .map(reach)
            .reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))?;
        let mut samples: Vec<_> = places[all.clone()].iter().map(|&x| (x, 0.0)).collect();
        for firing @ &Firing { rule, strength, conclusion } in firings {
            let own = reach(firing);
            for (x, sum) in &mut samples[own.start - all.start..own.end - all.start] {
                let degree = hedged(conclusion.hedge, mamdani.terms[conclusion.term].degree(*x));
                *sum = mamdani.accumulation.join(*sum, self.rules[rule].activation.join(strength, degree));
            }
        }
        mamdani.defuzzify(&samples)
    }
}

/// Returns the part that comes from the formulas' constants, and adds the rest to `by_input`.
fn weighted_mean(
    formulas: &[Formula],
    firings: &[Firing],
    values: &[f64],
    by_input: &mut [f64],
) -> Option<f64> {
    let total: f64 = firings.iter().map(|firing| firing.strength).sum();
    let share = |firing: &Firing| {
        let (formula, share) = (&formulas[firing.conclusion.term], firing.strength / total);
        for ((part, coefficient), x) in by_input.iter_mut().zip(&formula.coefficients).zip(values) {
            *part += share * coefficient * x;
        }
        share * formula.constant
    };
    firings.iter().map(share).reduce(|a, b| a + b)
}
