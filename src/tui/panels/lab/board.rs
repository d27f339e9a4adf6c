//! The game being played, or else the end of the selected one.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::board::Scene;
use crate::game::{History, Side};
use crate::lab::{Live, Seat};
use crate::record::ROOT;
use crate::tui::content::{Content, dim};
use crate::tui::panels::View;
use crate::workbench::Lab;

fn shown(lab: &Lab) -> Option<Live> {
    lab.news()?.live.clone().filter(|_| lab.is_running()).or_else(|| {
        let (results, game) = lab.games().nth(lab.selection())?;
        let record = game.record(lab.game(), &results.terms).ok()?;
        Some(Live { number: game.number, history: record.history(record.line_end(ROOT)) })
    })
}

pub fn frame(lab: &Lab) -> Content {
    let Some(Live { number, history }) = shown(lab) else { return Content::titled("Board") };
    let mut content = Content::titled(format!("Game {number}"));
    content.add(dim(format!(" · ply {} · {}", history.moves().len(), history.position().summary())));
    content.footer = dim(Side::BOTH
        .map(|side| format!("{} {:?}", lab.game().side(side), Seat::of(side, number)))
        .join(", "))
    .into();
    content
}

pub fn draw(view: &View, lab: &Lab, area: Rect, buffer: &mut Buffer) {
    let Some(Live { history, .. }) = shown(lab) else { return };
    let last = history.moves().split_last().map(|(&mv, earlier)| {
        let mut before = History::new(history.start().clone());
        before.extend(earlier.iter().copied());
        (before, mv)
    });
    let mut scene = Scene::plain(history.position(), view.theme);
    (scene.last, scene.flipped) =
        (last.as_ref().map(|(before, mv)| (before.position(), *mv)), view.arrangement.flipped);
    scene.position.draw(&scene, area, buffer);
}
