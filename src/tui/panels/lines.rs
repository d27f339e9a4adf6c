//! The engine's principal variations.

use ratatui::style::{Style, Stylize};

use super::Measure;
use super::Panel;
use super::View;
use crate::board::theme::{ACCENT, BAD, GOOD, PAST};
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, dim};
use crate::workbench::Status;

#[derive(Debug)]
pub struct LinesPanel;

impl Panel for LinesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (analysis, position, walk) = (view.bench.analysis(), view.position(), view.bench.walk());
        let status = match analysis.status() {
            Status::Searching => "searching".fg(ACCENT),
            Status::Failed => "the engine failed".fg(BAD).bold(),
            Status::Paused => "paused".fg(PAST).bold(),
            Status::Stopped(stop) if stop.is_limit() => stop.describe().fg(PAST),
            Status::Stopped(stop) => dim(stop.describe()),
        };
        let (mut content, gap) =
            (Content::titled(format!("Lines for {}", position.mover_name())), dim(" · "));
        // The board names the side to move too.
        if content.title.width() + gap.width() + status.width() > room.width {
            content = Content::titled("Lines");
        }
        content.add(gap);
        content.add(status);
        if let Some(ending) = view.bench.history().ending() {
            content.push_wrapped(&view.game().ending_text(ending), room.width, Style::new());
        }
        if let Some(fault) = analysis.fault() {
            content.push_wrapped(&fault.to_string(), room.width, BAD);
        }
        if let Some(line) = analysis.lines().first().filter(|line| line.is_scored()) {
            let only = if analysis.plan().only.is_empty() { "" } else { "some moves only · " };
            let basis = if line.samples.is_some() {
                format!("{}'s win rate, visits", view.viewpoint_name())
            } else if analysis.flattery().is_none() {
                "scores before the reply".to_owned()
            } else {
                format!("{}'s score · depth {}", view.viewpoint_name(), line.depth)
            };
            let when = if analysis.is_recalling() { ", found earlier" } else { "" };
            let walked = walk.filter(|walk| walk.index.is_some()).map_or(line, |walk| &walk.line);
            let wdl = view.shown(walked).wdl_text().map_or(String::new(), |wdl| format!(" · {wdl}"));
            content.footer = dim(format!("{only}{basis}{when}{wdl}")).into();
        }
        for (index, live) in analysis.lines().iter().enumerate() {
            let walked = walk.filter(|walk| walk.index == Some(index));
            let line = &view.shown(walked.map_or(live, |walk| &walk.line));
            content.push(if walked.is_some() { "▸".fg(ACCENT) } else { dim((index + 1).to_string()) });
            // A score that is left over from the iteration before, or that is yet to be deflated, is dimmed.
            let score = match line.samples {
                Some(samples) => format!(
                    " {:>4} {:>6}",
                    figures::percent(Some(samples.win_rate)),
                    figures::count(samples.visits as f64)
                ),
                None => format!(
                    " {:>5}",
                    view.theme
                        .spell(&line.score_text(|score| analysis.plan().score_text(view.game(), score)))
                ),
            };
            let is_passing = line.depth < analysis.lines()[0].depth || analysis.flattery().is_none();
            content.add(if line.samples.is_none() && is_passing { dim(score) } else { score.bold() });

            let (played, first) =
                (walked.map_or(0, |walk| walk.played), content.rows[content.rows.len() - 1].spans.len() + 1);
            content.add_line(position.line_text(&line.moves), played, room.width, |played| Action::Walk {
                line: index,
                played,
            });
            if let Some(best) = content
                .rows
                .last_mut()
                .filter(|_| index == 0 && walked.is_none())
                .and_then(|row| row.spans.get_mut(first))
            {
                best.style = Style::new().fg(GOOD).bold();
            }
        }
        add_book(&mut content, view, room.width);
        for finding in analysis.plan().account().iter().flat_map(|account| &account.findings) {
            content.push_wrapped(finding, room.width, Style::new());
        }
        if !room.whole {
            let first =
                walk.and_then(|walk| walk.index).map_or(0, |index| (index + 1).saturating_sub(room.height));
            content.keep(first..usize::MAX);
        }
        content
    }

    fn rows(&self, view: &View, measured: Measure) -> (usize, usize) {
        let analysis = view.bench.analysis();
        let has_words = analysis.fault().is_some() || analysis.plan().work.is_some();
        let rows = analysis.line_count() + usize::from(!analysis.book_moves().is_empty());
        (1, rows.max(if has_words { measured() } else { 0 }))
    }
}

/// A row of as many of the book's moves as fit.
fn add_book(content: &mut Content, view: &View, width: usize) {
    let moves = view.bench.analysis().book_moves();
    if !moves.is_empty() {
        content.push(dim("book"));
    }
    for found in moves {
        let (text, score) = (view.position().move_text(found.mv), view.book_text(found.score));
        if content.rows.last().is_some_and(|row| row.width() + text.len() + score.len() + 2 > width) {
            break;
        }
        content.add(" ");
        content.button(text.into(), Action::Play(found.mv));
        content.add(dim(format!(" {score}")));
    }
}
