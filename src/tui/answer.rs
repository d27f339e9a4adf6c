//! The answer to a question about a search, some of whose rows lead on.

use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use super::action::Action;
use super::content::{Content, Room, clip, dim, wrap};
use crate::board::theme::ACCENT;
use crate::text::{figures, printable};
use crate::workbench::{Answer, Link};

/// The rows that lead somewhere.
pub fn links(answer: &Answer) -> Vec<usize> {
    (0..answer.rows.len()).filter(|&row| answer.rows[row].1.is_some()).collect()
}

/// `selected` counts among the links.
pub fn content(answer: &Answer, selected: usize, room: Room) -> Content {
    let mut content = Content::titled(clip(&answer.title, room.width));
    if let Some(nodes) = answer.progress {
        content.footer = dim(format!("working: {} nodes; Esc cancels", figures::count(nodes as f64))).into();
    } else if !answer.summary.is_empty() {
        content.footer = clip(&answer.summary, room.width).into();
    }
    let links = links(answer);
    let (selected, width) = (links.get(selected).or(links.last()).copied(), room.width.saturating_sub(2));
    let mut last_selected_row = 0;
    for (index, (text, link)) in answer.rows.iter().enumerate() {
        // Wrapping would squeeze the spaces out of a table's row.
        let is_selected = selected == Some(index);
        let rows = match (link, text.rsplit_once("  ")) {
            _ if text.width() <= width => vec![printable(text)],
            (Some(Link::Parameter(_)), Some((cells, description))) if is_selected => {
                [vec![clip(cells, width)], wrap(description, width)].concat()
            }
            (Some(Link::Parameter(_)), _) => vec![clip(text, width)],
            _ => wrap(text, width),
        };
        for (part, row) in rows.into_iter().enumerate() {
            content.push(if is_selected && part == 0 { "▸ " } else { "  " });
            match link {
                Some(_) => content.button(
                    if is_selected { row.fg(ACCENT).bold() } else { row.into() },
                    Action::Choose(index),
                ),
                None => content.add(row),
            }
            if is_selected {
                last_selected_row = content.rows.len();
            }
        }
    }
    content.keep(last_selected_row.saturating_sub(room.height)..usize::MAX);
    content
}
