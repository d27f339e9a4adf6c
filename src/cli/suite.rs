//! `plyscope analyze` on a file of positions that name their best moves.

use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::analyze::Analysed;
use super::output::{print, print_json};
use super::progress::Progress;
use crate::game::History;
use crate::record::{BEST_MOVES, Record};
use crate::text::{clip, counted, figures};
use crate::tui::Drawn;

const LONGEST_NAME: usize = 32;

/// Whether the records are several positions, some with a best move.
pub fn is_suite<G: Drawn>(records: &[&Record<G>]) -> bool {
    records.len() > 1
        && records.iter().all(|record| record.size() == 0)
        && records.iter().any(|record| record.tag(BEST_MOVES).is_some())
}

/// Whether the search chose one of the best moves, if the record names any.
pub fn is_found<G: Drawn>(record: &Record<G>, analysed: &Analysed<G>) -> Option<bool> {
    let best =
        Some(record.best_moves()).filter(|best| !best.is_empty() && analysed.history.moves().is_empty())?;
    Some(analysed.report.best_move().is_some_and(|mv| best.contains(&mv)))
}

pub fn run<G: Drawn>(
    records: &[&Record<G>],
    json: bool,
    mut analyse: impl FnMut(History<G>) -> Result<Analysed<G>>,
) -> Result<ExitCode> {
    let mut progress = Progress::start()?;
    progress.unit = "positions";
    let (mut rows, mut fields, mut results) = (Vec::new(), Vec::<Value>::new(), Vec::new());
    let found = |results: &[bool]| results.iter().filter(|&&is_found| is_found).count();
    rows.push(["position", "bm", "chosen", "score", "depth", "nodes", ""].map(str::to_owned).to_vec());
    for (number, record) in (1..).zip(records) {
        if progress.show(number - 1, records.len(), format!("{} found", found(&results))).is_break() {
            break;
        }
        let analysed = analyse(History::new(record.start().clone()))?;
        let (report, verdict) = (&analysed.report, is_found(record, &analysed));
        let mut position = analysed.json();
        (position["id"], position["bm"]) = (
            json!(record.title()),
            json!(record.tag(BEST_MOVES).map(|moves| moves.split(' ').collect::<Vec<_>>())),
        );
        position["bm_found"] = json!(verdict);
        rows.push(vec![
            clip(&format!("{number}. {}", record.title().unwrap_or_default()), LONGEST_NAME),
            record.tag(BEST_MOVES).unwrap_or(figures::NONE).to_owned(),
            report.best_move().map_or(figures::NONE.to_owned(), |mv| record.start().move_text(mv)),
            G::score_text(report.score()),
            report.depth.to_string(),
            figures::count(report.nodes as f64),
            verdict.map_or("", |is_found| if is_found { "found" } else { "MISSED" }).to_owned(),
        ]);
        fields.push(position);
        results.extend(verdict);
    }
    drop(progress);
    let searched = fields.len();
    if json {
        // The first position's fields stand at the top as well, where they do for any other file.
        let mut all = fields.first().cloned().unwrap_or(json!({}));
        (all["found"], all["total"], all["positions"]) =
            (json!(found(&results)), json!(results.len()), json!(fields));
        print_json(&all)?;
    } else {
        print(&format!(
            "{}\nfound {} of {}\n",
            figures::table(&rows),
            found(&results),
            counted(results.len(), "best move")
        ))?;
    }
    if searched < records.len() {
        bail!("stopped after {searched} of {}", counted(records.len(), "position"));
    }
    Ok(ExitCode::SUCCESS)
}
