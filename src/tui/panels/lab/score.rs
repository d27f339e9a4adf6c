//! The score of the match being played, with its interval.

use ratatui::style::Stylize;

use crate::board::theme::{ACCENT, BAD, GOOD, GRID, PAST};
use crate::lab::{Seat, Standing};
use crate::text::figures;
use crate::tui::action::Action;
use crate::tui::content::{Content, Room, Row, bar, clip, dim};
use crate::tui::panels;
use crate::tui::panels::Measure;
use crate::tui::panels::Panel;
use crate::tui::panels::View;
use crate::workbench::Stage;

const ROWS: usize = 6;
const WIDEST_BAR: usize = 40;
/// The Elo gauge reaches a multiple of this to each side.
const GAUGE_STEP: f64 = 100.0;

#[derive(Debug)]
pub struct ScorePanel;

impl Panel for ScorePanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some((lab, news)) = view.bench.lab().and_then(|lab| Some((lab, lab.news()?))) else {
            return Content::default();
        };
        let mut content = Content::titled(lab.series().unwrap_or("Match"));
        content.add(dim(" · "));
        content.add(match news.stage {
            Stage::Running => "playing".fg(ACCENT),
            Stage::Paused => "paused".fg(PAST).bold(),
            Stage::Finished(_) => "finished".fg(GOOD),
            Stage::Failed(_) => "failed".fg(BAD).bold(),
        });
        match &news.stage {
            Stage::Failed(cause) => content.push_wrapped(cause, room.width, BAD),
            Stage::Finished(Some(_)) => {
                content.button(" · see Results".fg(ACCENT), Action::Focus(panels::RESULTS))
            }
            _ => {}
        }
        let Some(results) = news.matches.last() else { return content };
        let standing = &results.standing;
        for seat in Seat::BOTH {
            content.push(vec![
                format!("{seat:?} ").bold(),
                clip(&results.terms.names[seat.index()], room.width.saturating_sub(2)).into(),
            ]);
        }
        let played = format!(" {} of {}", results.games.len(), results.planned());
        let width = room.width.saturating_sub(played.len()).min(WIDEST_BAR);
        content
            .push(bar(results.games.len() as f64 / results.planned().max(1) as f64, width, ACCENT).to_vec());
        content.add(played);
        if standing.games() > 0 {
            content.push(vec![standing.record_text().bold(), dim("  Elo "), standing.elo_text().bold()]);
            content.push(gauge(standing, room.width));
            content.push(vec![format!("{:.1}%", 100.0 * standing.score()).into(), dim(" for A")]);
            if let Some(ratio) = standing.node_ratio() {
                content.add(dim(format!(", on {} of B's nodes", figures::percent(Some(ratio)))));
            }
        }
        if standing.faults != [0, 0] {
            content.footer =
                format!("forfeits: A {}, B {}", standing.faults[0], standing.faults[1]).fg(BAD).into();
        }
        content
    }

    fn rows(&self, _: &View, measured: Measure) -> (usize, usize) {
        (ROWS, measured())
    }

    fn grows_by_rows(&self) -> bool {
        false
    }
}

/// The 95% interval on a scale with 0 in the middle.
fn gauge(standing: &Standing, width: usize) -> Row {
    let elo = standing.elo();
    let reach = (elo.low.abs().max(elo.high.abs()) / GAUGE_STEP).ceil().max(1.0) * GAUGE_STEP;
    let half = (width.saturating_sub(2 * "+1000 ".len()).min(WIDEST_BAR) / 2) as f64;
    let cell_of = |elo: f64| (elo / reach * half).round() as i32;
    let colour = if elo.low > 0.0 {
        GOOD
    } else if elo.high < 0.0 {
        BAD
    } else {
        PAST
    };
    let cell = |cell: i32| match cell {
        _ if cell == cell_of(elo.value) => "●".fg(colour),
        0 => "┼".into(),
        _ if (cell_of(elo.low)..=cell_of(elo.high)).contains(&cell) => "═".fg(colour),
        _ => "·".fg(GRID),
    };
    let cells = (cell_of(-reach)..=cell_of(reach)).map(cell);
    [dim(format!("-{reach} "))].into_iter().chain(cells).chain([dim(format!(" +{reach}"))]).collect()
}
