//! The results of a match, which `match` and `merge` both print.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::output::{notice, print, print_json};
use crate::lab::{Results, Seat};
use crate::text::{counted, figures};

pub fn warn_of_repeats(repeats: usize) {
    if repeats > 0 {
        notice(&format!(
            "{repeats} of the games repeat an earlier one move for move, so the interval is too narrow; vary the openings"
        ));
    }
}

pub fn print_results(results: &Results, folder: &Path, as_json: bool) -> Result<ExitCode> {
    results.warning.iter().for_each(|text| notice(text));
    warn_of_repeats(results.repeats());
    if as_json { print_json(&to_json(results, folder)) } else { print(&to_text(results, folder)) }
}

fn to_text(results: &Results, folder: &Path) -> String {
    let Results { terms, standing, .. } = results;
    if results.games.is_empty() {
        return format!("{} has no games yet, of {} to play\n", folder.display(), results.planned());
    }
    let pairs = standing.pairs.0.map(|count| count.to_string()).join(" ");
    let mut rows = Seat::BOTH.map(|seat| format!("{seat:?}      {}", terms.engines[seat.index()])).to_vec();
    rows.extend([
        format!(
            "score  {} for A in {}: {:.1}%",
            standing.record_text(),
            counted(results.games.len(), "game"),
            100.0 * standing.score()
        ),
        format!("Elo    {} at 95%, from the pairs {pairs}", standing.elo_text()),
    ]);
    rows.extend(standing.pairs.normalised_elo().map(|elo| format!("nElo   {elo}")));
    rows.extend(standing.test.iter().map(|test| format!("SPRT   {test}")));
    rows.push(format!(
        "\n{}\nthe games are in {}\n",
        figures::table(&standing.costs()),
        folder.join("games.pgn").display()
    ));
    rows.join("\n")
}

pub fn to_json(results: &Results, folder: &Path) -> Value {
    let Results { terms, standing, .. } = results;
    let ([wins, draws, losses], elo) = (standing.record(), standing.elo());
    let normalised = standing.pairs.normalised_elo();
    let engine = |index: usize| {
        let totals = &standing.totals[index];
        json!({
            "name": terms.names[index],
            "spec": terms.engines[index],
            "nodes": totals.nodes,
            "moves": totals.moves,
            "seconds": totals.seconds,
            "depth": totals.mean_depth(),
            "faults": standing.faults[index],
            "signature": results.signatures.as_ref().map(|signatures| &signatures[index]),
        })
    };
    let sprt = standing.test.as_ref().map(|test| {
        let [lower, upper] = test.sprt.bounds();
        json!({
            "elo0": test.sprt.elo0,
            "elo1": test.sprt.elo1,
            "normalised": test.sprt.normalised,
            "llr": test.sprt.llr(test.taken),
            "lower": lower,
            "upper": upper,
            "pairs": test.taken.pairs() as u64,
            "accepted": test.verdict.map(|verdict| format!("{verdict:?}")),
        })
    });
    json!({
        "games": standing.games(),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": standing.score(),
        "elo": elo.value,
        "elo_low": elo.low,
        "elo_high": elo.high,
        "nelo": normalised.map(|elo| elo.value),
        "nelo_low": normalised.map(|elo| elo.low),
        "nelo_high": normalised.map(|elo| elo.high),
        "pentanomial": standing.pairs.0,
        "faults": standing.faults.iter().sum::<u32>(),
        "engines": [engine(0), engine(1)],
        "sprt": sprt,
        "complete": results.is_complete(),
        "folder": folder.to_string_lossy(),
    })
}
