//! The two players, their clocks, and how the game stands.

use ratatui::style::{Style, Stylize};

use crate::board::theme::{ACCENT, DIM, GOOD, PAST};
use crate::game::Game;
use crate::game::Side;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::help::how_to_move;
use crate::tui::panels::View;
use crate::workbench::{self, GameInPlay, clock_text};

const CLOCK_WIDTH: usize = 9;
/// The players, a gap and the status. It keeps this height, so that the moves do not jump about.
const ROWS: usize = 6;

pub fn content(view: &View, playing: &GameInPlay, room: Room) -> Content {
    let (bench, record) = (view.bench, view.bench.document().record());
    let (game, ending) = (bench.document().game(), bench.game_ending());
    let to_move = game.position().side_to_move();
    let mut content = Content::titled("Play");
    let bottom = if view.arrangement.flipped { Side::Second } else { Side::First };
    for side in [!bottom, bottom] {
        let is_up = ending.is_none() && side == to_move;
        let width = room.width.saturating_sub(CLOCK_WIDTH);
        let name = format!(
            "{} {}  {}",
            if is_up { "▸" } else { " " },
            view.game().side(side),
            record.tag(view.game().side(side)).unwrap_or_default()
        );
        let name = format!("{:width$}", clip(&name, width));
        content.push(if is_up { name.bold() } else { name.into() });
        if let Some(clock) = playing.clock {
            let time = format!(" {:>6} ", clock_text(clock.left(side)));
            content.add(if clock.runner() == Some(side) {
                time.fg(ACCENT).bold().reversed()
            } else {
                dim(time)
            });
        }
    }
    content.push("");
    let key = |action| view.keymap.key_of(action);
    let (status, style) = match ending {
        Some(ending) => (
            format!("{ending}. Press {} to review it.", key(Action::Show(workbench::View::Review))),
            Style::new().fg(GOOD).bold(),
        ),
        None if playing.is_paused => {
            (format!("Paused. Press {} to go on.", key(Action::Pause)), Style::new().fg(PAST).bold())
        }
        None if playing.is_thinking() => ("The engine is thinking.".to_owned(), DIM.into()),
        None if bench.history().moves().len() < game.moves().len() => {
            ("This is an earlier position. End goes back.".to_owned(), PAST.into())
        }
        None => {
            (format!("{}'s move. {}", view.game().side(to_move), how_to_move(view.position())), Style::new())
        }
    };
    content.push_wrapped(&status, room.width, style);
    let stall = game.position().stall_clock().and_then(|clock| Some((clock.quiet_plies, clock.quiet_limit?)));
    if let Some((plies, limit)) = stall.filter(|&(plies, limit)| 2 * plies >= limit) {
        content.footer = dim(format!("{plies} of {limit} plies without a capture")).into();
    }
    content.rows.resize(content.rows.len().max(ROWS), Default::default());
    content
}
