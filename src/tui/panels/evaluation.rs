//! The terms of the evaluation, before any search.

use ratatui::style::Stylize;

use super::View;
use crate::game::Evaluator;
use crate::tui::board::Drawn;
use crate::tui::content::{Content, Room, dim};

pub fn content<G: Drawn>(view: &View<G>, _: Room) -> Content {
    terms(view.position(), view.bench.analysis().engine().evaluator())
}

pub fn terms<G: Drawn>(position: &G, evaluator: &G::Evaluator) -> Content {
    let side = position.side_to_move();
    let mut content = Content::titled("Evaluation");
    content.add(dim(" · without search"));
    content.push(dim(format!("{:12}{:>8}{:>8}{:>8}", "", side.name::<G>(), (!side).name::<G>(), "lead")));
    for term in evaluator.terms(position) {
        content.push(format!("{:12}{:8}{:8}{:+8}", term.name, term.own, term.enemy, term.own - term.enemy));
    }
    content.push(format!("{:28}{:+8}", "total", evaluator.evaluate(position).points()).bold());
    content
}
