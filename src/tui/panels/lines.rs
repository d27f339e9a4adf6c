//! The engine's principal variations.

use ratatui::style::{Style, Stylize};

use super::View;
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::board::Drawn;
use crate::tui::content::{Content, Room, dim};
use crate::tui::theme::{ACCENT, BAD, GOOD, PAST};
use crate::workbench::Status;

pub fn content<G: Drawn>(view: &View<G>, room: Room) -> Content {
    let (analysis, position, walk) = (view.bench.analysis(), view.position(), view.bench.walk());
    let mut content = Content::titled(format!("Lines for {}", position.side_to_move().name::<G>()));
    content.add(dim(" · "));
    content.add(match analysis.status() {
        Status::Searching => "searching".fg(ACCENT),
        Status::Failed => "the engine failed".fg(BAD).bold(),
        Status::Paused => "paused".fg(PAST).bold(),
        Status::Stopped(stop) if stop.is_limit() => stop.describe().fg(PAST),
        Status::Stopped(stop) => dim(stop.describe()),
    });
    if let Some(ending) = view.bench.history().ending() {
        content.push_wrapped(&ending.describe::<G>(), room.width, Style::new());
    }
    if let Some(fault) = analysis.fault() {
        content.push_wrapped(&fault.to_string(), room.width, BAD);
    }
    if let Some(line) = analysis.lines().first().filter(|line| line.is_scored()) {
        let only = if analysis.plan().only.is_empty() { "" } else { "some moves only · " };
        let basis =
            if analysis.samples() { "win rate, visits".to_owned() } else { format!("depth {}", line.depth) };
        content.footer = dim(format!("{only}{basis}")).into();
    }
    for (index, live) in analysis.lines().iter().enumerate() {
        let walked = walk.filter(|walk| walk.index == index);
        let line = walked.map_or(live, |walk| &walk.line);
        content.push(if walked.is_some() { "▸".fg(ACCENT) } else { dim((index + 1).to_string()) });
        // A score left over from the pass before is dimmed.
        let score = match line.samples {
            Some(samples) => format!(
                " {:>4} {:>6}",
                figures::percent(Some(samples.win_rate)),
                figures::count(samples.visits as f64)
            ),
            None if !line.is_scored() => format!(" {:>5}", figures::NONE),
            None => format!(" {:>5}", G::score_text(line.score)),
        };
        content.add(if line.samples.is_none() && line.depth < analysis.lines()[0].depth {
            dim(score)
        } else {
            score.bold()
        });

        let texts = position.line_text(&line.moves);
        let widest = texts.iter().map(String::len).max().unwrap_or(0) + 1;
        let fitting =
            (room.width.saturating_sub(content.rows[content.rows.len() - 1].width()) / widest).max(1);
        let played = walked.map_or(0, |walk| walk.played);
        for (ply, text) in texts.into_iter().enumerate().skip(played.saturating_sub(fitting)).take(fitting) {
            content.add(" ");
            let span = match (ply + 1 == played, index + ply) {
                (true, _) => text.reversed(),
                (false, 0) => text.fg(GOOD).bold(),
                (false, _) => text.into(),
            };
            content.button(span, Action::Walk { line: index, played: ply + 1 });
        }
    }
    if !room.whole {
        let first = walk.map_or(0, |walk| (walk.index + 1).saturating_sub(room.height));
        content.keep(first..usize::MAX);
    }
    content
}
