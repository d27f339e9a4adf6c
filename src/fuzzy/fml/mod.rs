//! Fuzzy Markup Language, in the standard's dialect and the older one. Whatever we cannot run is refused by name.

mod element;
mod names;
mod rules;
mod spelling;
mod terms;
mod writer;

use std::path::Path;

pub use element::FmlError;

use super::mamdani::{Defuzzifier, Mamdani, OPEN_END};
use super::operators::Connective;
use super::system::{Aggregate, Formula, Method};
use super::{Input, Output, System};
use crate::text::{Decoded, Encoding, FileError, Hint, decode, read_bytes};
use element::{Element, OLD_ROOT, parse_document};
use names::Names;

type Read<T> = Result<T, FmlError>;

/// How the names of their elements start.
const UNSUPPORTED: [&str; 2] = ["Tsukamoto", "AnYa"];
const AGGREGATE: &str = "aggregatedFuzzyVariable";

const LARGEST_FILE_MIB: u64 = 32;

/// A file's text, in the encoding named or else in the one that it declares.
pub(crate) fn read_fml(path: &Path, encoding: Option<Encoding>) -> Result<Decoded, FileError> {
    let declared = |start: &str| {
        let (declaration, _) = start.split_once("<?xml")?.1.split_once("?>")?;
        Some(Hint::Declared(declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?.to_owned()))
    };
    decode(read_bytes(path, LARGEST_FILE_MIB)?, encoding, &declared)
}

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
    let mut budget = terms::MOST_COPIED;
    for &variable in variables.iter().filter(|variable| !variable.is(AGGREGATE)) {
        if variable.is("tskVariable")
            || variable.choice_or_first("type", &[("input", false), ("output", true)])?
        {
            outputs.push(variable);
        } else {
            system.inputs.push(read_input(variable, &mut budget)?);
        }
    }
    let mut testable = Names::default();
    for input in &system.inputs {
        testable.add(&input.name, input.terms.iter().map(|term| &*term.name));
    }
    for &variable in variables.iter().filter(|variable| variable.is(AGGREGATE)) {
        let aggregate = system.aggregates.push_mut(read_aggregate(variable, &testable)?);
        testable.add(&aggregate.name, aggregate.terms.iter().map(|(name, _)| &**name));
    }
    system.outputs = outputs
        .into_iter()
        .map(|output| read_output(output, system.inputs.len(), &mut budget))
        .collect::<Read<_>>()?;
    let mut concluded = Names::default();
    system.outputs.iter().for_each(|output| {
        concluded.add(&output.name, (0..output.term_count()).map(|term| output.term_name(term)))
    });
    for base in parts.into_iter().filter(|part| !part.is("knowledgeBase")) {
        system.rules.extend(rules::read_base(
            base,
            &rules::Scope { testable: &testable, concluded: &concluded, outputs: &system.outputs },
        )?);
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

fn read_input(variable: Element, budget: &mut usize) -> Read<Input> {
    let domain = match [variable.bound("domainleft")?, variable.bound("domainright")?] {
        // JFML takes Java's `Float.MIN_VALUE`, the least above 0, for the least of all.
        [left, OPEN_END] if left as f32 == f32::from_bits(1) => -OPEN_END..=OPEN_END,
        [left, right] => left..=right,
    };
    if domain.is_empty() {
        return Err(variable.error("domainleft must not be above domainright"));
    }
    Ok(Input { name: variable.name()?, domain, terms: terms::read_terms(variable, budget)? })
}

/// It may build on the inputs, and on the aggregates before it.
fn read_aggregate(variable: Element, testable: &Names) -> Read<Aggregate> {
    let read_term = |term: Element| {
        Ok((
            term.plain_name()?,
            terms::read_logic(term, "clause", &mut |clause| rules::read_clause(clause, testable))?,
        ))
    };
    let terms =
        variable.named_children(&["aggregatedFuzzyTerm"])?.into_iter().map(read_term).collect::<Read<_>>()?;
    Ok(Aggregate { name: variable.name()?, terms })
}

fn read_output(variable: Element, inputs: usize, budget: &mut usize) -> Read<Output> {
    let method = if variable.is("tskVariable") {
        variable.choice("combination", &[("WA", ())])?;
        let terms = variable.named_children(&["tskTerm"])?;
        Method::Tsk(terms.into_iter().map(|term| read_formula(term, inputs)).collect::<Read<_>>()?)
    } else {
        let Input { domain, terms, .. } = read_input(variable, budget)?;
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
    Ok(Formula { name: term.plain_name()?, constant: values[0], coefficients: values[1..].to_vec() })
}
