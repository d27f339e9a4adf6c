//! For Monte-Carlo search: the visits and the win rate of each root move.

use super::View;
use crate::board::theme::GOOD;
use crate::text::figures;
use crate::tui::content::{Content, Room, Row, bar, dim};

/// The count, the headings and four moves.
pub const LEAST_ROWS: usize = 6;
const HEADINGS: &str = " visits win rate ";
const LEAST_NAME_WIDTH: usize = 7;

pub fn content(view: &View, room: Room) -> Content {
    let statistics = view.bench.analysis().statistics();
    let (progress, mut content) = (statistics.progress(), Content::titled("Simulations"));
    content.add(dim(format!(" · {}'s win rate", view.viewpoint_name())));
    let (count, time) = (figures::count(progress.nodes as f64), figures::time(progress.elapsed));
    content.push(format!("{count} in {time} · {}/s", figures::speed(progress.nodes, progress.elapsed)));
    let sampled =
        || statistics.lines().iter().filter_map(|line| Some((line.moves[0], view.shown(line).samples?)));
    let widest =
        sampled().map(|(mv, _)| view.position().move_text(mv).len()).fold(LEAST_NAME_WIDTH, usize::max);
    content.push(dim(format!("{:widest$}{HEADINGS}", "move")));
    let most = sampled().next().map_or(1, |(_, samples)| samples.visits.max(1)) as f64;
    for (mv, samples) in sampled() {
        let (name, visits) = (view.position().move_text(mv), figures::count(samples.visits as f64));
        let rate = if samples.visits == 0 {
            figures::NONE.to_owned()
        } else {
            format!("{:.1}%", 100.0 * samples.win_rate)
        };
        let mut row = Row::from(format!("{name:widest$}{visits:>7}{rate:>9} "));
        row.extend(bar(
            samples.visits as f64 / most,
            room.width.saturating_sub(widest + HEADINGS.len()),
            GOOD,
        ));
        content.push(row);
    }
    content.cut_to(room)
}
