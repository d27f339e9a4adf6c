//! What a check has found, grouped by kind, in bounded memory.

use std::collections::BTreeMap;

use super::Rule;
use crate::text::counted;

/// Of each group, this many are kept and the rest only counted.
const MOST_KEPT: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It is certainly wrong.
    Error,
    /// A sound engine might do it.
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        ["error", "warning"][self as usize]
    }

    pub(super) fn error_if(is_certain: bool) -> Severity {
        if is_certain { Severity::Error } else { Severity::Warning }
    }
}

#[derive(Clone, Debug)]
pub enum Place {
    /// A node of a trace, the moves to it, and the size of its subtree.
    Node {
        id: u64,
        path: Vec<String>,
        nodes: u64,
    },
    Position(String),
}

impl Place {
    pub fn text(&self) -> String {
        match self {
            Place::Node { id, path, .. } if path.is_empty() => format!("node {id}, the root"),
            Place::Node { id, path, nodes } => {
                format!("node {id}, after {} ({})", path.join(" "), counted(*nodes as usize, "node"))
            }
            Place::Position(text) => text.clone(),
        }
    }

    pub fn node(&self) -> Option<u64> {
        if let Place::Node { id, .. } = self { Some(*id) } else { None }
    }

    fn size(&self) -> u64 {
        if let Place::Node { nodes, .. } = self { *nodes } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub place: Place,
    /// What happened there, with the numbers.
    pub text: String,
}

/// The findings of one kind, the smallest subtree first.
#[derive(Clone, Debug)]
pub struct Group {
    pub rule: Rule,
    pub severity: Severity,
    /// With those that are not kept.
    pub count: u64,
    pub findings: Vec<Finding>,
    /// A subtree of this size would not be kept.
    too_large: u64,
}

impl Group {
    pub(super) fn new(rule: Rule, severity: Severity) -> Group {
        Group { rule, severity, count: 0, findings: Vec::new(), too_large: u64::MAX }
    }

    /// `finding` is called only if one with a subtree of so many nodes is kept.
    pub(super) fn add(&mut self, nodes: u64, finding: impl FnOnce() -> Finding) {
        self.count += 1;
        self.findings.extend((nodes < self.too_large).then(finding));
        if self.findings.len() == 2 * MOST_KEPT {
            self.trim();
            self.too_large = self.findings[MOST_KEPT - 1].place.size();
        }
    }

    fn trim(&mut self) {
        self.findings.sort_by_key(|finding| (finding.place.size(), finding.place.node()));
        self.findings.truncate(MOST_KEPT);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// Errors come first.
    pub groups: Vec<Group>,
    /// What was looked at, in a few words.
    pub scope: String,
    /// What could not be looked at, and may well not be there.
    pub left_out: Option<&'static str>,
}

impl Verdict {
    /// Joins the groups of one kind.
    pub(super) fn new(parts: impl IntoIterator<Item = Group>, scope: String) -> Verdict {
        let mut groups = BTreeMap::new();
        for Group { rule, severity, count, findings, .. } in parts {
            let group = groups.entry((severity, rule)).or_insert_with(|| Group::new(rule, severity));
            group.count += count;
            group.findings.extend(findings);
            group.trim();
        }
        Verdict { groups: groups.into_values().collect(), scope, left_out: None }
    }

    pub fn count(&self, severity: Severity) -> u64 {
        self.groups.iter().filter(|group| group.severity == severity).map(|group| group.count).sum()
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// Such as `2 errors and 1 warning`.
    pub fn tally(&self) -> String {
        let count = |severity: Severity| counted(self.count(severity) as usize, severity.name());
        format!("{} and {}", count(Severity::Error), count(Severity::Warning))
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Group, &Finding)> {
        self.groups.iter().flat_map(|group| group.findings.iter().map(move |finding| (group, finding)))
    }
}
