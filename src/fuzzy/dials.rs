//! The numbers of a system, as parameters.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::shape::Shape;
use super::system::Method;
use super::{System, Term};
use crate::dials::Dials;

/// A step is this part of a number's range.
const STEPS: f64 = 20.0;

struct Panel<'a, 'b> {
    dials: &'a mut Dials<'b>,
    names: HashSet<String>,
}

impl Panel<'_, '_> {
    /// Its name is made of `parts`, as far as a spec can hold them.
    fn show(
        &mut self,
        number: &mut f64,
        parts: &[&str],
        range: RangeInclusive<f64>,
        step: f64,
        description: &str,
    ) {
        let plain = |part: &&str| part.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let mut name =
            System::DIAL_PREFIX.to_owned() + &parts.iter().map(plain).collect::<Vec<_>>().join(".");
        if !self.names.insert(name.clone()) {
            name += &format!(".{}", self.dials.listed.len());
        }
        let step = format!("{step:.1e}").parse().unwrap_or(step);
        if (range.end() - range.start()).is_finite() && step > 0.0 {
            self.dials.show(number, &name, range, step, description);
        }
    }

    /// Sets that are made of points stay as they are, and so do all of a variable in which one is made of others.
    fn sets(&mut self, variable: &str, terms: &mut [Term], domain: &RangeInclusive<f64>) {
        if terms.iter().any(|term| matches!(term.shape, Shape::Circular(_))) {
            return;
        }
        let width = domain.end() - domain.start();
        for Term { name, shape, .. } in terms {
            let Shape::Plain(form, parameters) = shape else { continue };
            for (index, number) in parameters[..form.parameters()].iter_mut().enumerate() {
                let (what, range) = match index < form.places() {
                    true => (format!("Point {}", index + 1), domain.clone()),
                    false => ("The width".to_owned(), width / STEPS / STEPS..=width),
                };
                let description = format!("{what} of the set \"{name}\" of {variable}");
                self.show(
                    number,
                    &[variable, name, &(index + 1).to_string()],
                    range,
                    width / STEPS,
                    &description,
                );
            }
            if !form.accepts(*parameters) {
                parameters[..form.places()].sort_by(f64::total_cmp);
            }
        }
    }
}

impl System {
    pub(crate) const DIAL_PREFIX: &str = "fml.";

    /// Shows each set's points, each formula's constant and nonzero coefficients, and each rule's weight.
    pub(crate) fn show(&mut self, dials: &mut Dials) {
        let mut panel = Panel { dials, names: HashSet::new() };
        self.inputs.iter_mut().for_each(|input| panel.sets(&input.name, &mut input.terms, &input.domain));
        for output in &mut self.outputs {
            // A formula has no domain, so the largest constant gives the scale.
            let (size, name) = (output.constants().map(f64::abs).fold(1.0, f64::max).ceil(), &output.name);
            let formulas = match &mut output.method {
                Method::Tsk(formulas) => formulas,
                Method::Mamdani(mamdani) => {
                    panel.sets(name, &mut mamdani.terms, &mamdani.domain);
                    continue;
                }
            };
            for formula in formulas {
                let term = formula.name.clone();
                let description = format!("The constant of the term \"{term}\" of {name}");
                panel.show(
                    &mut formula.constant,
                    &[name, &term],
                    -4.0 * size..=4.0 * size,
                    2.0 * size / STEPS,
                    &description,
                );
                for (coefficient, input) in
                    formula.coefficients.iter_mut().zip(&self.inputs).filter(|(number, _)| **number != 0.0)
                {
                    let size = 10_f64.powf(coefficient.abs().log10().ceil());
                    let description =
                        format!("What {} counts for in the term \"{term}\" of {name}", input.name);
                    let step = 4.0 * coefficient.abs() / STEPS;
                    panel.show(
                        coefficient,
                        &[name, &term, &input.name],
                        -4.0 * size..=4.0 * size,
                        step,
                        &description,
                    );
                }
            }
        }
        for rule in &mut self.rules {
            let description = format!("The weight of the rule \"{}\"", rule.name);
            panel.show(&mut rule.weight, &["weight", &rule.name], 0.0..=1.0, 2.0 / STEPS, &description);
        }
    }
}
