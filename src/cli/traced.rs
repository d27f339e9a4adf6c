//! What `analyze` says of a trace.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use super::analysed::iteration_json;
use super::output::{print, print_json};
use crate::engine::{Column, columns};
use crate::text::counted;
use crate::trace::{Reading, Source, Step, Summary, sentence};

/// A trace has no clock, and says nothing of its table's size.
const UNKNOWN_COLUMNS: [&str; 3] = ["time", "nodes/s", "fill"];
const UNKNOWN_FIELDS: [&str; 2] = ["seconds", "table_fill"];

pub fn run(source: &Source, as_json: bool) -> Result<ExitCode> {
    let summary = Summary::of(source)?;
    if as_json { print_json(&json(source, &summary)) } else { print(&text(source, &summary)) }
}

fn text(source: &Source, Summary { end, statistics, line }: &Summary) -> String {
    let mut rows = vec![format!("trace     {}, of {}", source.name, source.game_name())];
    rows.extend(source.root().map(|root| format!("position  {}", root.position_text())));
    if !source.options.algorithm.samples() {
        let columns: Vec<_> =
            columns(false).into_iter().filter(|column| !UNKNOWN_COLUMNS.contains(&column.heading)).collect();
        rows.extend([String::new(), Column::row(&columns, "depth", |column| column.heading.to_owned())]);
        rows.extend(statistics.iterations().map(|iteration| {
            Column::row(&columns, &format!("{:5}", iteration.depth), |column| (column.figure)(iteration))
        }));
    }
    let (voice, totals) = (source.voice(Reading::Negamax), end.totals);
    rows.push(String::new());
    rows.extend(end.choice.map(|(_, score)| {
        format!("{:>6}  {}\n", voice.score(end.root_side(), score), end.texts(line.iter().copied()).join(" "))
    }));
    rows.push(sentence(end, voice));
    let counts = [
        (totals.cutoffs, "cut-off"),
        (totals.quiescence, "quiescence node"),
        (totals.table_answers, "table answer"),
    ];
    rows.push(format!(
        "{}, {} searched again",
        counts.map(|(count, noun)| counted(count as usize, noun)).join(", "),
        totals.researches
    ));
    rows.join("\n") + "\n"
}

fn json(source: &Source, Summary { end, statistics, line }: &Summary) -> Value {
    let iteration = |iteration| {
        let mut fields = iteration_json(iteration, &|mv| end.texts([mv]).concat());
        UNKNOWN_FIELDS.into_iter().for_each(|name| fields[name] = Value::Null);
        fields
    };
    let (pv, totals) = (end.texts(line.iter().copied()), end.totals);
    json!({
        "game": source.game_name(),
        "best_move": pv.first(),
        "score": end.choice.map(|(_, score)| score.points()),
        "pv": pv,
        "depth": statistics.iterations().rfind(|iteration| iteration.complete).map_or(0, |iteration| iteration.depth),
        "nodes": totals.nodes,
        "leaves": totals.leaves,
        "stopped": if let Step::End { stop: Some(stop), .. } = end.step { stop.name() } else { "capped" },
        "cutoffs": totals.cutoffs,
        "quiescence_nodes": totals.quiescence,
        "researches": totals.researches,
        "table_answers": totals.table_answers,
        "iterations": statistics.iterations().map(iteration).collect::<Vec<_>>(),
    })
}
