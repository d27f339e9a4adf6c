//! Fuzzy Markup Language, in the standard's dialect and the older one. Whatever we cannot run is refused by name.

mod element;
mod rules;
mod terms;
mod writer;

pub use element::FmlError;

use super::mamdani::{Defuzzifier, Mamdani};
use super::operators::Connective;
use super::system::{Aggregate, Formula, Method};
use super::{Input, Output, System};
use element::{Element, OLD_ROOT, parse_document};

type Read<T> = Result<T, FmlError>;

/// How the names of their elements start.
const UNSUPPORTED: [&str; 2] = ["Tsukamoto", "AnYa"];
const AGGREGATE: &str = "aggregatedFuzzyVariable";

impl System {
    /// Reads a Mamdani or TSK system from FML text.
    pub fn from_fml(text: &str) -> Result<System, FmlError> {
        // XML allows nothing before its declaration, but people leave blank lines or a title there.
        let content = &text[text.find('<').unwrap_or(0)..];
        let skipped = text[..text.len() - content.len()].matches('\n').count() as u32;
        let system =
            parse_document(content).and_then(|document| read_system(Element(document.root_element())));
        system.map_err(|error| FmlError { line: error.line + skipped, ..error })
    }
}

fn read_system(root: Element) -> Read<System> {
    if !root.is("fuzzySystem") && !root.is(OLD_ROOT) {
        return Err(root
            .error(format!("the root element must be <fuzzySystem> or <{OLD_ROOT}>, not <{}>", root.tag())));
    }
    root.0.descendants().map(Element).try_for_each(check_supported)?;
    let parts = root.children(&["knowledgeBase", "mamdaniRuleBase", "tskRuleBase", "RuleBase"])?;
    let variables =
        root.child("knowledgeBase")?.named_children(&["fuzzyVariable", "tskVariable", AGGREGATE])?;
    let (mut system, mut outputs) =
        (System::new(root.attribute("name").unwrap_or_default(), Vec::new()), Vec::new());
    for &variable in variables.iter().filter(|variable| !variable.is(AGGREGATE)) {
        if variable.is("tskVariable")
            || variable.choice_or_first("type", &[("input", false), ("output", true)])?
        {
            outputs.push(variable);
        } else {
            system.inputs.push(read_input(variable)?);
        }
    }
    for &variable in variables.iter().filter(|variable| variable.is(AGGREGATE)) {
        system.aggregates.push(read_aggregate(variable, &system)?);
    }
    system.outputs =
        outputs.into_iter().map(|output| read_output(output, system.inputs.len())).collect::<Read<_>>()?;
    for base in parts.into_iter().filter(|part| !part.is("knowledgeBase")) {
        system.rules.extend(rules::read_base(base, &system)?);
    }
    if system.rules.is_empty() { Err(root.error("the system has no rule")) } else { Ok(system) }
}

fn check_supported(element: Element) -> Read<()> {
    let starts =
        |kind: &&&str| element.tag().get(..kind.len()).is_some_and(|start| start.eq_ignore_ascii_case(kind));
    match UNSUPPORTED.iter().find(starts) {
        Some(kind) => Err(element.error(format!("{kind} systems are not supported; use Mamdani or TSK"))),
        None => Ok(()),
    }
}

fn read_input(variable: Element) -> Read<Input> {
    let domain = variable.number("domainleft")?..=variable.number("domainright")?;
    if domain.is_empty() {
        return Err(variable.error("domainleft must not be above domainright"));
    }
    Ok(Input { name: variable.name()?, domain, terms: terms::read_terms(variable)? })
}

/// It may build on the inputs, and on the aggregates before it.
fn read_aggregate(variable: Element, system: &System) -> Read<Aggregate> {
    let read_term = |term: Element| {
        Ok((
            term.name()?,
            terms::read_logic(term, "clause", &mut |clause| rules::read_clause(clause, system))?,
        ))
    };
    let terms =
        variable.named_children(&["aggregatedFuzzyTerm"])?.into_iter().map(read_term).collect::<Read<_>>()?;
    Ok(Aggregate { name: variable.name()?, terms })
}

fn read_output(variable: Element, inputs: usize) -> Read<Output> {
    let method = if variable.is("tskVariable") {
        variable.choice("combination", &[("WA", ())])?;
        let terms = variable.named_children(&["tskTerm"])?;
        Method::Tsk(terms.into_iter().map(|term| read_formula(term, inputs)).collect::<Read<_>>()?)
    } else {
        let Input { domain, terms, .. } = read_input(variable)?;
        Method::Mamdani(Mamdani {
            domain,
            terms,
            accumulation: variable.choice_or_first("accumulation", Connective::ORS)?,
            defuzzifier: variable.choice_or_first("defuzzifier", Defuzzifier::ALL)?,
        })
    };
    Ok(Output { name: variable.name()?, default: variable.number_or("defaultValue", 0.0)?, method })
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
    Ok(Formula { name: term.name()?, constant: values[0], coefficients: values[1..].to_vec() })
}
