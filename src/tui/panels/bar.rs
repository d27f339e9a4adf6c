//! The evaluation bar: each side's winning chance, growing from its end of the board.

use ratatui::style::Style;
use ratatui::text::Span;

use super::{Panel, View};
use crate::board::theme::CHIPS;
use crate::game::{Game, Score, Side};
use crate::record::Viewpoint;
use crate::study::Chance;
use crate::tui::content::{Content, EIGHTHS, Room};

#[derive(Debug)]
pub struct BarPanel;

/// For the side to move. It is level until there is a score.
fn chance(view: &View) -> Chance {
    let (bench, history) = (view.bench, view.bench.history());
    let reviewed = bench
        .review()
        .filter(|_| !bench.is_in_variation())
        .and_then(|review| review.appraisal(history.moves().len()));
    let ended =
        history.ending().map(|ending| Score::of_outcome(ending.outcome, view.position().side_to_move(), 0));
    let analysed = bench.analysis().lines().first().map(|line| line.score);
    bench.yardstick().chance(ended.or(reviewed.map(|found| found.score)).or(analysed).unwrap_or_default())
}

impl Panel for BarPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let (mut content, Viewpoint(white)) = (Content::default(), Viewpoint::of_white(view.game().sides));
        let lower = if view.arrangement.flipped { Side::Second } else { Side::First };
        let share = chance(view).flipped_if(lower != view.position().side_to_move()).0;
        let eighths = (share * (8 * room.height) as f64).round() as usize;
        let [below, above] = [lower, !lower].map(|side| CHIPS[usize::from(side != white)].0);
        for row in (0..room.height).rev() {
            let symbol = match EIGHTHS[eighths.saturating_sub(8 * row).min(8)] {
                " " if !view.theme.colour => "░",
                symbol => symbol,
            };
            content.push(Span::styled(symbol.repeat(room.width), Style::new().fg(below).bg(above)));
        }
        content
    }
}
