//! The panel beside the board in the Play view: the menu, a game, a puzzle or a page of the rules.

mod in_play;
mod menu;
mod puzzle;

use ratatui::style::Style;

use super::Panel;
use super::View;
use crate::tui::content::{Content, Room, dim};
use crate::workbench::Activity;

#[derive(Debug)]
pub struct PlayPanel;

impl Panel for PlayPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        if let Some((number, page)) = view.bench.rules() {
            let mut content = Content::titled(page.title);
            content.footer =
                dim(format!("rules, page {} of {}", number + 1, view.game().rule_pages.len())).into();
            content.push_wrapped(page.text, room.width, Style::new());
            return content;
        }
        match view.bench.activity() {
            Some(Activity::GameInPlay(playing)) => in_play::content(view, playing, room),
            Some(Activity::Puzzle(puzzle)) => puzzle::content(view, puzzle, room),
            None => view.bench.menu().map(|menu| menu::content(view, menu, room)).unwrap_or_default(),
        }
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}
