//! Writing a system, always in the standard's dialect.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::AGGREGATE;
use super::rules::{MAMDANI, TSK, Tags};
use super::spelling::distinct;
use crate::fuzzy::curve::Interpolation;
use crate::fuzzy::mamdani::Defuzzifier;
use crate::fuzzy::operators::{Connective, Hedge, Logic, name_of};
use crate::fuzzy::shape::{Form, Shape};
use crate::fuzzy::system::{Aggregate, Clause, Conclusion, Formula, Method};
use crate::fuzzy::{Output, Rule, System, Term};

fn escaped(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    entities.into_iter().fold(text.to_owned(), |text, (sign, entity)| text.replace(sign, entity))
}

/// A name keeps even its line ends, which XML would read as spaces.
fn spelled(name: &str) -> String {
    ['\t', '\n', '\r']
        .into_iter()
        .fold(escaped(name), |text, sign| text.replace(sign, &format!("&#{};", sign as u8)))
}

/// An element with its children indented below it.
fn element(tag: &str, attributes: &str, children: impl IntoIterator<Item = String>) -> String {
    let indent = |child: String| child.lines().map(|line| format!("  {line}\n")).collect::<String>();
    format!("<{tag}{attributes}>\n{}</{tag}>", children.into_iter().map(indent).collect::<String>())
}

fn named(name: &str) -> String {
    format!(" name=\"{}\"", spelled(name))
}

fn method(connective: Connective) -> &'static str {
    name_of(connective, &[Connective::ANDS, Connective::ORS].concat())
}

fn clause(tag: &str, variable: &str, hedge: Option<Hedge>, term: &str) -> String {
    let modifier =
        hedge.map_or(String::new(), |hedge| format!(" modifier=\"{}\"", name_of(hedge, Hedge::ALL)));
    format!(
        "<{tag}{modifier}><variable>{}</variable><term>{}</term></{tag}>",
        spelled(variable),
        spelled(term)
    )
}

fn logic<T>(tree: &Logic<T>, leaf: &dyn Fn(&T) -> String) -> String {
    match tree {
        Logic::Leaf(only) => leaf(only),
        Logic::Joined(connective, parts) => {
            let attribute = if matches!(connective, Connective::And(_)) { "t-norm" } else { "t-conorm" };
            let attributes = format!(" {attribute}=\"{}\"", method(*connective));
            element(connective.word(), &attributes, parts.iter().map(|part| logic(part, leaf)))
        }
    }
}

impl System {
    /// The text that [`System::from_fml`] reads back as this system, with a comment at its head.
    pub fn to_fml(&self, comment: &str) -> String {
        let tested = (0..self.testables()).flat_map(|variable| {
            (0..self.testable(variable).1).map(move |term| self.tested_term(variable, term))
        });
        let concluded = self
            .outputs
            .iter()
            .flat_map(|output| (0..output.term_count()).map(|term| output.term_name(term)));
        let variables = (0..self.testables()).map(|variable| self.testable(variable).0);
        let variables = variables.chain(self.outputs.iter().map(|output| &*output.name)).collect();
        Writer { system: self, variables, terms: tested.chain(concluded).collect() }.document(comment)
    }
}

struct Writer<'a> {
    system: &'a System,
    /// The names that clauses refer to.
    variables: HashSet<&'a str>,
    terms: HashSet<&'a str>,
}

