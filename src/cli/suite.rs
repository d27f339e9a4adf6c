//! `plyscope analyze` on a file of positions that name their best moves.

use std::process::ExitCode;

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::analysed::Analysed;
use super::input::Records;
use super::output::{print, print_json};
use super::progress::Progress;
use crate::any::Position;
use crate::game::History;
use crate::record::{AVOIDED_MOVES, BEST_MOVES, Record};
use crate::text::{clip, counted, figures};
use crate::workbench::Document;

const LONGEST_NAME: usize = 32;

/// Whether the records are several positions, some with a move to find or to avoid.
pub fn is_suite(document: &Document) -> bool {
    document.catalogue().is_some_and(|all| !all.has_moves)
        && (0..).map_while(|index| document.entry(index)).any(|entry| task(&entry.record).is_some())
}

/// Such as `bm Qg6` or `am Qxb2`, if the record names a move to find or to avoid.
pub fn task(record: &Record<Position>) -> Option<String> {
    let named =
        |name| Some(format!("{name} {}", record.tag(name).filter(|_| !record.moves_of(name).is_empty())?));
    [BEST_MOVES, AVOIDED_MOVES]
        .into_iter()
        .filter_map(named)
        .reduce(|best, avoided| format!("{best}; {avoided}"))
}

/// Whether the search chose one of the best moves and none of those to avoid, if the record names any.
pub fn is_found(record: &Record<Position>, analysed: &Analysed) -> Option<bool> {
    task(record).filter(|_| analysed.history.moves().is_empty())?;
    let (best, avoided) = (record.best_moves(), record.moves_of(AVOIDED_MOVES));
    let is_right = |mv| (best.is_empty() || best.contains(&mv)) && !avoided.contains(&mv);
    Some(analysed.report.best_move().is_some_and(is_right))
}

pub fn run(
    records: &Records,
    json: bool,
    mut analyse: impl FnMut(History<Position>) -> Result<Analysed>,
) -> Result<ExitCode> {
    let mut progress = Progress::start()?;
    progress.unit = "positions";
    let (mut rows, mut fields, mut found, mut total) = (Vec::new(), Vec::<Value>::new(), 0, 0);
    rows.push(["position", "bm", "chosen", "score", "depth", "nodes", ""].map(str::to_owned).to_vec());
    for (number, record) in (1..).zip(records.iter()) {
        if progress.show(number - 1, records.len(), format!("{found} found")).is_break() {
            break;
        }
        let analysed = analyse(History::new(record.start().clone()))?;
        let (report, verdict) = (&analysed.report, is_found(&record, &analysed));
        if json {
            let mut position = analysed.json();
            position["id"] = json!(record.title());
            for name in [BEST_MOVES, AVOIDED_MOVES] {
                position[name] = json!(record.tag(name).map(|moves| moves.split(' ').collect::<Vec<_>>()));
            }
            position["bm_found"] = json!(verdict);
            fields.push(position);
        }
        rows.push(vec![
            clip(&format!("{number}. {}", record.title().unwrap_or_default()), LONGEST_NAME),
            task(&record).map_or(figures::NONE.to_owned(), |task| task.trim_start_matches("bm ").to_owned()),
            report.best_move().map_or(figures::NONE.to_owned(), |mv| record.start().move_text(mv)),
            report.lines.first().map_or_else(
                || record.game().score_text(report.score()),
                |line| line.score_text(record.game().write_score),
            ),
            report.depth.to_string(),
            figures::count(report.nodes as f64),
            verdict.map_or("", |is_found| if is_found { "found" } else { "MISSED" }).to_owned(),
        ]);
        (found, total) = (found + usize::from(verdict == Some(true)), total + usize::from(verdict.is_some()));
    }
    progress.finish();
    let searched = rows.len() - 1;
    if json {
        // The first position's fields stand at the top as well, where they do for any other file.
        let mut all = fields.first().cloned().unwrap_or(json!({}));
        (all["found"], all["total"], all["positions"]) = (json!(found), json!(total), Value::Array(fields));
        print_json(&all)?;
    } else {
        print(&format!("{}\nfound {} of {}\n", figures::table(&rows), found, counted(total, "best move")))?;
    }
    if searched < records.len() {
        bail!("stopped after {searched} of {}", counted(records.len(), "position"));
    }
    Ok(ExitCode::SUCCESS)
}
