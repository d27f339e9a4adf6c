//! The searches of a course that our engines do not make, worked out in exact numbers.

mod backing;
mod chance;
mod linear;
mod log;
mod maxn;
mod ucb;
mod unknown;

use crate::any::{Move, Packer};
use crate::game::Game;
use crate::game::tree::{Branch, Chooser, Features, MOST_WORKED_NODES, Tree};
use crate::search::{Method, Switch, Task, Work};

/// What sets a tree apart, and the methods that can search it. The first is the usual one.
pub(super) fn methods(tree: &Tree) -> (&'static str, &'static [Method]) {
    use Method::*;
    match tree.features() {
        Features { tallies: true, .. } => ("wins and visits in place of values", &[Uct]),
        Features { players: true, .. } => ("a value for each of several players", &[MaxN]),
        Features { chance: true, .. } => ("a chance node", &[Expectimax]),
        Features { unknown: true, .. } => ("an unknown leaf", &[AlphaBeta, Minimax, Expectimax]),
        _ if tree.size() > MOST_WORKED_NODES => {
            ("too many nodes for that", &[AlphaBeta, Minimax, Uct, Other])
        }
        _ => ("one value at each leaf, and no players=N", &[AlphaBeta, Minimax, Expectimax, Uct, Other]),
    }
}

/// None if an ordinary engine makes this search.
pub(super) fn work(tree: &Tree, task: &Task<Branch>, pack: Packer<Tree>) -> Option<Work<Move>> {
    let (features, log) = (tree.features(), log::Log::new(pack));
    let is_enhanced = Switch::ALL.iter().any(|&switch| task.options.has(switch) && !switch.is_convention());
    Some(match task.method {
        _ if tree.outcome().is_some() => return None,
        Method::Uct if features.tallies => ucb::work(tree, task, log),
        Method::MaxN => maxn::work(tree, task, log),
        _ if features.unknown => unknown::work(tree, task, log),
        Method::Expectimax => backing::work(tree, task, log),
        // An engine's window ends beyond every leaf, but in a course ∞ ≥ β is a cut-off.
        Method::AlphaBeta if features.infinities && !is_enhanced && tree.size() <= MOST_WORKED_NODES => {
            backing::work(tree, task, log)
        }
        _ => return None,
    })
}

/// The children that a task searches, in its order. `--only` cannot take a branch from chance.
fn children(node: &Tree, ply: usize, task: &Task<Branch>) -> Vec<(Branch, Tree)> {
    let mut moves = node.legal_moves();
    if ply == 0 && !task.only.is_empty() && node.chooser() != Chooser::Chance {
        moves.retain(|mv| task.only.contains(mv));
    }
    if task.options.has(Switch::Reverse) {
        moves.reverse();
    }
    moves.into_iter().map(|mv| (mv, node.play(mv))).collect()
}

fn who(node: &Tree) -> String {
    match node.chooser() {
        Chooser::Side(side) => side.name::<Tree>().to_owned(),
        Chooser::Chance => "chance".to_owned(),
        Chooser::Player(player) => format!("player {}", player + 1),
    }
}

/// Joins terms, and leaves out the middle of a long list.
fn joined(terms: &[String], separator: &str) -> String {
    const ENDS: usize = 4;
    match terms.len().checked_sub(2 * ENDS + 1) {
        Some(1..) => {
            [&terms[..ENDS], &["…".to_owned()], &terms[terms.len() - ENDS..]].concat().join(separator)
        }
        _ => terms.join(separator),
    }
}

#[cfg(test)]
mod tests;
