//! The board at the node being stepped through or, for a textbook tree, the whole search so far.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::any::{Move, Position};
use crate::board::{Mark, Progress, Scene, draw_text};
use crate::game::Game;
use crate::search::{Bound, Leaf, Visit};
use crate::trace::{Frame, Step, Tracker, Value, Voice};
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

/// The root, if its board shows the whole search.
fn drawn_tree(steps: &Steps) -> Option<&Position> {
    steps.at().root.as_ref().filter(|root| !root.search_sizes().is_empty())
}

/// The current node as another engine draws it.
pub fn their_board(steps: &Steps) -> Option<&str> {
    match steps.at().current() {
        Some(frame) => frame.described.as_ref()?.board.as_deref(),
        None => steps.source().traced()?.1.board.as_deref(),
    }
}

pub fn frame(steps: &Steps) -> Content {
    if drawn_tree(steps).is_some() {
        let [first, second] = steps.voice().terms.sides;
        let mut content = Content::titled("Tree");
        content.add(dim(format!(" · ▲ {first}  ▼ {second}  × pruned")));
        return content;
    }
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
    if let Some(root) = drawn_tree(steps) {
        let trail = trail(steps);
        let best = steps
            .at()
            .choice
            .filter(|_| matches!(steps.at().step, Step::End { .. }))
            .and_then(|(mv, _)| mv.legal());
        return root.draw(&Scene { trail: &trail, best, ..Scene::plain(root, view.theme) }, area, buffer);
    }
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

/// What a node is known to be worth so far.
pub fn value_text(frame: &Frame, voice: Voice) -> String {
    let is_leaf = frame.leaf.is_some_and(|leaf| leaf != Leaf::StandPat);
    let so_far = frame.best.filter(|&best| is_leaf || best > frame.entered.alpha);
    let so_far =
        so_far.map(|score| Value { score, bound: if is_leaf { Bound::Exact } else { Bound::Lower } });
    match (frame.visit, frame.samples) {
        (Visit::Sampled, samples) => samples.map_or(String::new(), |samples| format!("n{}", samples.visits)),
        _ => frame.value.or(so_far).map_or(String::new(), |value| voice.value(frame.side, value)),
    }
}

pub fn window_text(frame: &Frame, voice: Voice) -> String {
    let window = voice.window(frame.side, frame.window);
    if voice.has_window() {
        format!("[{},{}]", voice.terms.score_text(window.alpha), voice.terms.score_text(window.beta))
    } else {
        String::new()
    }
}

/// Every node entered in the current iteration.
fn trail(steps: &Steps) -> Vec<Mark<Move>> {
    let (voice, at) = (steps.voice(), steps.at());
    let mut trail: Vec<Mark<Move>> = Vec::new();
    let note = |trail: &mut Vec<Mark<Move>>, frame: &Frame, progress| {
        let mv = frame.mv.and_then(|mv| mv.legal());
        let earlier = trail.iter().position(|mark| mark.mv == mv).map(|index| trail.swap_remove(index));
        // A node of UCT keeps its count from one simulation to the next.
        let kept = earlier.filter(|_| frame.visit == Visit::Sampled && frame.samples.is_none());
        let value = kept.map_or_else(|| value_text(frame, voice), |mark| mark.value);
        trail.push(Mark {
            mv,
            value,
            window: window_text(frame, voice),
            progress,
            skips_the_rest: frame.skipped.is_some(),
        });
    };
    steps.recall(|tracker| match (&tracker.step, tracker.current()) {
        (Step::Iteration { .. }, _) => trail.clear(),
        (Step::Exit { .. }, Some(frame)) => note(&mut trail, frame, Progress::Done),
        _ => {}
    });
    for (ply, frame) in at.frames.iter().enumerate() {
        note(&mut trail, frame, if ply == at.ply() { Progress::Current } else { Progress::Open });
    }
    trail
}
