//! The board at the node being stepped through.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::any::{Move, Position};
use crate::board::{Scene, draw_text};
use crate::game::Game;
use crate::trace::{Step, Tracker};
use crate::tui::content::{Content, dim};
use crate::tui::panels::View;
use crate::workbench::Steps;

/// The position at the current node, or at the end of its playout; and the move that led there.
type Shown = Option<(Position, Option<(Position, Move)>)>;

pub fn shown(at: &Tracker) -> Shown {
    let Some(frame) = at.current() else { return Some((at.root.clone()?, None)) };
    let mut position = frame.position.clone()?;
    let mut last =
        at.parent().and_then(|parent| parent.position.clone()).zip(frame.mv.and_then(|mv| mv.legal()));
    for &mv in at.playout.iter().filter(|_| at.step.ends_simulation()) {
        let next = position.play(mv);
        last = Some((std::mem::replace(&mut position, next), mv));
    }
    Some((position, last))
}

/// The current node as another engine draws it.
pub fn their_board(steps: &Steps) -> Option<&str> {
    match steps.at().current() {
        Some(frame) => frame.described.as_ref()?.board.as_deref(),
        None => steps.source().traced()?.1.board.as_deref(),
    }
}

pub fn frame(steps: &Steps) -> Content {
    let Some((position, last)) = shown(steps.at()) else {
        let (at, side) =
            (steps.at(), steps.at().current().map_or(steps.at().root_side(), |frame| frame.side));
        let mut content = Content::titled(format!("{} to move", steps.voice().side(side)));
        content.footer = at.move_text().map(|mv| dim(format!("last {mv}"))).into_iter().collect();
        if their_board(steps).is_none() {
            content.push(dim(if at.root.is_some() {
                "The trace's moves are not ours."
            } else {
                "The trace has no board here."
            }));
        }
        return content;
    };
    let mut content = Content::titled(match &steps.at().step {
        Step::Playout { .. } => "The playout's end".to_owned(),
        step if step.ends_simulation() => "Simulated".to_owned(),
        _ => format!("{} to move", position.mover_name()),
    });
    content.add(dim(format!(" · {}", position.summary())));
    content.footer =
        last.map(|(before, mv)| dim(format!("○ last {}", before.move_text(mv)))).into_iter().collect();
    content
}

pub fn draw(view: &View, steps: &Steps, area: Rect, buffer: &mut Buffer) {
    if let Some((position, last)) = shown(steps.at()) {
        let last = last.as_ref().map(|(before, mv)| (before, *mv));
        position.draw(
            &Scene { last, flipped: view.arrangement.flipped, ..Scene::plain(&position, view.theme) },
            area,
            buffer,
        );
    } else if let Some(text) = their_board(steps) {
        draw_text(text, area, buffer);
    }
}
