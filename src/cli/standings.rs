//! The results of a tournament, which `match` and `merge` both print.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::{notice, print, print_json};
use super::results;
use crate::lab::CrossTable;
use crate::text::figures;

pub fn print_standings(table: &CrossTable, folder: &Path, as_json: bool) -> Result<ExitCode> {
    table.matches.iter().find_map(|(_, results)| results.warning.as_deref()).into_iter().for_each(notice);
    results::warn_of_repeats(table.matches.iter().map(|(_, results)| results.repeats()).sum());
    if as_json {
        return print_json(&to_json(table, folder));
    }
    let findings = table.findings();
    let tables: String = findings
        .tables
        .iter()
        .map(|each| format!("{}\n{}\n", each.title, figures::table(&each.rows)))
        .collect();
    print(&format!("{tables}{}\nthe games are in {}\n", findings.method, folder.join("games.pgn").display()))
}

fn to_json(table: &CrossTable, folder: &Path) -> Value {
    let standings = table.ranks().into_iter().map(|rank| {
        json!({
            "name": table.name(rank.engine),
            "elo": rank.elo.value,
            "elo_low": rank.elo.low,
            "elo_high": rank.elo.high,
            "games": rank.games,
            "score": rank.score,
        })
    });
    let matches = || table.matches.iter().map(|(_, results)| results);
    json!({
        "standings": standings.collect::<Vec<_>>(),
        "pairings": table.matches.iter().map(|(pairing, each)| results::to_json(each, &CrossTable::folder_of(folder, *pairing))).collect::<Vec<_>>(),
        "games": matches().map(|results| results.standing.games()).sum::<u32>(),
        "faults": matches().flat_map(|results| results.standing.faults).sum::<u32>(),
        "complete": table.is_complete(),
        "folder": folder.to_string_lossy(),
    })
}
