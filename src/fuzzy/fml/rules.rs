//! Reading a rule base.

use super::Read;
use super::element::Element;
use super::names::Names;
use crate::fuzzy::operators::{Connective, Hedge};
use crate::fuzzy::system::{Clause, Conclusion};
use crate::fuzzy::{Output, Rule};
use crate::text::quoted;

/// The elements of a kind of rule base.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tags {
    pub base: &'static str,
    pub rule: &'static str,
    pub consequent: &'static str,
    /// "Then" and "else".
    pub branches: [&'static str; 2],
    pub clause: &'static str,
}

pub(super) const MAMDANI: Tags = Tags {
    base: "mamdaniRuleBase",
    rule: "rule",
    consequent: "consequent",
    branches: ["then", "else"],
    clause: "clause",
};
pub(super) const TSK: Tags = Tags {
    base: "tskRuleBase",
    rule: "tskRule",
    consequent: "tskConsequent",
    branches: ["tskThen", "tskElse"],
    clause: "tskClause",
};

/// What rules can refer to.
pub(super) struct Scope<'a> {
    pub testable: &'a Names,
    pub concluded: &'a Names,
    pub outputs: &'a [Output],
}

pub(super) fn read_base(base: Element, scope: &Scope) -> Read<Vec<Rule>> {
    if let Some(kind) =
        base.attribute("type").filter(|kind| base.is("RuleBase") && !kind.eq_ignore_ascii_case("mamdani"))
    {
        return Err(base.error(format!(
            "a <RuleBase> of the type {} is not supported; use mamdani, or a <tskRuleBase>",
            quoted(kind)
        )));
    }
    let tags = if base.is(TSK.base) { TSK } else { MAMDANI };
    base.children(&[tags.rule])?.into_iter().map(|rule| read_rule(rule, base, tags, scope)).collect()
}

fn read_rule(rule: Element, base: Element, tags: Tags, scope: &Scope) -> Read<Rule> {
    let weight = rule.number_or("weight", 1.0)?;
    if !(0.0..=1.0).contains(&weight) {
        return Err(rule.error("a rule's weight must be from 0 to 1"));
    }
    let clauses = rule.child("antecedent")?.children(&["clause"])?;
    let clauses: Vec<_> =
        clauses.into_iter().map(|clause| read_clause(clause, scope.testable)).collect::<Read<_>>()?;
    let ([then, otherwise], mut conclusions) = (tags.branches, Vec::new());
    for part in rule.child(tags.consequent)?.children(&[then, otherwise, tags.clause])? {
        // The older dialect has no "then".
        for clause in if part.is(tags.clause) { vec![part] } else { part.children(&[tags.clause])? } {
            conclusions.push(read_conclusion(clause, tags, part.is(otherwise), scope)?);
        }
    }
    conclusions.sort_by_key(|conclusion| conclusion.otherwise);
    if clauses.is_empty() || conclusions.is_empty() {
        return Err(rule.error("a rule needs at least one clause to test, and one to conclude"));
    }
    let (connective, activation) =
        (read_connective(rule, base)?, base.choice_or_first("activationMethod", Connective::ANDS)?);
    Ok(Rule { name: rule.plain_name()?, weight, connective, activation, clauses, conclusions })
}

fn read_connective(rule: Element, base: Element) -> Read<Connective> {
    let (and, or) = (("andMethod", Connective::ANDS), ("orMethod", Connective::ORS));
    let (method, choices) = rule.choice_or_first("connector", &[("and", and), ("or", or)])?;
    let own = rule.choice(method, choices)?.or(rule.choice("operator", choices)?);
    own.map_or_else(|| base.choice_or_first(method, choices), Ok)
}

pub(super) fn read_clause(clause: Element, testable: &Names) -> Read<Clause> {
    let (variable, term) = testable.resolve(clause)?;
    Ok(Clause { variable, term, hedge: clause.choice("modifier", Hedge::ALL)? })
}

fn read_conclusion(clause: Element, tags: Tags, otherwise: bool, scope: &Scope) -> Read<Conclusion> {
    let (output, term) = scope.concluded.resolve(clause)?;
    let (variable, hedge) = (&scope.outputs[output], clause.choice("modifier", Hedge::ALL)?);
    if variable.is_tsk() != (tags == TSK) {
        return Err(clause.error(format!("{} is no output for a <{}>", quoted(&variable.name), tags.base)));
    } else if variable.is_tsk() && hedge.is_some() {
        return Err(clause.error("a <tskClause> takes no modifier"));
    }
    Ok(Conclusion { output, term, hedge, otherwise })
}
