//! The terms of a new game, and the other things to start.

use ratatui::style::Stylize;

use crate::board::theme::{ACCENT, DIM};
use crate::lab::Clock;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::panels::View;
use crate::workbench::{Item, Menu, Pairing};

const LABEL_WIDTH: usize = 10;

pub fn content(view: &View, menu: &Menu, room: Room) -> Content {
    let mut content = Content::titled("Play");
    let mut selected_row = 0;
    for (row, &item) in menu.items.iter().enumerate() {
        let is_selected = row == menu.selected;
        if row > 0 && (item == Item::Rules || menu.items[row - 1] == Item::Start) {
            content.push("");
        }
        content.push(if is_selected { "▸ " } else { "  " });
        selected_row = if is_selected { content.rows.len() } else { selected_row };
        let styled = |text: String| if is_selected { text.fg(ACCENT).bold() } else { text.into() };
        let (label, value) = words(view, item, &menu.pairing);
        if matches!(item, Item::Continue | Item::Start | Item::Puzzles(_) | Item::Mistakes | Item::Rules) {
            content.button(styled(label), Action::Choose(row));
            content.add(dim(format!("  {value}")));
        } else {
            content.add(format!("{label:LABEL_WIDTH$}"));
            content.button(dim("◂ "), Action::Adjust(Some(row), -1));
            content.button(
                styled(clip(&value, room.width.saturating_sub(LABEL_WIDTH + 6)) + " ▸"),
                Action::Adjust(Some(row), 1),
            );
        }
    }
    content.push("");
    content.push_wrapped("For any other engine or clock: :play toss 7+2 uct,time=500", room.width, DIM);
    if !room.whole {
        content.keep(selected_row.saturating_sub(room.height)..usize::MAX);
    }
    content
}

fn words(view: &View, item: Item, pairing: &Pairing) -> (String, String) {
    let (label, value) = match item {
        Item::Opponent => ("Opponent", opponent_text(view, pairing)),
        Item::Side => {
            ("You play", pairing.side.map_or("by a toss", |side| view.game().side(side)).to_owned())
        }
        Item::Clock => {
            let text = |clock: Clock| {
                format!(
                    "{} min + {} s a move",
                    clock.base().as_secs_f64() / 60.0,
                    clock.increment().as_secs_f64()
                )
            };
            ("Clock", pairing.clock.map_or("none".to_owned(), text))
        }
        Item::From => ("From", if pairing.from_here { "this position" } else { "the start" }.to_owned()),
        Item::Continue => ("Go on with the game", String::new()),
        Item::Start => ("Start a game", String::new()),
        Item::Mistakes => ("Your mistakes  ", format!("{} to solve", view.bench.unsolved_mistakes().count())),
        Item::Rules => ("The rules", "on the board".to_owned()),
        Item::Puzzles(grade) => {
            let (solved, all) = view.bench.solved_of(grade);
            return (format!("Puzzles: {:6}", grade.name()), format!("{solved} of {all} done"));
        }
    };
    (label.to_owned(), value)
}

fn opponent_text(view: &View, pairing: &Pairing) -> String {
    let Some(spec) = &pairing.opponent else { return "a person beside you".to_owned() };
    let levels = view.bench.menu().map_or(&[][..], |menu| &menu.levels);
    match levels.iter().position(|level| level == spec) {
        Some(0) => format!("{spec}, the weakest of {}", levels.len()),
        Some(_) => format!("{spec} of {}", levels.len()),
        None => spec.clone(),
    }
}
