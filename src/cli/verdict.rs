//! What a check has found, as text and as JSON.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::output;
use crate::check::{Finding, Group, Place, Severity, Verdict};
use crate::text::counted;

/// The exit status when there is an error.
const FAULTY: u8 = 3;
const SHOWN_OF_A_GROUP: usize = 3;

pub fn print(verdict: &Verdict, as_json: bool) -> Result<ExitCode> {
    match as_json {
        true => output::print_json(&json(verdict))?,
        false => {
            // A clean report must not be taken for more than it is.
            let left_out = verdict.left_out.filter(|_| verdict.groups.is_empty());
            let caveat = left_out.map_or(String::new(), |sentence| format!("{sentence}\n"));
            output::print(&format!("{}{caveat}{} in {}\n", text(verdict), verdict.tally(), verdict.scope))?
        }
    };
    Ok(status(verdict))
}

pub fn status(verdict: &Verdict) -> ExitCode {
    if verdict.has_errors() { FAULTY.into() } else { ExitCode::SUCCESS }
}

pub fn text(verdict: &Verdict) -> String {
    let mut text = String::new();
    for Group { rule, severity, count, findings, .. } in &verdict.groups {
        text += &format!(
            "{}[{}]: {} ({})\n",
            severity.name(),
            rule.name(),
            rule.title(),
            counted(*count as usize, "time")
        );
        for finding in findings.iter().take(SHOWN_OF_A_GROUP) {
            text += &format!("  {}\n    {}\n", finding.place.text(), finding.text);
        }
        text += &format!("  {}\n\n", rule.advice());
    }
    text
}

pub fn json(verdict: &Verdict) -> Value {
    let finding = |(group, Finding { place, text }): (&Group, &Finding)| {
        let message = format!("{text} {}", group.rule.advice());
        let mut fields =
            json!({ "rule": group.rule.name(), "severity": group.severity.name(), "message": message });
        match place {
            Place::Node { id, path, nodes } => {
                (fields["node"], fields["path"], fields["subtree"]) = (json!(id), json!(path), json!(nodes))
            }
            Place::Position(text) => fields["position"] = json!(text),
        }
        fields
    };
    let group = |group: &Group| json!({ "rule": group.rule.name(), "severity": group.severity.name(), "count": group.count });
    json!({
        "errors": verdict.count(Severity::Error),
        "warnings": verdict.count(Severity::Warning),
        "findings": verdict.findings().map(finding).collect::<Vec<_>>(),
        "groups": verdict.groups.iter().map(group).collect::<Vec<_>>(),
    })
}
