//! What passes between the workbench and an outside engine.

use ratatui::style::Stylize;

use crate::board::theme::{ACCENT, BAD, DIM, PAST};
use crate::engine::{Direction, Traffic};
use crate::tui::content::{Content, Room, clip, dim, wrap};

pub fn content(traffic: &Traffic, room: Room) -> Content {
    let mut content = Content::titled("Protocol");
    let (recent, width) = (traffic.recent(), room.width.saturating_sub(2));
    // Enlarged, it has the latest line on top, where it stays in view.
    let lines: Vec<_> = match room.whole {
        true => recent.iter().rev().collect(),
        false => recent[recent.len().saturating_sub(room.height)..].iter().collect(),
    };
    if room.whole {
        content.add(dim(" · latest first"));
        content.push_wrapped(&format!("log: {}", traffic.path().display()), room.width, DIM);
    }
    for (direction, line) in lines {
        let mut sign = direction.sign();
        for text in if room.whole { wrap(line, width) } else { vec![clip(line, width)] } {
            let text = format!("{} {text}", std::mem::replace(&mut sign, ' '));
            content.push(match direction {
                Direction::Sent => text.fg(ACCENT),
                Direction::Received => text.into(),
                Direction::Complained => text.fg(BAD),
                Direction::Noted => text.fg(PAST),
            });
        }
    }
    content
}
