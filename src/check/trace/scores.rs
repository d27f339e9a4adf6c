//! What a node makes of its children's scores: cutting off, searching again, and its own score.

use super::habits::{Habit, Habits};
use super::node::{Charge, INFINITY, Node, Searched, Shown};
use crate::check::{Rule, Severity};
use crate::search::{Leaf, Visit};

/// The fault, if any, in taking the search of a move for its last.
pub fn unverified(parent: &Node, last: &Searched) -> Option<Charge> {
    let Searched { asked, score, depth, .. } = *last;
    if parent.is_opaque || last.is_misasked || score <= asked.alpha {
        return None;
    }
    let (shown, full_depth) = (Shown(score), parent.depth.saturating_sub(1));
    let is_marked = last.visit == Visit::Reduced;
    let is_reduced =
        depth < full_depth && full_depth > 0 && (is_marked || parent.first_depth == Some(full_depth));
    let fails_high = score >= asked.beta && score < parent.narrowed.beta;
    if is_reduced && (is_marked || !fails_high) {
        let text = format!(
            "At depth {depth} instead of {full_depth}, it gives its parent {shown}, above α = {}, and is not searched again.",
            Shown(asked.alpha)
        );
        return Some(Charge::new(Rule::Research, Severity::error_if(is_marked), text));
    }
    let text = || {
        let beta = Shown(parent.narrowed.beta);

        format!(
            "Asked only about {asked}, it gives its parent {shown}, which is below β = {beta}, and is not searched again."
        )
    };
    let excuse = if last.is_exact {
        Some(Habit::TrustsScouts)
    } else {
        (score == asked.beta).then_some(Habit::Strict)
    };
    fails_high.then(|| Charge::new(Rule::Research, Severity::Error, text()).unless(excuse))
}

/// The node is about to search a further move, whose window may be inside out.
pub fn going_on(node: &mut Node, is_inverted: bool, habits: &mut Habits) {
    let (Some(best), beta) = (node.best, node.entered.beta) else { return };
    if best == beta && node.entered.alpha < beta && node.ply > 0 && !habits.may_be_mate(beta) {
        habits.note(Habit::Strict);
    } else if best > beta {
        let text = format!("It has {}, above β = {}, and goes on to another move.", Shown(best), Shown(beta));
        node.charge(Rule::MissedCutoff, Severity::error_if(node.ply > 0 || is_inverted), text);
        node.is_opaque = true;
    }
}

pub fn cutoff(node: &mut Node, habits: &Habits) {
    let Some(best) = node.best.filter(|_| node.has_moves()) else { return };
    let beta = node.narrowed.beta;
    // A search may be content with any win.
    if best.max(node.allowance) < beta && !(best > 0 && habits.is_mate(best)) {
        let text = format!("It cuts off with a best score of {}, below β = {}.", Shown(best), Shown(beta));
        node.charge(Rule::Cutoff, Severity::Error, text);
    }
}

/// Fail-soft returns the best score, fail-hard the window's edge, and anything between is a true bound too.
pub fn result(node: &mut Node, score: i64, last: Option<i64>, habits: &mut Habits) {
    let Some(best) = node.best.filter(|_| node.has_moves()) else { return leaf(node, score) };
    let may_stand_pat = node.depth <= 0 && node.evaluation.is_none();
    let most = if may_stand_pat { INFINITY } else { node.alpha().max(node.allowance) };
    if (best.min(node.narrowed.beta)..=most).contains(&score) {
        return;
    }
    if habits.may_be_mate(best) && score == best - best.signum() {
        return habits.note(Habit::CountsUp);
    }
    let remark = match node.worst {
        Some(worst) if score == -worst && last != Some(score) => {
            "; that is the highest before they are negated"
        }
        _ if last == Some(score) => "; that is the last move's score",
        _ => "",
    };
    // An engine that finds a move illegal only by losing its king must tell stalemate from mate here.
    let has_no_legal_move = best < score && habits.counted_mate().is_some_and(|mate| best <= -mate);
    let text = format!(
        "It returns {} in the window {}, but the best of its moves gives {}{remark}.",
        Shown(score),
        node.entered,
        Shown(best)
    );
    node.charge(Rule::Score, Severity::error_if(!has_no_legal_move), text);
}

fn leaf(node: &mut Node, score: i64) {
    let Some((evaluation, kind)) = node.evaluation.filter(|_| node.is_leaf()) else { return };
    // The trace may leave out the captures after standing pat, and may show the evaluation that pruning goes by.
    let most = match kind {
        None | Some(Leaf::Horizon | Leaf::StandPat) if node.depth > 0 => return,
        None | Some(Leaf::StandPat) => INFINITY,
        _ => evaluation.max(node.narrowed.alpha).max(node.allowance),
    };
    if !(evaluation.min(node.narrowed.beta)..=most).contains(&score) {
        let text = format!(
            "It is evaluated at {} for its side to move, but returns {}.",
            Shown(evaluation),
            Shown(score)
        );
        node.charge(Rule::Score, Severity::error_if(score == -evaluation), text);
    }
}
