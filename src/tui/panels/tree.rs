//! The statistics of each iteration of the search.

use ratatui::style::Stylize;

use super::Measure;
use super::Panel;
use super::View;
use crate::any::Move;
use crate::board::theme::ACCENT;
use crate::engine::{Column, columns};
use crate::search::Iteration;
use crate::text::figures;
use crate::tui::content::{Content, Room, Row, bar, dim};

pub const LEAST_ROWS: usize = 1;
pub const LIKED_ROWS: usize = 12;
const SUMMARY_ROWS: usize = 2;
const PROGRESS_WIDTH: usize = 10;
const DEPTH_HEADING: &str = "depth";

#[derive(Debug)]
pub struct TreePanel;

impl Panel for TreePanel {
    fn content(&self, view: &View, room: Room) -> Content {
        if view.bench.analysis().samples() {
            return super::samples::content(view, room);
        }
        let iterations: Vec<_> = view.bench.analysis().statistics().iterations().collect();
        let mut content = Content::titled("Tree");
        content.rows.extend(summary(view, &iterations));

        // Columns that do not fit go into further tables below, if there is room for those.
        let all = columns(is_beyond_ideal(view, &iterations));
        let mut tables = split_to_fit(&all, room.width.saturating_sub(DEPTH_HEADING.len()));
        let rows = room.height.saturating_sub(SUMMARY_ROWS);
        if !room.whole && rows / tables.len() <= LIKED_ROWS / 3 {
            tables.truncate(1);
        }
        let shown = (rows / tables.len()).saturating_sub(1);
        // An enlarged panel repeats its tables for the earlier iterations, further down.
        let pages = iterations.rchunks(shown.max(1)).take(if room.whole {
            usize::MAX
        } else {
            usize::from(shown > 0)
        });
        for (page, columns) in pages.flat_map(|page| tables.iter().map(move |columns| (page, columns))) {
            content.push(dim(Column::row(columns, DEPTH_HEADING, |column| column.heading.to_owned())));
            for iteration in page {
                let depth = format!("{}{:>4}", if iteration.complete { ' ' } else { '▸' }, iteration.depth);
                let row = Column::row(columns, &depth, |column| (column.figure)(iteration));
                content.push(if iteration.complete { row.into() } else { row.fg(ACCENT) });
            }
        }
        content
    }

    fn rows(&self, view: &View, _: Measure) -> (usize, usize) {
        let samples = view.bench.analysis().samples();
        (if samples { super::samples::LEAST_ROWS } else { LEAST_ROWS }, LIKED_ROWS)
    }

    fn applies(&self, view: &View) -> bool {
        view.bench.analysis().traffic().is_none()
            && !view.bench.analysis().plan().options.algorithm.judges_turns()
    }
}

/// Whether the ideal count of alpha-beta is no measure of this search: it is selective, or the game ends early.
fn is_beyond_ideal(view: &View, iterations: &[&Iteration<Move>]) -> bool {
    let is_tiny = |iteration: &&Iteration<Move>| iteration.against_ideal().is_some_and(|ratio| ratio < 0.01);
    view.bench.analysis().plan().options.is_selective()
        || iterations.iter().filter(|iteration| iteration.complete).any(is_tiny)
}

fn split_to_fit(mut columns: &[Column], width: usize) -> Vec<&[Column]> {
    let mut tables = Vec::new();
    while !columns.is_empty() {
        let fits =
            |&count: &usize| columns[..count].iter().map(|column| column.width + 1).sum::<usize>() <= width;
        let (table, rest) = columns.split_at((1..=columns.len()).rfind(fits).unwrap_or(1));
        tables.push(table);
        columns = rest;
    }
    tables
}

fn summary(view: &View, iterations: &[&Iteration<Move>]) -> Vec<Row> {
    let analysis = view.bench.analysis();
    let Some(last) = iterations.last() else { return Vec::new() };
    let progress = analysis.statistics().progress();
    let mut totals = Row::from(vec![
        figures::count(progress.nodes as f64).bold(),
        dim(if progress.nodes == 1 { " node in " } else { " nodes in " }),
        figures::time(progress.elapsed).bold(),
    ]);
    totals.extend([dim(" · "), figures::speed(progress.nodes, progress.elapsed).into(), dim("/s")]);
    let state = if analysis.report().is_some() {
        let mut row = Row::default();
        if let Some(hits) = last.hit_share() {
            row.extend([
                dim("table "),
                figures::percent(Some(hits)).into(),
                dim(" hits, "),
                figures::percent(Some(last.table_fill)).into(),
                dim(" full · "),
            ]);
        }
        let whole = iterations.iter().rfind(|iteration| iteration.complete);
        row.extend(match is_beyond_ideal(view, iterations) {
            true => [dim("seldepth "), whole.unwrap_or(last).selective_depth().to_string().into()],
            false => {
                [figures::times(whole.and_then(|iteration| iteration.against_ideal())).into(), dim(" ideal")]
            }
        });
        row
    } else {
        let reached = last.root_moves.len();
        let mut row = Row::from(vec![dim("depth "), format!("{} ", last.depth).into()]);
        row.extend(bar(
            reached.saturating_sub(1) as f64 / last.root_width.max(1) as f64,
            PROGRESS_WIDTH,
            ACCENT,
        ));
        row.push_span(dim(format!(" move {reached} of {}", last.root_width)));
        row
    };
    vec![totals, state]
}
