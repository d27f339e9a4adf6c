//! What a node takes from the transposition table, and what it puts there.

use super::habits::{Habit, Habits};
use super::node::{Charge, Entry, INFINITY, Node, Shown};
use crate::check::{Rule, Severity};
use crate::search::{Bound, Leaf};

/// An entry that does not settle its node may still narrow the window.
pub fn found(node: &mut Node, entry: Entry, settles: Option<bool>) {
    if let Some((earlier, _)) = node.probe.replace((entry, settles)) {
        narrow(node, earlier);
    }
}

/// Allows for the node's entry, once it is clear that the node goes on.
pub fn allow_narrowing(node: &mut Node) {
    if let Some((entry, None | Some(false))) = node.probe {
        narrow(node, entry);
    }
}

fn narrow(node: &mut Node, entry: Entry) {
    if entry.depth < node.depth {
        return;
    }
    if entry.bound != Bound::Upper {
        node.allowance = node.allowance.max(entry.score);
    }
    if entry.bound != Bound::Lower && entry.score > node.entered.alpha {
        node.narrowed.beta = node.narrowed.beta.min(entry.score);
    }
}

/// A table holds a mate by its distance from the node, which the trace may show as it is.
fn from_root(node: &Node, entry: Entry, score: i64) -> Entry {
    let is_shifted =
        entry.score.abs() - score.abs() == node.ply as i64 && entry.score.signum() == score.signum();
    Entry { score: if is_shifted { score } else { entry.score }, ..entry }
}

pub fn used(node: &mut Node, score: i64, habits: &Habits) {
    let Some((entry, settles)) = node.probe else { return };
    let entry = from_root(node, entry, score);
    let seems_settled = node.is_leaf() && node.depth > 0 && node.evaluation.is_none() && entry.score == score;
    // A mate needs no depth, and mate distance pruning narrows a window unseen.
    if !settles.unwrap_or(seems_settled) || habits.is_mate(entry.score) {
        return;
    }
    let severity = Severity::error_if(settles.is_some() && !habits.may_be_mate(entry.score));
    let answers = match entry.bound {
        Bound::Exact => true,
        Bound::Lower => entry.score >= node.narrowed.beta,
        Bound::Upper => entry.score <= node.entered.alpha.max(node.allowance),
    };
    if entry.depth < node.depth && node.depth > 0 {
        let text =
            format!("It returns an entry from depth {}, but depth {} is needed.", entry.depth, node.depth);
        node.charge(Rule::ProbeDepth, severity, text);
    } else if !answers {
        let text = format!(
            "The table has {entry}, which does not settle the window {}, but it is returned.",
            node.entered
        );
        node.charge(Rule::ProbeBound, severity, text);
    }
}

pub fn stored(node: &mut Node, score: i64, habits: &Habits) {
    let Some(entry) = node.store.map(|entry| from_root(node, entry, score)) else { return };
    let (window, score) = (node.entered, entry.score);
    // A leaf's value is exact in any window, unless it stands pat on a cut-off.
    let stands_pat = matches!(node.evaluation, Some((_, Some(Leaf::StandPat)))) && score >= window.beta;
    let is_leaf = node.is_leaf() && (node.depth <= 0 || node.evaluation.is_some()) && !stands_pat;
    let is_unbeatable = score.abs() == INFINITY
        || habits.is_mate(score)
            && !window.is_null()
            && habits.is_mate(if score > 0 { window.beta } else { window.alpha });
    if is_leaf || node.is_settled() || window.alpha >= window.beta || is_unbeatable {
        return;
    }
    let is_own = node.evaluation.is_some_and(|(evaluation, _)| evaluation == score);
    let (truth, is_false) = match entry.bound {
        Bound::Exact | Bound::Upper if score >= window.beta => ("fails high, so it is a lower bound", true),
        Bound::Exact if score <= window.alpha => ("fails low, so it is an upper bound", true),
        Bound::Lower if score <= window.alpha && !is_own => ("fails low, so it is an upper bound", true),
        Bound::Lower if score < node.narrowed.beta && !is_own => ("is exact", false),
        Bound::Upper if score > node.narrowed.alpha.max(node.allowance) => ("is exact", false),
        _ => return,
    };
    // A table of two bounds gets an exact score twice, and quiescence seldom trusts one.
    if !is_false && (node.stores > 1 || node.depth <= 0 || habits.is_mate(score)) {
        return;
    }
    let is_on_edge =
        (score == window.alpha || score == window.beta) && node.best.is_none_or(|best| best == score);
    let text = format!("It stores {entry}, but in the window {window} {} {truth}.", Shown(score));
    let charge =
        Charge::new(Rule::Store, Severity::error_if(is_false && (!node.is_leaf() || stands_pat)), text);
    node.charges.push(charge.unless(is_on_edge.then_some(Habit::Strict)));
}
