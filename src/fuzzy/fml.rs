//! Reading a system from Fuzzy Markup Language. Whatever we cannot run is refused by name.

use super::element::{Element, FmlError, parse_document};
use super::operators::{Connective, Hedge};
use super::shape::Shape;
use super::system::{Clause, Conclusion, Formula};
use super::{Input, Output, Rule, System, Term};
use crate::text::quoted;

type Read<T> = Result<T, FmlError>;

const SHAPES: &[&str] = &[
    "triangularShape",
    "trapezoidShape",
    "rectangularShape",
    "singletonShape",
    "leftLinearShape",
    "rightLinearShape",
    "gaussianShape",
    "leftGaussianShape",
    "rightGaussianShape",
];

impl System {
    /// Reads a TSK system from FML text.
    pub fn from_fml(text: &str) -> Result<System, FmlError> {
        // XML allows nothing before its declaration, but editors leave blank lines there.
        let content = text.trim_start();
        let skipped = text[..text.len() - content.len()].matches('\n').count() as u32;
        let system =
            parse_document(content).and_then(|document| read_system(Element(document.root_element())));
        system.map_err(|error| FmlError { line: error.line + skipped, ..error })
    }
}

fn read_system(root: Element) -> Read<System> {
    if !root.is("fuzzySystem") {
        return Err(root.error(format!("the root element must be <fuzzySystem>, not <{}>", root.tag())));
    }
    let parts = root.children(&["knowledgeBase", "tskRuleBase"])?;
    let variables = root.child("knowledgeBase")?.children(&["fuzzyVariable", "tskVariable"])?;
    check_names(&variables)?;
    let (inputs, outputs): (Vec<_>, Vec<_>) =
        variables.into_iter().partition(|variable| variable.is("fuzzyVariable"));
    let mut system = System {
        name: root.attribute("name").unwrap_or_default().to_owned(),
        outputs: outputs.into_iter().map(|output| read_output(output, inputs.len())).collect::<Read<_>>()?,
        inputs: inputs.into_iter().map(read_input).collect::<Read<_>>()?,
        rules: Vec::new(),
    };
    for base in parts.into_iter().filter(|part| part.is("tskRuleBase")) {
        for rule in base.children(&["tskRule"])? {
            system.rules.push(read_rule(rule, base, &system)?);
        }
    }
    if system.rules.is_empty() { Err(root.error("the system has no <tskRule>")) } else { Ok(system) }
}

fn check_names(siblings: &[Element]) -> Read<()> {
    let mut seen = std::collections::HashSet::new();
    for sibling in siblings {
        let name = sibling.required("name")?;
        if !seen.insert(name) {
            return Err(sibling.error(format!("the name {} is used twice", quoted(name))));
        }
    }
    Ok(())
}

fn read_input(variable: Element) -> Read<Input> {
    if variable.choice("type", &[("input", false), ("output", true)])? == Some(true) {
        return Err(variable.error("Mamdani outputs are not supported; use <tskVariable>"));
    }
    let domain = variable.number("domainleft")?..=variable.number("domainright")?;
    if domain.is_empty() {
        return Err(variable.error("domainleft must not be above domainright"));
    }
    let terms = variable.children(&["fuzzyTerm"])?;
    check_names(&terms)?;
    let terms = terms.into_iter().map(read_term).collect::<Read<_>>()?;
    Ok(Input { name: variable.required("name")?.to_owned(), domain, terms })
}

fn read_term(term: Element) -> Read<Term> {
    let [shape] = term.children(SHAPES)?[..] else {
        return Err(term.error("a <fuzzyTerm> needs exactly one shape"));
    };
    Ok(Term {
        name: term.required("name")?.to_owned(),
        shape: read_shape(shape)?,
        complement: term.choice("complement", &[("true", true), ("false", false)])?.unwrap_or(false),
    })
}

