//! The shape of a fitted model: its inputs, fuzzy sets and rules. Only the rules' conclusions are fitted.

use super::regression::{Column, Design, design};
use super::survey::Sample;
use crate::any::AnyGame;
use crate::any::Form;
use crate::fuzzy::{Input, System};
use crate::search::depth::{DepthModel, Features};

const PHASE: &str = "phase";
const PHASES: [(&str, f64); 3] = [("opening", 0.0), ("middle", 1.0), ("end", 2.0)];
/// In hundreds of points.
const STRENGTHS: [(&str, f64); 3] = [("weak", -1.0), ("even", 0.0), ("strong", 1.0)];
const MOST_STRENGTH: f64 = 4.0;
/// The domains of [`Features::PROBED`]. A gap of a hundred points makes a move as plain as any greater one.
const PROBED_DOMAINS: [[f64; 2]; 4] = [[-12.0, 12.0], [0.0, 1.0], [0.0, 1.0], [0.0, 12.0]];
/// The probed input that is a term of military strength. The others bear on the depth alone.
const LEAD: &str = Features::PROBED[0];
/// The strengths at which the worth of a ply may change course.
const BENDS: [f64; 3] = [0.4, 1.0, MOST_STRENGTH];
const DECIMALS: f64 = 1e4;

/// The rules for one output.
pub struct RuleBase {
    output: &'static str,
    /// Each rule's name, and its clauses as an input and a set.
    rules: Vec<(String, Vec<(usize, usize)>)>,
    /// The inputs that the conclusions are linear in.
    terms: Vec<usize>,
}

/// The fitted conclusions of the rules for one output.
pub struct Conclusions {
    pub output: &'static str,
    pub terms: Vec<String>,
    /// Each rule's name, and its coefficient of each term.
    pub rules: Vec<(String, Vec<f64>)>,
}

pub struct Blueprint {
    pub inputs: Vec<Input>,
    /// The place of `strength` among the inputs.
    strength_input: usize,
    pub strength: RuleBase,
    pub depth: RuleBase,
}

impl Blueprint {
    pub fn of(game: AnyGame, form: Form) -> Blueprint {
        let is_probed = form == Form::Probed;
        let own = game.depth_inputs.iter().filter(|input| is_probed || input.in_paper);
        let own = own.map(|input| (input.name, input.domain, input.in_strength, input.in_depth));
        let probed = Features::PROBED.into_iter().zip(PROBED_DOMAINS).filter(|_| is_probed);
        let all: Vec<_> = own
            .chain(probed.map(|(name, domain)| (name, domain, name == LEAD, name != LEAD)))
            .chain([(DepthModel::STRENGTH_INPUT, [-MOST_STRENGTH, MOST_STRENGTH], false, true)])
            .collect();
        let (strength_input, phase) =
            (all.len() - 1, all.iter().position(|input| input.0 == PHASE).unwrap_or(0));
        let input = |(index, &(name, [left, right], ..)): (usize, &(&str, [f64; 2], bool, bool))| {
            let ends = [("low", left), ("high", right)];
            let peaks: &[_] = if index == phase {
                &PHASES
            } else if index == strength_input {
                &STRENGTHS
            } else {
                &ends
            };
            Input::partitioned(name, left..=right, peaks)
        };
        let by_phase = PHASES
            .iter()
            .enumerate()
            .map(|(set, (name, _))| (format!("strength in the {name}"), vec![(phase, set)]));
        // Nobody is weak or strong before the first capture.
        let mut by_both = vec![(PHASES[0].0.to_owned(), vec![(phase, 0)])];
        for (set, (name, _)) in PHASES.iter().enumerate().skip(1) {
            let rule = |(grade, (word, _)): (usize, &(&str, f64))| {
                (format!("{name} and {word}"), vec![(phase, set), (strength_input, grade)])
            };
            by_both.extend(STRENGTHS.iter().enumerate().map(rule));
        }
        let indices = || 0..all.len();
        Blueprint {
            inputs: all.iter().enumerate().map(input).collect(),
            strength_input,
            strength: RuleBase {
                output: DepthModel::STRENGTH_OUTPUT,
                rules: by_phase.collect(),
                terms: indices().filter(|&index| all[index].2).collect(),
            },
            depth: RuleBase {
                output: DepthModel::DEPTH_OUTPUT,
                rules: by_both,
                terms: indices().filter(|&index| all[index].3).collect(),
            },
        }
    }

    /// A sample's inputs, which have these names, as the model will see them.
    pub fn values(&self, sample: &Sample, names: &[&str], strength: f64) -> Vec<f64> {
        let value = |input: &Input| {
            let value = names
                .iter()
                .position(|name| *name == input.name)
                .map_or(strength, |index| sample.inputs[index].into());
            value.clamp(*input.domain.start(), *input.domain.end())
        };
        self.inputs.iter().map(value).collect()
    }

    /// The design in which a rule base's output is linear: each rule's firing strength times 1 and each term.
    pub fn design(&self, base: &RuleBase, positions: &[Vec<f64>]) -> Design {
        design(positions.iter().map(|values| {
            let terms = || [1.0].into_iter().chain(base.terms.iter().map(|&input| values[input]));
            self.firing(base, values).flat_map(|firing| terms().map(move |term| firing * term)).collect()
        }))
    }

    /// These add up to 1, since the sets of each input do.
    fn firing(&self, base: &RuleBase, values: &[f64]) -> impl Iterator<Item = f64> {
        let degree = |&(input, set): &(usize, usize)| self.inputs[input].terms[set].degree(values[input]);
        base.rules.iter().map(move |(_, clauses)| clauses.iter().map(degree).product())
    }

    /// What the cost and the gain of a search are regressed on.
    pub fn traits(&self, positions: &[Vec<f64>]) -> Design {
        design(positions.iter().map(|values| {
            let bends = BENDS.map(|bend| values[self.strength_input].abs().min(bend));
            self.depth
                .terms
                .iter()
                .map(|&input| values[input])
                .chain(bends)
                .chain(self.firing(&self.strength, values))
                .collect()
        }))
    }

    /// Adds a rule base with its fitted conclusions to a system.
    pub fn conclude(&self, base: &RuleBase, fitted: &Column, system: &mut System) -> Conclusions {
        let mut rules = Vec::new();
        for ((name, clauses), numbers) in
            base.rules.iter().zip(fitted.as_slice().chunks(1 + base.terms.len()))
        {
            // Adding 0 turns -0 into 0.
            let numbers: Vec<f64> =
                numbers.iter().map(|number| (number * DECIMALS).round() / DECIMALS + 0.0).collect();
            let mut coefficients = vec![0.0; self.inputs.len()];
            base.terms.iter().zip(&numbers[1..]).for_each(|(&input, &number)| coefficients[input] = number);
            let conclusion = system.add_formula(base.output, name, numbers[0], coefficients);
            system.add_rule(name, clauses, conclusion);
            rules.push((name.clone(), numbers));
        }
        let names = base.terms.iter().map(|&input| self.inputs[input].name.clone());
        Conclusions {
            output: base.output,
            terms: ["constant".to_owned()].into_iter().chain(names).collect(),
            rules,
        }
    }
}
