//! The scores of won and lost games.

use super::habits::{Habit, Habits};
use super::node::{Charge, Entry, INFINITY, Node, Shown};
use super::recent::Recent;
use crate::check::{Rule, Severity};
use crate::game::Game;
use crate::search::Leaf;

#[derive(Clone, Copy)]
struct Sighting {
    id: u64,
    ply: usize,
    score: i64,
}

#[derive(Default)]
pub struct Mates {
    stored: Recent<(Sighting, Entry)>,
    /// The first end of a game with a large score.
    first_end: Option<Sighting>,
}

impl Mates {
    pub fn check(&mut self, node: &mut Node, score: i64, habits: &mut Habits) {
        if !habits.may_be_mate(score) || score.abs() == INFINITY {
            return;
        }
        let here = Sighting { id: node.id, ply: node.ply, score };
        // Outside the window it may be only an edge, or a harmless bound.
        let is_claimed = if score > 0 { score > node.entered.alpha } else { score < node.entered.beta };
        match habits.counted_mate() {
            Some(mate) if is_claimed => {
                self.through_table(node, here);
                if !node.has_children && !node.is_cut && node.ply > 0 {
                    distance(node, score, mate, habits);
                }
            }
            None if !habits.states_mate() && is_end(node) => self.compare_ends(node, here, habits),
            _ => {}
        }
    }

    fn through_table(&mut self, node: &mut Node, here: Sighting) {
        let Some(identity) = node.identity() else { return };
        if let Some(entry) = node.store {
            self.stored.replace(identity, (here, entry));
        } else if let (Some((found, Some(true))), Some((there, stored))) =
            (node.probe, self.stored.get(identity))
            && (found.depth, found.bound) == (stored.depth, stored.bound)
            && here.score == there.score
            && here.ply != there.ply
            && here.score != node.entered.alpha
            && here.score != node.entered.beta
        {
            let text = format!(
                "At ply {} the table gives it {}, just as node {} found at ply {}.",
                here.ply,
                Shown(here.score),
                there.id,
                there.ply
            );
            node.charges.push(Charge::new(Rule::Mate, Severity::Error, text).unless(Some(Habit::CountsUp)));
        }
    }

    /// Without the score of a win, only ends that never differ give a fault away.
    fn compare_ends(&mut self, node: &mut Node, here: Sighting, habits: &mut Habits) {
        let first = *self.first_end.get_or_insert(here);
        if first.score.abs() != here.score.abs() {
            habits.note(Habit::GradesResults);
        } else if first.ply != here.ply {
            let text = format!(
                "The game ends at ply {} with {}, and at ply {} (node {}) with {}, so a quick win is no better than a slow one.",
                here.ply, here.score, first.ply, first.id, first.score
            );
            node.charges
                .push(Charge::new(Rule::Mate, Severity::Warning, text).unless(Some(Habit::GradesResults)));
        }
    }
}

fn is_end(node: &Node) -> bool {
    match (node.evaluation, &node.position) {
        (Some((_, Some(leaf))), _) => leaf == Leaf::GameOver,
        (_, Some(position)) => node.is_leaf() && position.outcome().is_some(),
        _ => false,
    }
}

/// No mate is nearer than the node at which it is seen.
fn distance(node: &mut Node, score: i64, mate: i64, habits: &mut Habits) {
    let (size, ply) = (score.abs(), node.ply as i64);
    if size <= mate - ply || node.charges.iter().any(|charge| charge.rule == Rule::Mate) {
        return;
    }
    let is_certain = size == mate || size < mate && node.is_settled();
    if size > mate && node.is_leaf() && size != mate + ply {
        // Such an engine adds the depth that is left, which also prefers a quick win.
        habits.note(Habit::CountsUp);
    } else if size == mate - ply + 1 && ply > 1 {
        habits.note(Habit::CountsFromOne);
    }
    let excuse = if size == mate - ply + 1 { Habit::CountsFromOne } else { Habit::CountsUp };
    let text = format!(
        "At ply {ply} it returns {score}, but a win at the root is {mate}, so a game that ends here is worth {}.",
        score.signum() * (mate - ply)
    );
    let charge = Charge::new(Rule::Mate, Severity::error_if(is_certain), text);
    node.charges.push(charge.unless(Some(excuse)));
}
