//! What passes between the workbench and an outside engine.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use super::tree::{LEAST_ROWS, LIKED_ROWS};
use crate::board::theme::{ACCENT, BAD, DIM, PAST};
use crate::engine::Direction;
use crate::tui::content::{Content, Room, clip, dim, wrap};

#[derive(Debug)]
pub struct ProtocolPanel;

impl Panel for ProtocolPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(traffic) = view.bench.analysis().traffic() else { return Content::default() };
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

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (LEAST_ROWS, LIKED_ROWS)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.analysis().traffic().is_some()
    }
}
