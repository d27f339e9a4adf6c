//! Reading a variable's fuzzy sets.

use super::Read;
use super::element::{Element, MOST_PARTS};
use super::names::Index;
use super::spelling::plain;
use crate::fuzzy::Term;
use crate::fuzzy::curve::{Curve, Interpolation};
use crate::fuzzy::operators::{Connective, Logic};
use crate::fuzzy::shape::{Form, PARAMETERS, Shape};

const CIRCULAR: &str = "circularDefinition";
const POINT_SETS: [&str; 2] = ["pointSetShape", "UserShape"];
/// Lagrange's polynomial costs the square of its points at every sample, and swings wildly long before this.
const MOST_LAGRANGE_POINTS: usize = 32;

/// A term that is made of others holds copies of them: at most so many, and in a whole system so many copied shapes and points.
const MOST_COPIES: usize = 256;
pub(super) const MOST_COPIED: usize = 100_000;

pub(super) fn read_terms(variable: Element, budget: &mut usize) -> Read<Vec<Term>> {
    let siblings = variable.named_children(&["fuzzyTerm"])?;
    let names = Index::of(siblings.iter().map(|term| term.attribute("name").map_or("", plain)));
    let read =
        |index| Reader { siblings: &siblings, names: &names, open: Vec::new(), parts: 0, budget }.term(index);
    (0..siblings.len()).map(read).collect()
}

/// Reads one term, with the siblings that it is made of.
struct Reader<'a> {
    siblings: &'a [Element<'a>],
    names: &'a Index,
    /// The terms whose definitions are being read.
    open: Vec<usize>,
    parts: usize,
    budget: &'a mut usize,
}

/// How deep terms may be defined by terms that are defined by others.
const DEEPEST_DEFINITION: usize = 8;

impl Reader<'_> {
    fn term(&mut self, index: usize) -> Read<Term> {
        let term = self.siblings[index];
        self.parts += 1;
        if self.open.contains(&index) {
            return Err(term.error("the term is defined by itself"));
        } else if self.parts > MOST_COPIES || self.open.len() > DEEPEST_DEFINITION {
            let cause = format!(
                "the term is made of more than {MOST_COPIES} others, or more than {DEEPEST_DEFINITION} deep"
            );
            return Err(self.siblings[self.open[0]].error(cause));
        }
        let shapes: Vec<_> =
            Form::ALL.iter().map(|(tag, _)| *tag).chain(POINT_SETS).chain([CIRCULAR]).collect();
        let [element] = term.children(&shapes)?[..] else {
            return Err(term.error("a <fuzzyTerm> needs exactly one shape"));
        };
        if let Some(&outermost) = self.open.first() {
            let too_many = || {
                self.siblings[outermost]
                    .error(format!("terms made of others have more than {MOST_COPIED} parts in all"))
            };
            *self.budget = self.budget.checked_sub(1 + element.0.children().count()).ok_or_else(too_many)?;
        }
        let shape = match Form::ALL.iter().find(|(tag, _)| element.is(tag)) {
            Some(&(_, form)) => read_plain(element, form)?,
            None if element.is(CIRCULAR) => {
                self.open.push(index);
                let logic = read_logic(element, "termName", &mut |name| {
                    self.term(self.names.find(name, "term", plain(name.text()))?)
                })?;
                self.open.pop();
                Shape::Circular(Box::new(logic))
            }
            None => Shape::Points(read_curve(element)?),
        };
        let complement = term.choice_or_first("complement", &[("false", false), ("true", true)])?;
        Ok(Term { name: term.plain_name()?, shape, complement })
    }
}

fn read_plain(element: Element, form: Form) -> Read<Shape> {
    let mut parameters = [0.0; PARAMETERS];
    for (number, parameter) in (1..=form.parameters()).zip(&mut parameters) {
        *parameter = element.number(&format!("param{number}"))?;
    }
    // The older dialect names a slope by the side that it is on, and gives a pi by its centre and half-width.
    let (form, parameters) = match (form, parameters) {
        _ if !element.is_old() => (form, parameters),
        (Form::Falling, _) => (Form::Rising, parameters),
        (Form::Rising, _) => (Form::Falling, parameters),
        (Form::FallingBell, _) => (Form::RisingBell, parameters),
        (Form::RisingBell, _) => (Form::FallingBell, parameters),
        (Form::Pi, [centre, half, ..]) => (form, [centre - half, centre, 0.0, 0.0]),
        same => same,
    };
    if form.accepts(parameters) {
        Ok(Shape::Plain(form, parameters))
    } else {
        Err(element.error("a shape's points must ascend, and its width not be 0"))
    }
}

fn read_curve(element: Element) -> Read<Curve> {
    let interpolation = element.choice_or_first("interpolationMethod", Interpolation::ALL)?;
    let most = if interpolation == Interpolation::Lagrange { MOST_LAGRANGE_POINTS } else { MOST_PARTS };
    let points =
        element.children(&["point"])?.into_iter().map(|point| Ok((point.number("x")?, point.number("y")?)));
    let curve =
        Curve::new(points.collect::<Read<_>>()?, interpolation).filter(|curve| curve.points.len() <= most);
    curve.ok_or_else(|| {
        element.error(format!("the shape needs from 1 to {most} points, each with an x of its own"))
    })
}

/// The one tree of `<and>`, `<or>` and leaves in an element.
pub(super) fn read_logic<'a, T>(
    parent: Element<'a>,
    leaf: &str,
    read_leaf: &mut dyn FnMut(Element<'a>) -> Read<T>,
) -> Read<Logic<T>> {
    match parent.children(&["and", "or", leaf])?[..] {
        [root] => read_branch(root, leaf, read_leaf),
        _ => Err(parent.error(format!("<{}> needs exactly one <and> or <or>", parent.tag()))),
    }
}

fn read_branch<'a, T>(
    element: Element<'a>,
    leaf: &str,
    read_leaf: &mut dyn FnMut(Element<'a>) -> Read<T>,
) -> Read<Logic<T>> {
    if element.is(leaf) {
        return read_leaf(element).map(Logic::Leaf);
    }
    let (attribute, choices) =
        if element.is("and") { ("t-norm", Connective::ANDS) } else { ("t-conorm", Connective::ORS) };
    let parts = element.children(&["and", "or", leaf])?;
    if parts.is_empty() {
        return Err(element.error(format!("<{}> has nothing to join", element.tag())));
    }
    let parts = parts.into_iter().map(|part| read_branch(part, leaf, read_leaf)).collect::<Read<_>>()?;
    Ok(Logic::Joined(element.choice_or_first(attribute, choices)?, parts))
}
