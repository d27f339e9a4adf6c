//! The terms of the evaluation, before any search.

use ratatui::style::Stylize;

use super::Panel;
use super::View;
use crate::any::Position;
use crate::engine::Engine;
use crate::game::Game;
use crate::game::Score;
use crate::search::Switch;
use crate::tui::content::{Content, Room, dim};

const NAME_WIDTH: usize = 12;
const CELL_WIDTH: usize = 8;

#[derive(Debug)]
pub struct EvalPanel;

impl Panel for EvalPanel {
    fn applies(&self, view: &View) -> bool {
        view.position().extent().is_none()
    }

    fn content(&self, view: &View, room: Room) -> Content {
        if let Some(steps) = view.bench.steps() {
            let shown = super::steps::board::shown(steps.at());
            return shown.map_or(Content::titled("Evaluation"), |(position, _)| {
                let mut content = terms(view, &position, view.bench.engine(), room);
                if steps.source().is_file() {
                    content.title = Content::titled("Our evaluation").title;
                    content.add(dim(" · not the trace's"));
                }
                content
            });
        }
        terms(view, view.position(), view.bench.analysis().engine(), room)
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

fn terms(view: &View, position: &Position, engine: &Engine, room: Room) -> Content {
    let cell = (room.width.saturating_sub(NAME_WIDTH) / 3).min(CELL_WIDTH);
    let (side, evaluator) = (view.bench.settings().viewpoint(position), engine.evaluator());
    let is_turned = side != position.side_to_move();
    let mut content = Content::titled("Evaluation");
    content.add(dim(" · without search"));
    let terms = evaluator.terms(position);
    if !terms.is_empty() {
        let [own, enemy] = [side, !side].map(|side| position.game().side(side));
        let most = cell.saturating_sub(1);
        content
            .push(dim(format!("{:NAME_WIDTH$}{own:>cell$.most$}{enemy:>cell$.most$}{:>cell$}", "", "lead")));
    }
    for term in terms {
        let (own, enemy) = if is_turned { (term.enemy, term.own) } else { (term.own, term.enemy) };
        content.push(format!("{:NAME_WIDTH$}{own:cell$}{enemy:cell$}{:+cell$}", term.name, own - enemy));
    }
    let total = |name: &str, score: Score| {
        format!("{name:0$}{1:+cell$}", NAME_WIDTH + 2 * cell, score.flipped_if(is_turned).points())
    };
    let hand_made = total("total", evaluator.evaluate(position));
    if position.game().has_network && engine.options().has(Switch::Network) {
        let learned = evaluator.learned(position);
        content.push(hand_made);
        content.push(total("network, as search uses", learned).bold());
    } else {
        content.push(hand_made.bold());
    }
    content
}
