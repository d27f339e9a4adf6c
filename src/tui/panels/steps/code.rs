//! The pseudo-code, with the current line marked.

use ratatui::style::Stylize;
use unicode_width::UnicodeWidthStr;

use crate::board::theme::ACCENT;
use crate::trace::{Reading, listing};
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, dim};
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;

#[derive(Debug)]
pub struct CodePanel;

/// A line of code, or each of its statements if it is too wide.
fn statements(line: &str, width: usize) -> Vec<String> {
    let code = line.trim_start();
    // What follows a colon belongs to its condition.
    match line.width() > width && code.contains(" = ") && !code.contains(':') {
        true => code
            .split("; ")
            .map(|statement| format!("{}{statement}", &line[..line.len() - code.len()]))
            .collect(),
        false => vec![line.to_owned()],
    }
}

impl Panel for CodePanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(steps) = view.bench.steps() else { return Content::default() };
        let mut content = Content::titled("Code");
        let readings = [(Reading::MaxMin, "MAX/MIN"), (Reading::Negamax, "negamax")];
        for (reading, name) in
            readings.into_iter().filter(|_| !steps.voice().has_win_rates() && steps.voice().account.is_none())
        {
            content.add(" ");
            content.button(
                if reading == steps.voice().reading { format!("[{name}]").fg(ACCENT) } else { dim(name) },
                Action::Reading,
            );
        }
        let fitted = |(text, is_current): (String, bool)| {
            statements(&text, room.width.saturating_sub(1)).into_iter().map(move |text| (text, is_current))
        };
        let lines: Vec<_> = listing(steps.at(), steps.voice()).into_iter().flat_map(fitted).collect();
        let current = lines.iter().position(|(_, is_current)| *is_current).unwrap_or(0);
        let first = current.saturating_sub(room.height / 2).min(lines.len().saturating_sub(room.height));
        for (text, is_current) in lines {
            content.push(if is_current {
                format!("▸{text}").fg(ACCENT).bold()
            } else {
                format!(" {text}").into()
            });
        }
        if !room.whole {
            content.keep(first..first + room.height);
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (3, measured())
    }
}
