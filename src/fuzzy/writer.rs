//! Writing a system as Fuzzy Markup Language.

use super::operators::{Connective, Hedge};
use super::shape::Shape;
use super::system::Formula;
use super::{Input, Output, Rule, System};

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn name_of<T: PartialEq>(wanted: T, table: &[(&'static str, T)]) -> Option<&'static str> {
    table.iter().find(|(_, known)| *known == wanted).map(|(name, _)| *name)
}

/// An element with its children indented below it.
fn element(tag: &str, attributes: &str, children: impl IntoIterator<Item = String>) -> String {
    let indent = |child: String| child.lines().map(|line| format!("  {line}\n")).collect::<String>();
    format!("<{tag}{attributes}>\n{}</{tag}>", children.into_iter().map(indent).collect::<String>())
}

fn named(name: &str) -> String {
    format!(" name=\"{}\"", escaped(name))
}

impl System {
    /// The text that [`System::from_fml`] reads back as this system, with a comment at its head.
    pub fn to_fml(&self, comment: &str) -> String {
        let variables =
            self.inputs.iter().map(input).chain(self.outputs.iter().map(|each| self.output(each)));
        let parts = [
            element("knowledgeBase", "", variables),
            element("tskRuleBase", &named("rules"), self.rules.iter().map(|each| self.rule(each))),
        ];
        let system = element(
            "fuzzySystem",
            &format!(" xmlns=\"http://www.ieee1855.org\"{}", named(&self.name)),
            parts,
        );
        // A comment can hold no two hyphens in a row.
        let comment: String =
            escaped(comment).lines().map(|line| format!("  {}\n", line.replace("--", "- - "))).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--\n{}-->\n{system}\n",
            comment.replace("--", "- -")
        )
    }

    fn output(&self, output: &Output) -> String {
        let term = |formula: &Formula| {
            let attributes =
                format!("{} order=\"{}\"", named(&formula.name), formula.coefficients.len().min(1));
            let constant = format!("<tskValue>{}</tskValue>", formula.constant);
            let coefficients = formula.coefficients.iter().zip(&self.inputs).map(|(value, input)| {
                format!("<tskValue>{value}</tskValue> <!-- {} -->", escaped(&input.name).replace('-', " "))
            });
            element("tskTerm", &attributes, [constant].into_iter().chain(coefficients))
        };
        let attributes = format!(
            "{} type=\"output\" combination=\"WA\" defaultValue=\"{}\"",
            named(&output.name),
            output.default
        );
        element("tskVariable", &attributes, output.formulas.iter().map(term))
    }

    fn rule(&self, rule: &Rule) -> String {
        let pair = |variable: &str, term: &str| {
            format!("<variable>{}</variable><term>{}</term>", escaped(variable), escaped(term))
        };
        let clauses = rule.clauses.iter().map(|clause| {
            let (input, hedge) =
                (&self.inputs[clause.input], clause.hedge.and_then(|hedge| name_of(hedge, Hedge::ALL)));
            let modifier = hedge.map_or(String::new(), |name| format!(" modifier=\"{name}\""));
            format!("<clause{modifier}>{}</clause>", pair(&input.name, &input.terms[clause.term].name))
        });
        let branch = |(tag, otherwise): (&str, bool)| {
            let conclusions = rule.conclusions.iter().filter(|conclusion| conclusion.otherwise == otherwise);
            let clauses: String = conclusions
                .map(|conclusion| {
                    let output = &self.outputs[conclusion.output];
                    format!(
                        "<tskClause>{}</tskClause>",
                        pair(&output.name, &output.formulas[conclusion.formula].name)
                    )
                })
                .collect();
            (!clauses.is_empty()).then(|| format!("<{tag}>{clauses}</{tag}>"))
        };
        let (connector, method) = match name_of(rule.connective, Connective::ANDS) {
            Some(method) => ("and", method),
            None => ("or", name_of(rule.connective, Connective::ORS).unwrap_or_default()),
        };
        let attributes = format!(
            "{} connector=\"{connector}\" {connector}Method=\"{method}\" weight=\"{}\"",
            named(&rule.name),
            rule.weight
        );
        let branches = [("tskThen", false), ("tskElse", true)].into_iter().filter_map(branch);
        element(
            "tskRule",
            &attributes,
            [element("antecedent", "", clauses), element("tskConsequent", "", branches)],
        )
    }
}

fn input(input: &Input) -> String {
    let terms = input.terms.iter().map(|term| {
        let complement = if term.complement { " complement=\"true\"" } else { "" };
        format!("<fuzzyTerm{}{complement}>{}</fuzzyTerm>", named(&term.name), shape(term.shape))
    });
    let (left, right) = (input.domain.start(), input.domain.end());
    element(
        "fuzzyVariable",
        &format!("{} domainleft=\"{left}\" domainright=\"{right}\" type=\"input\"", named(&input.name)),
        terms,
    )
}

fn shape(shape: Shape) -> String {
    let (kind, parameters) = match shape {
        Shape::Trapezoid([foot, _, c, d]) if foot.is_infinite() => ("leftLinear", vec![c, d]),
        Shape::Trapezoid([a, b, _, foot]) if foot.is_infinite() => ("rightLinear", vec![a, b]),
        Shape::Trapezoid([a, b, c, d]) if b == c => ("triangular", vec![a, b, d]),
        Shape::Trapezoid(points) => ("trapezoid", points.to_vec()),
        Shape::Gaussian { centre, width, bell: [from, _] } if from.is_finite() => {
            ("leftGaussian", vec![centre, width])
        }
        Shape::Gaussian { centre, width, bell: [_, to] } if to.is_finite() => {
            ("rightGaussian", vec![centre, width])
        }
        Shape::Gaussian { centre, width, .. } => ("gaussian", vec![centre, width]),
    };
    let parameters: String =
        (1..).zip(parameters).map(|(number, value)| format!(" param{number}=\"{value}\"")).collect();
    format!("<{kind}Shape{parameters}/>")
}
