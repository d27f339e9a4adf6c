//! A tree with an unknown leaf: one search for each range of its values in which every comparison goes the same way.

use serde_json::{Value, json};

use super::backing::{Backed, Guess, algorithm, back_up, listing, prunes, setting};
use super::log::Log;
use crate::any::Move;
use crate::game::Game;
use crate::game::tree::{Branch, Chooser, Given, Number, Tree};
use crate::search::{Account, Line, Task, Work};

/// Values of the unknown: the two ends, each with whether it belongs.
#[derive(Clone)]
struct Range([(Number, bool); 2]);

impl Range {
    fn text(&self, name: &str) -> String {
        let [(low, has_low), (high, has_high)] = &self.0;
        let below = |is_in: &bool| if *is_in { '≤' } else { '<' };
        match (low.finite(), high.finite()) {
            (None, None) => format!("any {name}"),
            (None, _) => format!("{name} {} {high}", below(has_high)),
            (_, None) => format!("{name} {} {low}", if *has_low { '≥' } else { '>' }),
            _ if low == high => format!("{name} = {low}"),
            _ => format!("{low} {} {name} {} {high}", below(has_low), below(has_high)),
        }
    }
}

struct Case {
    range: Range,
    guess: Guess,
    found: Backed,
}

struct Splitter<'a, 'b> {
    tree: &'a Tree,
    task: &'a Task<Branch>,
    log: &'a mut Log<'b>,
    name: String,
    /// From the lowest values up.
    cases: Vec<Case>,
}

impl Splitter<'_, '_> {
    fn search(&mut self, sample: &Number, is_open: bool) -> (Guess, Backed) {
        let guess = Guess { name: self.name.clone(), sample: sample.clone(), is_open };
        let found = self.log.rehearse(|log| back_up(self.tree, self.task, &guess, log));
        (guess, found)
    }

    fn add_point(&mut self, point: &Number) {
        if point.finite().is_some() {
            let (guess, found) = self.search(point, false);
            self.cases.push(Case {
                range: Range([(point.clone(), true), (point.clone(), true)]),
                guess,
                found,
            });
        }
    }

    /// Adds the cases strictly between two values.
    fn split(&mut self, low: &Number, high: &Number) {
        let sample = match (low.finite(), high.finite()) {
            (None, None) => 0.into(),
            (None, _) => high - &1.into(),
            (_, None) => low + &1.into(),
            _ => &(low + high) / &2.into(),
        };
        let (guess, found) = self.search(&sample, true);
        let inside = found.crossings.iter().filter(|&crossing| low < crossing && crossing < high);
        match inside.min().cloned() {
            Some(crossing) => {
                self.split(low, &crossing);
                self.add_point(&crossing);
                self.split(&crossing, high);
            }
            None => self.cases.push(Case {
                range: Range([(low.clone(), false), (high.clone(), false)]),
                guess,
                found,
            }),
        }
    }
}

/// The ranges of the runs of cases that `belongs` keeps together, each with its first open case if it has one.
fn runs(cases: &[Case], belongs: impl Fn(&Case, &Case) -> bool) -> Vec<(Range, &Case)> {
    let mut runs: Vec<(Range, &Case)> = Vec::new();
    for case in cases {
        match runs.last_mut().filter(|(_, lead)| belongs(lead, case)) {
            Some((range, lead)) => {
                range.0[1] = case.range.0[1].clone();
                *lead = if lead.guess.is_open { lead } else { case };
            }
            None => runs.push((case.range.clone(), case)),
        }
    }
    runs
}

fn has_same_value(one: &Case, other: &Case) -> bool {
    match [one, other].into_iter().find(|case| !case.guess.is_open) {
        Some(point) => one.found.value.at(&point.guess.sample) == other.found.value.at(&point.guess.sample),
        None => one.found.value == other.found.value,
    }
}

/// Every node within a depth, parents first, each with its parent's name.
fn nodes(node: &Tree, depth: u32, all: &mut Vec<(String, Tree)>) {
    for child in node.legal_moves().into_iter().filter(|_| depth > 0).map(|mv| node.play(mv)) {
        all.push((node.name(), child.clone()));
        nodes(&child, depth - 1, all);
    }
}

