//! The panels of the Lab view.

pub mod board;
mod lists;
mod score;

use ratatui::style::{Color, Stylize};

use super::Panel;
use crate::lab::Seat;
use crate::text::figures;
use crate::text::plot::{Curve, plot};
use crate::tui::board::Drawn;
use crate::tui::content::{Content, Room, Row, clip, dim};
use crate::tui::theme::{ACCENT, CIRCUITS, DIM, GOOD, PAST};
use crate::workbench::{Lab, News, Stage};

pub use score::ROWS as SCORE_ROWS;

const CURVE_COLOURS: [Color; 4] = [GOOD, ACCENT, PAST, CIRCUITS[1]];
const CHART_HEIGHT: usize = 14;

pub fn content<G: Drawn>(panel: Panel, lab: &Lab<G>, room: Room) -> Content {
    let Some(news) = lab.news() else { return lists::menu(lab, room) };
    match panel {
        Panel::Board => board::frame(lab),
        Panel::Score => score::content(lab, news, room),
        Panel::Curves => curves(news, room),
        Panel::Results => results(news, room),
        _ => lists::games(lab, room),
    }
}

fn chart(curves: &[Curve], width: usize, height: usize) -> impl Iterator<Item = Row> + use<> {
    let paint = |(text, curve): (String, Option<usize>)| {
        text.fg(curve.map_or(DIM, |index| CURVE_COLOURS[index % CURVE_COLOURS.len()]))
    };
    plot(curves, width, height).into_iter().map(move |pieces| pieces.into_iter().map(paint).collect())
}

fn curves<G: Drawn>(news: &News<G>, room: Room) -> Content {
    let mut content = Content::titled("Mean depth by move");
    if let Some(results) = news.matches.last() {
        let curve = |seat: Seat| Curve {
            name: format!("{seat:?}"),
            points: results.standing.totals[seat.index()].depth_curve(),
        };
        let mut rows = chart(&Seat::BOTH.map(curve), room.width, room.height + 1);
        // The legend goes into the frame, which leaves a row more for the curves.
        content.footer = rows.next().unwrap_or_default();
        content.rows.extend(rows);
    }
    content
}

/// An experiment's tables once it has them; until then, what each engine has spent.
fn results<G: Drawn>(news: &News<G>, room: Room) -> Content {
    let mut content = Content::titled("Results");
    let mut table = |title: &str, rows: &[Vec<String>]| {
        content.push(clip(title, room.width).bold());
        let text = figures::table(rows);
        content.rows.extend(
            text.lines()
                .enumerate()
                .map(|(row, line)| if row == 0 { dim(line).into() } else { Row::from(line.to_owned()) }),
        );
        content.push("");
    };
    if let Stage::Finished(Some(findings)) = &news.stage {
        findings.tables.iter().for_each(|each| table(&each.title, &each.rows));
        content.push(findings.chart.title.bold());
        content.rows.extend(chart(&findings.chart.curves, room.width, CHART_HEIGHT));
        content.push_wrapped(&findings.method, room.width, DIM);
    } else if let Some((done, total)) = news.searched {
        content.push(match &news.stage {
            Stage::Failed(cause) => clip(cause, room.width),
            _ => format!("{done} of {total} searches"),
        });
    } else {
        for results in &news.matches {
            table(
                &format!("Elo {} for {}", results.standing.elo_text(), results.terms.names.join(" against ")),
                &results.standing.costs(),
            );
        }
    }
    content.push_wrapped(&format!("The files are in {}", news.folder.display()), room.width, DIM);
    content
}
