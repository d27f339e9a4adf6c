//! The fuzzy policy's model: one FML file that gives military strength, and from it a depth.

use super::Features;
use crate::fuzzy::{FmlError, Inference, System};
use crate::text::unknown;

/// Why an FML text is not a depth model.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// It is no fuzzy system.
    #[error(transparent)]
    Fml(#[from] FmlError),
    /// It lacks an output.
    #[error("a depth model needs a <tskVariable> named \"{0}\"")]
    MissingOutput(&'static str),
    /// It asks for an input that the game does not give.
    #[error("{0}")]
    UnknownInput(String),
}

/// A TSK system with the outputs `military strength` and `extra depth`.
///
/// It is run twice: for the strength, and then, with that as the input `strength`, for the depth.
/// That is rounded to whole plies or, if there is a variable `allowed extra depth`, to the nearest of its
/// terms: without quiescence, some depths play worse than shallower ones.
#[derive(Clone, Debug, PartialEq)]
pub struct DepthModel {
    system: System,
    strength_output: usize,
    depth_output: usize,
    rungs: Vec<f64>,
}

/// An input of the depth rules, and its degree in each of its fuzzy sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Graded {
    /// The input's name.
    pub name: String,
    /// Its value.
    pub value: f64,
    /// Each set's name, and the degree.
    pub memberships: Vec<(String, f64)>,
}

/// A depth rule that fired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FiredRule {
    /// Its name.
    pub name: String,
    /// How strongly, from 0 to 1.
    pub strength: f64,
    /// The plies that it would add.
    pub extra: f64,
}

/// What the model makes of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reasoning {
    /// The model's name.
    pub model: String,
    /// The side to move's military strength.
    pub strength: f64,
    /// The parts that it is the sum of, by input.
    pub strength_terms: Vec<(String, f64)>,
    /// The inputs that the depth rules test.
    pub graded: Vec<Graded>,
    /// The depth rules that fired, strongest first.
    pub rules: Vec<FiredRule>,
    /// The plies to add to the base depth, before rounding.
    pub extra: f64,
}

impl Reasoning {
    /// Each term of the strength that does not round to nothing, such as `lead +0.15`.
    pub(crate) fn term_texts(&self) -> Vec<String> {
        let terms = self.strength_terms.iter().map(|(name, part)| format!("{name} {part:+.2}"));
        let shown: Vec<_> =
            terms.filter(|text| !text.ends_with("+0.00") && !text.ends_with("-0.00")).collect();
        if shown.is_empty() { vec!["0".to_owned()] } else { shown }
    }
}

impl DepthModel {
    /// The output that is worked out first.
    pub(crate) const STRENGTH_OUTPUT: &'static str = "military strength";
    /// The input through which the depth rules read it.
    pub(crate) const STRENGTH_INPUT: &'static str = "strength";
    /// The output that is added to the base depth.
    pub(crate) const DEPTH_OUTPUT: &'static str = "extra depth";
    /// The variable whose terms list the values that it is rounded to.
    pub(crate) const RUNGS_OUTPUT: &'static str = "allowed extra depth";

    /// Reads a model whose inputs are any of `inputs`, [`Features::PROBED`] and `strength`.
    pub fn from_fml(text: &str, inputs: &[&str]) -> Result<DepthModel, ModelError> {
        let system = System::from_fml(text)?;
        let known = [inputs, &Features::PROBED, &[Self::STRENGTH_INPUT]].concat();
        if let Some(stray) = system
            .inputs()
            .iter()
            .find(|input| !known.iter().any(|name| input.name.eq_ignore_ascii_case(name)))
        {
            return Err(ModelError::UnknownInput(unknown("input", &stray.name, &known)));
        }
        let output = |name| {
            let found = system.outputs().iter().position(|output| output.name.eq_ignore_ascii_case(name));
            found.ok_or(ModelError::MissingOutput(name))
        };
        Ok(DepthModel {
            strength_output: output(Self::STRENGTH_OUTPUT)?,
            depth_output: output(Self::DEPTH_OUTPUT)?,
            rungs: output(Self::RUNGS_OUTPUT)
                .map_or(Vec::new(), |index| system.outputs()[index].constants().collect()),
            system,
        })
    }

    /// Whether it has an input that takes a search to find.
    pub fn needs_probe(&self) -> bool {
        let is_probed = |name: &str| Features::PROBED.iter().any(|probed| probed.eq_ignore_ascii_case(name));
        self.system.inputs().iter().any(|input| is_probed(&input.name))
    }

    /// The whole plies that an extra depth stands for.
    pub(super) fn rounded(&self, extra: f64) -> f64 {
        let nearest =
            self.rungs.iter().copied().min_by(|a, b| (a - extra).abs().total_cmp(&(b - extra).abs()));
        nearest.unwrap_or(extra).round()
    }

    /// Runs the model.
    pub fn reason(&self, features: &Features) -> Reasoning {
        let first = self.system.infer(&self.values(features, 0.0));
        let strength = &first.outputs[self.strength_output];
        let values = self.values(features, strength.value);
        let second = self.system.infer(&values);
        let depth = &second.outputs[self.depth_output];

        let names = self.system.inputs().iter().map(|input| input.name.clone());
        let parts =
            names.zip(strength.by_input.iter().copied()).chain([("constant".to_owned(), strength.constant)]);
        let describe = |&(rule, strength, extra): &(usize, f64, f64)| FiredRule {
            name: self.system.rules()[rule].name.clone(),
            strength,
            extra,
        };
        let mut rules: Vec<_> = depth.fired.iter().map(describe).collect();
        rules.sort_by(|a, b| b.strength.total_cmp(&a.strength));
        Reasoning {
            model: self.system.name().to_owned(),
            strength: strength.value,
            strength_terms: parts.filter(|(_, part)| *part != 0.0).collect(),
            graded: self.graded(&values, &second),
            rules,
            extra: depth.value,
        }
    }

    fn values(&self, features: &Features, strength: f64) -> Vec<f64> {
        let given = || features.inputs.iter().copied().chain([(Self::STRENGTH_INPUT, strength)]);
        let value = |name: &str| {
            given().find(|(known, _)| known.eq_ignore_ascii_case(name)).map_or(0.0, |(_, value)| value)
        };
        self.system.inputs().iter().map(|input| value(&input.name)).collect()
    }

    fn graded(&self, values: &[f64], inference: &Inference) -> Vec<Graded> {
        let depth_rules = || self.system.rules().iter().filter(|rule| rule.concludes(self.depth_output));
        let is_tested =
            |&index: &usize| depth_rules().any(|rule| rule.tested_inputs().any(|input| input == index));
        let grade = |index: usize| {
            let input = &self.system.inputs()[index];
            let terms = input.terms.iter().map(|term| term.name.clone());
            let memberships = terms.zip(inference.memberships[index].iter().copied()).collect();
            Graded { name: input.name.clone(), value: values[index], memberships }
        };
        (0..values.len()).filter(is_tested).map(grade).collect()
    }
}