fn read_shape(element: Element) -> Read<Shape> {
    const FAR: f64 = f64::INFINITY;
    let p = |number: u8| element.number(&format!("param{number}"));
    let gaussian = |bell| Ok(Shape::Gaussian { centre: p(1)?, width: p(2)?, bell });
    let shape = match element.tag().to_ascii_lowercase().as_str() {
        "triangularshape" => Shape::Trapezoid([p(1)?, p(2)?, p(2)?, p(3)?]),
        "trapezoidshape" => Shape::Trapezoid([p(1)?, p(2)?, p(3)?, p(4)?]),
        "rectangularshape" => Shape::Trapezoid([p(1)?, p(1)?, p(2)?, p(2)?]),
        "singletonshape" => Shape::Trapezoid([p(1)?; 4]),
        "leftlinearshape" => Shape::Trapezoid([-FAR, -FAR, p(1)?, p(2)?]),
        "rightlinearshape" => Shape::Trapezoid([p(1)?, p(2)?, FAR, FAR]),
        "leftgaussianshape" => gaussian([p(1)?, FAR])?,
        "rightgaussianshape" => gaussian([-FAR, p(1)?])?,
        _ => gaussian([-FAR, FAR])?,
    };
    if shape.is_valid() {
        Ok(shape)
    } else {
        Err(element.error("a shape's points must ascend, and its width be above 0"))
    }
}

fn read_output(variable: Element, inputs: usize) -> Read<Output> {
    variable.choice("combination", &[("WA", ())])?;
    let terms = variable.children(&["tskTerm"])?;
    check_names(&terms)?;
    Ok(Output {
        name: variable.required("name")?.to_owned(),
        default: variable.number_or("defaultValue", 0.0)?,
        formulas: terms.into_iter().map(|term| read_formula(term, inputs)).collect::<Read<_>>()?,
    })
}

fn read_formula(term: Element, inputs: usize) -> Read<Formula> {
    let values = term.children(&["tskValue"])?;
    let values: Vec<f64> =
        values.into_iter().map(|value| value.parse_number(value.text())).collect::<Read<_>>()?;
    let first_order = term.choice("order", &[("0", false), ("1", true)])?.unwrap_or(values.len() > 1);
    let needed = if first_order { 1 + inputs } else { 1 };
    if values.len() != needed {
        let wanted = if first_order { "a constant and one for each input" } else { "just a constant" };
        return Err(
            term.error(format!("the term has {} <tskValue>s but needs {needed}: {wanted}", values.len()))
        );
    }
    Ok(Formula {
        name: term.required("name")?.to_owned(),
        constant: values[0],
        coefficients: values[1..].to_vec(),
    })
}

fn read_rule(rule: Element, base: Element, system: &System) -> Read<Rule> {
    let and = ("andMethod", Connective::ANDS);
    let (method, choices) =
        rule.choice("connector", &[("and", and), ("or", ("orMethod", Connective::ORS))])?.unwrap_or(and);
    let connective = rule.choice(method, choices)?.or(base.choice(method, choices)?).unwrap_or(choices[0].1);
    let weight = rule.number_or("weight", 1.0)?;
    if !(0.0..=1.0).contains(&weight) {
        return Err(rule.error("a rule's weight must be from 0 to 1"));
    }
    let clauses = rule.child("antecedent")?.children(&["clause"])?;
    let clauses: Vec<_> =
        clauses.into_iter().map(|clause| read_clause(clause, &system.inputs)).collect::<Read<_>>()?;
    let mut conclusions = Vec::new();
    for branch in rule.child("tskConsequent")?.children(&["tskThen", "tskElse"])? {
        for clause in branch.children(&["tskClause"])? {
            let output = resolve(clause, "variable", system.outputs.iter().map(|output| &output.name))?;
            let formula =
                resolve(clause, "term", system.outputs[output].formulas.iter().map(|formula| &formula.name))?;
            conclusions.push(Conclusion { output, formula, otherwise: branch.is("tskElse") });
        }
    }
    if clauses.is_empty() || conclusions.is_empty() {
        return Err(rule.error("a rule needs at least one <clause> and one <tskClause>"));
    }
    Ok(Rule { name: rule.required("name")?.to_owned(), weight, connective, clauses, conclusions })
}

fn read_clause(clause: Element, inputs: &[Input]) -> Read<Clause> {
    let input = resolve(clause, "variable", inputs.iter().map(|input| &input.name))?;
    let term = resolve(clause, "term", inputs[input].terms.iter().map(|term| &term.name))?;
    Ok(Clause { input, term, hedge: clause.choice("modifier", Hedge::ALL)? })
}

/// The index among `names` of the one that a clause's `<variable>` or `<term>` gives.
fn resolve<'a>(clause: Element, tag: &str, names: impl Iterator<Item = &'a String>) -> Read<usize> {
    let reference = clause.child(tag)?;
    reference.find(tag, reference.text(), &names.map(String::as_str).collect::<Vec<_>>())
}