pub(super) fn work(tree: &Tree, task: &Task<Branch>, mut log: Log) -> Work<Move> {
    let (mut whole, mut below) = (vec![(String::new(), tree.root())], Vec::new());
    nodes(&tree.root(), u32::MAX, &mut whole);
    nodes(tree, task.depth, &mut below);
    let name =
        whole.iter().find(|(_, node)| node.given() == Some(&Given::Unknown)).map(|(_, node)| node.name());
    let name = name.unwrap_or_default();
    let [low, high] = tree.preamble().bounds.clone().unwrap_or([Number::MinusInfinity, Number::Infinity]);
    let mut splitter = Splitter { tree, task, log: &mut log, name: name.clone(), cases: Vec::new() };
    splitter.add_point(&low);
    splitter.split(&low, &high);
    splitter.add_point(&high);
    let cases = splitter.cases;

    // A single value is stepped through with a range beside it, if its search is the same.
    let is_same_search = |one: &Case, other: &Case| {
        !(one.guess.is_open && other.guess.is_open)
            && (&one.found.entered, one.found.line[0]) == (&other.found.entered, other.found.line[0])
            && has_same_value(one, other)
    };
    let walked = runs(&cases, is_same_search);
    for (number, (range, case)) in (1..).zip(&walked) {
        log.case = format!("Case {number} of {}, {}: ", walked.len(), range.text(&name));
        log.record(|log| back_up(tree, task, &case.guess, log));
    }

    let pieces = runs(&cases, has_same_value);
    let piece_text = |(range, case): &(Range, &Case)| {
        let value = case.found.value.text(&name);
        if pieces.len() == 1 {
            format!("{value} whatever {name} is")
        } else {
            format!("{value} if {}", range.text(&name))
        }
    };
    let value_text = pieces.iter().map(piece_text).collect::<Vec<_>>().join("; ");
    let mut findings = vec![format!("The root is worth {value_text}.")];
    let mut pruned_when = serde_json::Map::new();
    for (parent, node) in below.iter().filter(|_| prunes(tree, task)) {
        let (own, lacks) = (node.name(), |case: &Case, name: &String| !case.found.entered.contains(name));
        let ranges = runs(&cases, |one, other| lacks(one, &own) == lacks(other, &own));
        let unseen = ranges.iter().filter(|(_, case)| lacks(case, &own)).map(|(range, _)| range.text(&name));
        let when = unseen.collect::<Vec<_>>().join(" or ");
        // What only ever goes with its parent needs no word.
        if cases.iter().any(|case| lacks(case, &own) && !lacks(case, parent)) {
            findings.push(if ranges.len() == 1 {
                format!("{own} is always pruned.")
            } else {
                format!("{own} is pruned if {when}.")
            });
        }
        pruned_when.extend((!when.is_empty()).then(|| (own, json!(when))));
    }
    let case_json = |(range, case): &(Range, &Case)| {
        let [from, to] = range
            .0
            .each_ref()
            .map(|(end, is_in)| json!({ "value": end.finite().map(|_| end.to_f64()), "included": is_in }));
        let (value, best) = (case.found.value.text(&name), tree.play(case.found.line[0]).name());
        json!({ "when": range.text(&name), "from": from, "to": to, "value": value, "best_move": best, "visited": case.found.entered })
    };
    let fields = [
        ("unknown", json!(name)),
        ("value_text", json!(value_text)),
        ("cases", walked.iter().map(case_json).collect()),
        ("pruned_when", Value::Object(pruned_when)),
    ];
    let first = cases[0].found.line[0];
    let account = Account {
        listing: listing(tree, task),
        setting: setting(tree),
        whose: "MAX",
        findings,
        fields: fields.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
        has_choice: tree.chooser() != Chooser::Chance && cases.iter().all(|case| case.found.line[0] == first),
        has_cases: true,
        ..Account::default()
    };
    let score = log.add_meaning(format!("f({name})"));
    log.finish(algorithm(tree, task), Line::new(score, task.depth.max(1), vec![first]), account)
}
