//! What the check has found in a trace.

use ratatui::style::{Color, Stylize};

use crate::board::theme::{ACCENT, BAD, GOOD, PAST};
use crate::check::{Group, Severity};
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, clip, dim};
use crate::tui::panels::{Measure, Panel, View};
use crate::workbench::Steps;

/// Of each group these are listed, around the one gone to. The keys reach the rest.
const LISTED: usize = 3;
const MOST_LISTED: usize = 50;
const HEADING_ROWS: usize = 2;

#[derive(Debug)]
pub struct FindingsPanel;

pub fn colour(group: &Group) -> Color {
    if group.severity == Severity::Error { BAD } else { PAST }
}

impl Panel for FindingsPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let mut content = Content::titled("Findings");
        let Some(audit) = view.bench.steps().and_then(Steps::audit) else { return content };
        let verdict = match audit.verdict() {
            Ok(verdict) if verdict.groups.is_empty() => {
                content.push(format!("Nothing is wrong in {}.", verdict.scope).fg(GOOD));
                return content;
            }
            Ok(verdict) => verdict,
            Err(nodes) => {
                content.push(dim(format!("Checking: {} nodes so far.", figures::count(nodes as f64))));
                return content;
            }
        };
        content.add(dim(format!(" · {}", verdict.tally())));
        // The groups share the rows, so that a common finding does not bury a rare one.
        let share =
            if room.whole { (room.height / verdict.groups.len()).saturating_sub(HEADING_ROWS) } else { 0 };
        let (listed, mut first, mut chosen_row) = (share.clamp(LISTED, MOST_LISTED), 0, 0);
        for group in &verdict.groups {
            let heading = format!("{} ×{}: {}", group.severity.name(), group.count, group.rule.title());
            // Scrolling could leave only the last word of a wrapped heading.
            match room.height < LISTED + HEADING_ROWS {
                true => content.push(clip(&heading, room.width).fg(colour(group))),
                false => content.push_wrapped(&heading, room.width, colour(group)),
            }
            let chosen = audit
                .chosen()
                .and_then(|place| place.checked_sub(first))
                .filter(|&index| index < group.findings.len());
            let skipped = chosen.map_or(0, |index| index.saturating_sub(listed / 2));
            for (index, finding) in group.findings.iter().enumerate().skip(skipped).take(listed) {
                let (text, is_chosen) =
                    (clip(&finding.place.text(), room.width.saturating_sub(2)), chosen == Some(index));
                content.push(if is_chosen { "▸ " } else { "  " });
                content.button(
                    if is_chosen { text.fg(ACCENT).bold() } else { text.into() },
                    Action::GoToFinding(first + index),
                );
                chosen_row = if is_chosen { content.rows.len() } else { chosen_row };
            }
            first += group.findings.len();
        }
        if !room.whole {
            content.keep(chosen_row.saturating_sub(room.height)..usize::MAX);
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (3, measured().min(2 * (LISTED + HEADING_ROWS)))
    }
}