impl Writer<'_> {
    fn term_id(&self, name: &str) -> String {
        distinct(name, self.variables.contains(name))
    }

    /// For a rule or a rule base.
    fn rule_id(&self, name: &str) -> String {
        distinct(name, self.variables.contains(name) || self.terms.contains(name))
    }

    fn shape(&self, shape: &Shape) -> String {
        match shape {
            Shape::Plain(form, parameters) => {
                let numbered = (1..=form.parameters()).zip(parameters);
                let parameters: String =
                    numbered.map(|(number, value)| format!(" param{number}=\"{value}\"")).collect();
                format!("<{}{parameters}/>", name_of(*form, Form::ALL))
            }
            Shape::Points(curve) => element(
                "pointSetShape",
                &format!(" interpolationMethod=\"{}\"", name_of(curve.interpolation, Interpolation::ALL)),
                curve.points.iter().map(|(x, y)| format!("<point x=\"{x}\" y=\"{y}\"/>")),
            ),
            Shape::Circular(tree) => element(
                "circularDefinition",
                "",
                [logic(tree, &|term| format!("<termName>{}</termName>", spelled(&self.term_id(&term.name))))],
            ),
        }
    }

    fn fuzzy_variable(&self, name: &str, domain: &RangeInclusive<f64>, more: &str, terms: &[Term]) -> String {
        let terms = terms.iter().map(|term| {
            let complement = if term.complement { " complement=\"true\"" } else { "" };
            format!(
                "<fuzzyTerm{}{complement}>{}</fuzzyTerm>",
                named(&self.term_id(&term.name)),
                self.shape(&term.shape)
            )
        });
        let (left, right) = (domain.start(), domain.end());
        element(
            "fuzzyVariable",
            &format!("{} domainleft=\"{left}\" domainright=\"{right}\" {more}", named(name)),
            terms,
        )
    }

    fn document(&self, comment: &str) -> String {
        let variables = (self.system.inputs.iter())
            .map(|input| self.fuzzy_variable(&input.name, &input.domain, "type=\"input\"", &input.terms))
            .chain(self.system.aggregates.iter().map(|each| self.aggregate(each)))
            .chain(self.system.outputs.iter().map(|each| self.output(each)));
        let bases =
            self.system.rules.chunk_by(|a, b| self.tags(a) == self.tags(b) && a.activation == b.activation);
        let bases = bases.map(|rules| {
            let attributes = format!(
                "{} activationMethod=\"{}\"",
                named(&self.rule_id("rules")),
                method(rules[0].activation)
            );
            element(self.tags(&rules[0]).base, &attributes, rules.iter().map(|each| self.rule(each)))
        });
        let system = element(
            "fuzzySystem",
            &format!(" xmlns=\"http://www.ieee1855.org\"{}", named(&self.system.name)),
            [element("knowledgeBase", "", variables)].into_iter().chain(bases),
        );
        // A comment can hold no two hyphens in a row.
        let comment: String =
            escaped(comment).lines().map(|line| format!("  {}\n", line.replace("--", "- - "))).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!--\n{}-->\n{system}\n",
            comment.replace("--", "- -")
        )
    }

    fn tags(&self, rule: &Rule) -> Tags {
        if self.system.outputs[rule.conclusions[0].output].is_tsk() { TSK } else { MAMDANI }
    }

    fn test(&self, test: &Clause) -> String {
        let term = self.term_id(self.system.tested_term(test.variable, test.term));
        clause("clause", self.system.testable(test.variable).0, test.hedge, &term)
    }

    fn aggregate(&self, aggregate: &Aggregate) -> String {
        let terms = (aggregate.terms.iter()).map(|(name, tree)| {
            element(
                "aggregatedFuzzyTerm",
                &named(&self.term_id(name)),
                [logic(tree, &|test| self.test(test))],
            )
        });
        element(AGGREGATE, &format!("{} type=\"input\"", named(&aggregate.name)), terms)
    }

    fn output(&self, output: &Output) -> String {
        let attributes = |more: &str| format!("type=\"output\" {more} defaultValue=\"{}\"", output.default);
        match &output.method {
            Method::Tsk(formulas) => element(
                "tskVariable",
                &format!("{} {}", named(&output.name), attributes("combination=\"WA\"")),
                formulas.iter().map(|each| self.formula(each)),
            ),
            Method::Mamdani(mamdani) => {
                let (accumulation, defuzzifier) =
                    (method(mamdani.accumulation), name_of(mamdani.defuzzifier, Defuzzifier::ALL));
                let more =
                    attributes(&format!("accumulation=\"{accumulation}\" defuzzifier=\"{defuzzifier}\""));
                self.fuzzy_variable(&output.name, &mamdani.domain, &more, &mamdani.terms)
            }
        }
    }

    fn formula(&self, formula: &Formula) -> String {
        let (name, constant) =
            (named(&self.term_id(&formula.name)), format!("<tskValue>{}</tskValue>", formula.constant));
        if formula.coefficients.is_empty() {
            return format!("<tskTerm{name} order=\"0\">{constant}</tskTerm>");
        }
        let coefficients = formula.coefficients.iter().zip(&self.system.inputs).map(|(value, input)| {
            format!("<tskValue>{value}</tskValue> <!-- {} -->", spelled(&input.name).replace('-', " "))
        });
        element("tskTerm", &format!("{name} order=\"1\""), [constant].into_iter().chain(coefficients))
    }

    fn rule(&self, rule: &Rule) -> String {
        let tags = self.tags(rule);
        let conclude = |conclusion: &Conclusion| {
            let output = &self.system.outputs[conclusion.output];
            clause(
                tags.clause,
                &output.name,
                conclusion.hedge,
                &self.term_id(output.term_name(conclusion.term)),
            )
        };
        let branches = rule.conclusions.chunk_by(|a, b| a.otherwise == b.otherwise).map(|conclusions| {
            let tag = tags.branches[usize::from(conclusions[0].otherwise)];
            format!("<{tag}>{}</{tag}>", conclusions.iter().map(conclude).collect::<String>())
        });
        let (connector, method) = (rule.connective.word(), method(rule.connective));
        let attributes = format!(
            "{} connector=\"{connector}\" {connector}Method=\"{method}\" weight=\"{}\"",
            named(&self.rule_id(&rule.name)),
            rule.weight
        );
        let tests = rule.clauses.iter().map(|test| self.test(test));
        element(
            tags.rule,
            &attributes,
            [element("antecedent", "", tests), element(tags.consequent, "", branches)],
        )
    }
}
