//! The board, with whose turn it is above and the moves marked on it below.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;

use super::View;
use crate::game::{History, Outcome};
use crate::tui::board::{Drawn, Scene};
use crate::tui::content::{Content, Room, dim};
use crate::tui::theme::{GOOD, PAST};

/// What is on the board: the game's position, or one along the line being walked.
struct Shown<G: Drawn> {
    history: History<G>,
    before_last: Option<G>,
    next: Option<G::Move>,
}

impl<G: Drawn> Shown<G> {
    fn of(view: &View<G>) -> Self {
        let (game, walk) = (view.bench.history(), view.bench.walk());
        let walked = walk.map_or(&[][..], |walk| &walk.line.moves[..walk.played]);
        let (mut history, mut before_last) = (History::new(game.start().clone()), None);
        for &mv in game.moves().iter().chain(walked) {
            before_last = Some(history.position().clone());
            history.play(mv);
        }
        let next = match walk {
            Some(walk) => walk.line.moves.get(walk.played).copied(),
            None => view.bench.analysis().lines().first().map(|line| line.moves[0]),
        };
        Shown { history, before_last, next }
    }

    fn last(&self) -> Option<(&G, G::Move)> {
        self.before_last.as_ref().zip(self.history.moves().last().copied())
    }
}

pub fn frame<G: Drawn>(view: &View<G>, _: Room) -> Content {
    let shown = Shown::of(view);
    let position = shown.history.position();
    let mut content =
        Content::titled(match (view.bench.walk(), shown.history.ending().map(|ending| ending.outcome)) {
            (Some(walk), _) => {
                format!("Line {}, move {} of {}", walk.index + 1, walk.played, walk.line.moves.len())
            }
            (None, Some(Outcome::Win(side))) => format!("{} has won", side.name::<G>()),
            (None, Some(Outcome::Draw)) => "Drawn".to_owned(),
            (None, None) => format!("{} to move", position.side_to_move().name::<G>()),
        });
    content.add(dim(format!(" · {}", position.summary())));
    let last = shown.last().map(|(before, mv)| format!("○ last {}", before.move_text(mv)).fg(PAST));
    let word = if view.bench.walk().is_some() { "next" } else { "best" };
    let next = shown.next.map(|mv| format!("◆ {word} {}", position.move_text(mv)).fg(GOOD));
    let gap = (last.is_some() && next.is_some()).then(|| "  ".into());
    content.footer = [last, gap, next].into_iter().flatten().collect();
    content
}

impl<G: Drawn> View<'_, G> {
    pub fn draw_board(&self, area: Rect, buffer: &mut Buffer) {
        if let Some(steps) = self.bench.steps() {
            return super::steps::board::draw(self, steps, area, buffer);
        }
        if let Some(lab) = self.bench.lab() {
            return super::lab::board::draw(self, lab, area, buffer);
        }
        let shown = Shown::of(self);
        let mut scene = Scene::plain(shown.history.position(), self.theme);
        (scene.last, scene.best, scene.flipped) = (shown.last(), shown.next, self.arrangement.flipped);
        if self.bench.walk().is_none() {
            (scene.choices, scene.cursor) = (self.choices, self.cursor);
        }
        G::draw_board(&scene, area, buffer);
    }
}
