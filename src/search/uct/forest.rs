//! Parallel UCT. Each thread grows a tree of its own, so none ever waits for another, and their
//! simulations are added up at the root.

use crate::search::{Line, Report, Samples};

/// Adds the simulations of other trees to a report. All have a line for every root move. A proof stands.
pub(super) fn pool<M: Copy + Eq>(report: &mut Report<M>, others: &[Report<M>]) {
    if others.is_empty() {
        return;
    }
    for line in report.lines.iter_mut().filter(|line| line.score.is_estimate()) {
        let is_same = |other: &&Line<M>| other.moves[0] == line.moves[0];
        let theirs = others.iter().filter_map(|other| other.lines.iter().find(is_same)?.samples);
        let samples = theirs.fold(line.samples.unwrap_or_default(), pooled);
        (line.samples, line.score) = (Some(samples), samples.score());
    }
}

fn pooled(own: Samples, other: Samples) -> Samples {
    let visits = own.visits + other.visits;
    let share = other.visits as f64 / visits.max(1) as f64;
    Samples { visits, win_rate: own.win_rate + share * (other.win_rate - own.win_rate) }
}
