//! The terms of the evaluation, before any search.

use ratatui::style::Stylize;

use super::View;
use crate::engine::Engine;
use crate::game::{Evaluator, Score};
use crate::search::Switch;
use crate::tui::board::Drawn;
use crate::tui::content::{Content, Room, dim};

pub fn content<G: Drawn>(view: &View<G>, _: Room) -> Content {
    terms(view.position(), view.bench.analysis().engine())
}

pub fn terms<G: Drawn>(position: &G, engine: &Engine<G>) -> Content {
    let (side, evaluator) = (position.side_to_move(), engine.evaluator());
    let mut content = Content::titled("Evaluation");
    content.add(dim(" · without search"));
    content.push(dim(format!("{:12}{:>8}{:>8}{:>8}", "", side.name::<G>(), (!side).name::<G>(), "lead")));
    for term in evaluator.terms(position) {
        content.push(format!("{:12}{:8}{:8}{:+8}", term.name, term.own, term.enemy, term.own - term.enemy));
    }
    let total = |name: &str, score: Score| format!("{name:28}{:+8}", score.points());
    let hand_made = total("total", evaluator.evaluate(position));
    if engine.options().has(Switch::Network) && position.extent().is_none() {
        let learned = evaluator.learned(position, &Default::default(), &mut Default::default());
        content.push(hand_made);
        content.push(total("network, which search uses", learned).bold());
    } else {
        content.push(hand_made.bold());
    }
    content
}
