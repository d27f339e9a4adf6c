//! The help screen, made from the tables of keys and commands.

use ratatui::style::{Style, Stylize};

use super::commands::commands;
use super::content::{Content, Room, wrap};
use super::keys::{Context, Keymap};
use crate::any::{GameSettings, Position};
use crate::board::theme::ACCENT;
use crate::game::Game;
use crate::settings::Perspective;
use crate::workbench::Workbench;

const KEY_WIDTH: usize = 21;

pub fn how_to_move(position: &Position) -> &'static str {
    match position.first_point() {
        _ if ('a'..='z').any(position.game().starts_move) => "Type or click a move.",
        None if position.draft().is_none() && position.outcome().is_none() => "Type : and then a move.",
        _ => "Enter or a click picks a move; : types one.",
    }
}

fn introduction(position: &Position, settings: &GameSettings) -> String {
    let whose = match settings.workbench.scores {
        Perspective::Mover => "the side to move",
        _ => settings.game.side(settings.viewpoint(position)),
    };
    format!(
        "{} Paste a position or a game at any time. Scores are for {whose}: +1.00 is {}, +#5 a win in 5 \
         plies, and +S5 a win by a game that stalls after 5. A percentage is a win rate in playouts. {}",
        how_to_move(position),
        position.game().unit,
        position.game().legend
    )
}

/// The keys of the `current` contexts come first.
pub fn content(bench: &Workbench, room: Room, keymap: &Keymap, current: &[Context]) -> Content {
    let mut content = Content::titled("Help");
    content.push_wrapped(
        &introduction(bench.history().position(), bench.settings()),
        room.width,
        Style::new(),
    );
    let mut section = |heading: &'static str, entries: Vec<(String, &str)>| {
        content.push("");
        content.push(heading.bold());
        for (mut keys, help) in entries {
            for row in wrap(help, room.width.saturating_sub(KEY_WIDTH + 2)) {
                content
                    .push(vec![format!("  {:KEY_WIDTH$}", std::mem::take(&mut keys)).fg(ACCENT), row.into()]);
            }
        }
    };
    let mut headings = Context::HEADINGS.to_vec();
    headings.sort_by_key(|(context, _)| !current.contains(context) || *context == Context::Everywhere);
    for (context, heading) in headings {
        section(heading, keymap.bound(context).map(|bound| (bound.all_keys(), bound.binding.help)).collect());
    }
    section("Commands", commands().iter().map(|command| (command.usage(), command.help)).collect());
    content
}
