//! The Lab's two lists: what can be started, and the games that have ended.

use ratatui::style::{Style, Stylize};

use crate::board::theme::{ACCENT, BAD, DIM, GOOD};
use crate::lab::Seat;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;
use crate::workbench::{Lab, Offer};

const INTRODUCTION: &str = "Play engines against each other, or repeat a paper's experiment. The games go on while you \
    work in another view, and each one that ends can be opened in Analysis.";
const OWN_MATCH: &str = "m starts a match of your own, such as :match 100 full,time=100 vs external,time=100,cmd=./engine. \
    More engines make a tournament, and :tune tunes one.";

pub fn menu(lab: &Lab, room: Room) -> Content {
    let mut content = Content::titled("Lab");
    content.push_wrapped(INTRODUCTION, room.width, Style::new());
    for (row, Offer { command, argument, about }) in lab.offers.iter().enumerate() {
        content.push("");
        content.push(if row == lab.selection() { "▸ ".fg(ACCENT) } else { "  ".into() });
        let about = clip(about, room.width.saturating_sub(2));
        content.button(
            if row == lab.selection() { about.fg(ACCENT).bold() } else { about.bold() },
            Action::Choose(row),
        );
        content.push(dim(clip(&format!("  :{command} {argument}"), room.width)));
    }
    content.push("");
    content.push_wrapped(OWN_MATCH, room.width, DIM);
    content
}

#[derive(Debug)]
pub struct GamesPanel;

impl Panel for GamesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(lab) = view.bench.lab() else { return Content::default() };
        if lab.news().is_none() {
            return menu(lab, room);
        }
        let mut content = Content::titled("Games");
        let selection = lab.selection();
        let first = selection.saturating_sub(room.height / 2).min(lab.rows().saturating_sub(room.height));
        for (row, (results, game)) in lab.games().enumerate().skip(first).take(room.height) {
            content.push(if row == selection { "▸".fg(ACCENT) } else { " ".into() });
            let result = match game.winner {
                Some(Seat::A) => "A won".fg(GOOD),
                Some(Seat::B) => "B won".fg(BAD),
                None => "drawn".into(),
            };
            let number = format!("{:>4} ", game.number);
            content.button(
                if row == selection { number.reversed() } else { number.into() },
                Action::Choose(row),
            );
            content.button(result, Action::Choose(row));
            let pairing = if lab.series().is_some() {
                format!("{} · ", results.terms.names.join(" v "))
            } else {
                String::new()
            };
            let reason = game
                .ending
                .split_once(": ")
                .filter(|_| !game.fault)
                .map_or(&*game.ending, |(_, reason)| reason);
            let used = content.rows[content.rows.len() - 1].width();
            content.button(
                dim(clip(&format!("  {pairing}{reason}"), room.width.saturating_sub(used))),
                Action::Choose(row),
            );
        }
        if content.rows.is_empty() {
            content.push(dim("none has ended yet"));
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (3, 0)
    }
}
