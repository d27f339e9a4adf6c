//! The window that a child gets.

use super::habits::Habits;
use super::node::{Node, Shown, Window};
use crate::check::{Rule, Severity};
use crate::search::{Bound, Visit};

/// Checks the window of a move's first search, and learns from it how the parent's may have been narrowed.
pub fn first_search(parent: &mut Node, child: &mut Node, habits: &Habits) {
    let flips = parent.side != child.side;
    let (asked, due) = (child.entered.flipped_if(flips), Window { alpha: parent.alpha(), ..parent.narrowed });
    if asked == due || child.visit == Visit::Aspired && asked.alpha <= asked.beta {
        return;
    }
    let is_too_high = asked.alpha > due.alpha.max(parent.allowance) && !habits.agree(asked.alpha, due.alpha);
    let is_scout = asked.is_null() || matches!(child.visit, Visit::Scout | Visit::Reduced);
    let is_too_low = match is_scout {
        true => asked.beta <= due.alpha && asked.alpha < due.alpha && !habits.agree(asked.alpha, due.alpha),
        false => asked.beta < due.beta && !habits.agree(asked.beta, due.beta),
    };
    let is_wider = asked.alpha
        < parent.best.map_or(parent.entered.alpha, |best| best.max(parent.entered.alpha))
        && !habits.agree(asked.alpha, due.alpha)
        || asked.beta > parent.entered.beta && !habits.agree(asked.beta, parent.entered.beta);
    let slip = match child.entered {
        _ if !flips => None,
        given if given == due => Some("; it is passed on as it is"),
        given if given == Window { alpha: -due.alpha, beta: -due.beta } => {
            Some("; it is negated but not swapped")
        }
        given if given == Window { alpha: due.beta, beta: due.alpha } => {
            Some("; it is swapped but not negated")
        }
        _ => None,
    };
    let (rule, severity) = if asked.alpha > asked.beta
        || slip.is_some() && (is_too_high || is_too_low) && !is_root_scout(parent, asked)
    {
        (Rule::Window, Severity::Error)
    } else if !parent.has_moves() && !is_wider {
        return narrowing(parent, child, asked, is_scout, habits);
    } else if parent.ply == 0 && !is_too_high && (is_scout || !is_too_low) {
        // A root may want several lines, or each move's exact score.
        return;
    } else if is_too_high || is_too_low {
        (Rule::Window, Severity::error_if(parent.ply > 0 || is_scout || is_wider == is_too_low))
    } else if is_wider && !is_scout && !is_minimax(parent, asked) {
        (Rule::LooseWindow, Severity::Warning)
    } else {
        return;
    };
    let (given, slip) = (child.entered, slip.unwrap_or_default());
    let text = format!(
        "Its window is {given}, but its parent has {due}, which makes {}{slip}.",
        due.flipped_if(flips)
    );
    child.charge(rule, severity, text);
}

/// With several lines wanted, a root scouts against the last of them.
fn is_root_scout(parent: &Node, asked: Window) -> bool {
    parent.ply == 0 && asked.is_null() && !parent.entered.is_null()
}

fn is_minimax(parent: &Node, asked: Window) -> bool {
    asked == parent.entered && asked.alpha == -asked.beta
}

/// The first move's window lies within its parent's, as it does if a table has narrowed that.
fn narrowing(parent: &mut Node, child: &mut Node, asked: Window, is_scout: bool, habits: &Habits) {
    let raises = asked.alpha > parent.alpha().max(parent.allowance) && !habits.may_be_mate(asked.alpha);
    let lowers = asked.beta < parent.narrowed.beta && !is_scout && !habits.may_be_mate(asked.beta);
    // Past the horizon α may come from standing pat, and a root may aspire.
    let is_unexplained = (raises && parent.depth > 0 || lowers) && parent.ply > 0;
    let used = parent
        .probe
        .map(|(entry, _)| entry)
        .filter(|entry| raises && entry.score == asked.alpha || lowers && entry.score == asked.beta);
    match used {
        _ if !is_unexplained => {}
        Some(entry) if entry.depth < parent.depth => {
            let text = format!(
                "An entry from depth {} narrows its window to {asked}, but depth {} is needed.",
                entry.depth, parent.depth
            );
            parent.charge(Rule::ProbeDepth, Severity::Error, text);
        }
        Some(entry) if entry.bound != Bound::Exact => {
            let text = format!(
                "The table has {entry}, which cannot narrow its window {} to {asked}.",
                parent.entered
            );
            parent.charge(Rule::ProbeBound, Severity::Error, text);
        }
        _ => {
            let (alpha, beta) = (Shown(parent.alpha()), Shown(parent.narrowed.beta));
            let text = format!(
                "Its window {} is narrower than its parent's ({alpha}, {beta}) allows, unless a table that the trace does not show has narrowed that.",
                child.entered
            );
            child.charge(Rule::Window, Severity::Warning, text);
        }
    }
    if asked.alpha > parent.alpha() {
        parent.narrowed.alpha = asked.alpha;
    }
    if !matches!(child.visit, Visit::Scout | Visit::Reduced) {
        parent.narrowed.beta = parent.narrowed.beta.min(asked.beta);
    }
}

/// Any later search shows that the parent's window is at least as wide as its own.
pub fn widen(parent: &mut Node, asked: Window) {
    parent.narrowed.alpha = parent.narrowed.alpha.min(asked.alpha).max(parent.entered.alpha);
    parent.narrowed.beta = parent.narrowed.beta.max(asked.beta).min(parent.entered.beta);
}

/// A second search of a move may have any window, but not one that is inside out.
pub fn second_search(child: &mut Node) {
    if child.entered.alpha > child.entered.beta {
        child.charge(Rule::Window, Severity::Error, format!("Its window {} has α above β.", child.entered));
    }
}
