//! The fuzzy policy's model: one FML file that gives military strength, and from it a depth.

use super::Features;
use crate::fuzzy::{FiredRule, Graded, ModelError, System};

/// A fuzzy system with the outputs `military strength` and `extra depth`.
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
        DepthModel::of(System::from_fml(text)?, inputs)
    }

    pub(crate) fn system(&self) -> &System {
        &self.system
    }

    pub(crate) fn of(system: System, inputs: &[&str]) -> Result<DepthModel, ModelError> {
        let known = [inputs, &Features::PROBED, &[Self::STRENGTH_INPUT]].concat();
        system.inputs_among(&known)?;
        let output = |name| system.output_named(name);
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
        let second = self.system.infer(&self.values(features, strength.value));
        let depth = self.system.explain(&second, self.depth_output);

        let names = self.system.inputs().iter().map(|input| input.name.clone());
        let parts =
            names.zip(strength.by_input.iter().copied()).chain([("constant".to_owned(), strength.constant)]);
        Reasoning {
            model: self.system.name().to_owned(),
            strength: strength.value,
            strength_terms: parts.filter(|(_, part)| *part != 0.0).collect(),
            graded: depth.graded,
            rules: depth.rules,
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
}
