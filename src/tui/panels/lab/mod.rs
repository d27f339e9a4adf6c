//! The panels of the Lab view.

pub mod board;
pub mod lists;
pub mod score;

use ratatui::style::{Color, Stylize};

use super::MEASURING_HEIGHT;
use super::Measure;
use super::Panel;
use super::View;
use crate::board::theme::{ACCENT, BAD, CIRCUITS, DIM, GOOD, PAST};
use crate::lab::Seat;
use crate::text::figures;
use crate::text::plot::{Curve, plot};
use crate::tui::content::{Content, Room, Row, clip, dim};
use crate::workbench::{Lab, Stage};

const CURVE_COLOURS: [Color; 4] = [GOOD, ACCENT, PAST, CIRCUITS[1]];
const CHART_HEIGHT: usize = 14;

pub(super) fn chart(
    curves: &[Curve],
    places: usize,
    width: usize,
    height: usize,
) -> impl Iterator<Item = Row> + use<> {
    let paint = |(text, curve): (String, Option<usize>)| {
        text.fg(curve.map_or(DIM, |index| CURVE_COLOURS[index % CURVE_COLOURS.len()]))
    };
    plot(curves, places, width, height).into_iter().map(move |pieces| pieces.into_iter().map(paint).collect())
}

#[derive(Debug)]
pub struct CurvesPanel;

impl Panel for CurvesPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(news) = view.bench.lab().and_then(Lab::news) else { return Content::default() };
        let mut content = Content::titled("Mean depth by move");
        if let Some(results) = news.matches.last() {
            let curve = |seat: Seat| Curve {
                name: format!("{seat:?}"),
                points: results.standing.totals[seat.index()].depth_curve(),
            };
            let mut rows = chart(&Seat::BOTH.map(curve), 0, room.width, room.height + 1);
            // The legend goes into the frame, which leaves a row more for the curves.
            content.footer = rows.next().unwrap_or_default();
            content.rows.extend(rows);
        }
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (6, MEASURING_HEIGHT)
    }
}

fn table(title: &str, rows: &[Vec<String>], width: usize) -> Vec<Row> {
    let text = figures::table(rows);
    let rows = text
        .lines()
        .enumerate()
        .map(|(row, line)| if row == 0 { dim(line).into() } else { Row::from(line.to_owned()) });
    [clip(title, width).bold().into()].into_iter().chain(rows).chain([Row::default()]).collect()
}

/// An experiment's tables once it has them; until then, what each engine has spent.
#[derive(Debug)]
pub struct ResultsPanel;

impl Panel for ResultsPanel {
    fn content(&self, view: &View, room: Room) -> Content {
        let Some(news) = view.bench.lab().and_then(Lab::news) else { return Content::default() };
        let mut content = Content::titled("Results");
        let findings = match &news.stage {
            Stage::Finished(findings) => findings.as_ref(),
            Stage::Failed(cause) if news.count.is_some() || news.matches.is_empty() => {
                content.push_wrapped(cause, room.width, BAD);
                None
            }
            _ => {
                news.count.iter().for_each(|count| content.add(dim(format!(" · {count}"))));
                news.interim.as_ref()
            }
        };
        if let Some(findings) = findings {
            let tables = findings.tables.iter().flat_map(|each| table(&each.title, &each.rows, room.width));
            let parts = findings.chart.parts();
            let height = if parts.len() > 1 { CHART_HEIGHT * 2 / 3 } else { CHART_HEIGHT };
            let title = (!parts.is_empty()).then(|| findings.chart.title.bold().into());
            let chart = title.into_iter().chain(
                parts.into_iter().flat_map(|(curves, places)| chart(curves, places, room.width, height)),
            );
            // While the work goes on, the chart is what moves.
            if matches!(news.stage, Stage::Finished(_)) {
                content.rows.extend(tables.chain(chart));
            } else {
                content.rows.extend(chart.chain(tables));
            }
            content.push_wrapped(&findings.method, room.width, DIM);
        } else {
            for results in &news.matches {
                let title = format!(
                    "Elo {} for {}",
                    results.standing.elo_text(),
                    results.terms.names.join(" against ")
                );
                content.rows.extend(table(&title, &results.standing.costs(), room.width));
            }
        }
        content.push_wrapped(&format!("The files are in {}", news.folder.display()), room.width, DIM);
        content
    }

    fn rows(&self, _: &View, _: Measure) -> (usize, usize) {
        (6, MEASURING_HEIGHT)
    }
}
