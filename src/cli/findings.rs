//! Tables and a chart, as text and as JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::lab::Findings;
use crate::text::plot::plot;
use crate::text::{figures, wrap};

const WIDTH: usize = 78;
const CHART_HEIGHT: usize = 16;

fn names(files: &[PathBuf]) -> Vec<String> {
    files.iter().map(|path| path.display().to_string()).collect()
}

pub fn to_text(findings: &Findings, files: &[PathBuf]) -> String {
    let mut parts = vec![wrap(&findings.method, WIDTH).join("\n") + "\n"];
    parts.extend(
        findings.tables.iter().map(|table| format!("{}\n{}", table.title, figures::table(&table.rows))),
    );
    let line = |pieces: Vec<(String, _)>| {
        pieces.into_iter().map(|(text, _)| text).collect::<String>().trim_end().to_owned() + "\n"
    };
    let charts = findings.chart.parts();
    let height = if charts.len() > 1 { CHART_HEIGHT / 2 } else { CHART_HEIGHT };
    let chart: String = charts
        .into_iter()
        .flat_map(|(curves, places)| plot(curves, places, WIDTH, height))
        .map(line)
        .collect();
    parts.push(format!("{} against {}\n{chart}", findings.chart.axes[1], findings.chart.axes[0]));
    parts.push(format!("wrote {}\n", names(files).join(", ")));
    parts.join("\n")
}

/// Adds them to an object.
pub fn to_json(mut object: Value, findings: &Findings, files: &[PathBuf]) -> Value {
    let cell = |text: &String| {
        serde_json::from_str::<serde_json::Number>(text).map_or_else(|_| json!(text), Value::from)
    };
    let tables = findings.tables.iter().map(|table| {
        let rows: Vec<Vec<Value>> =
            table.rows[1..].iter().map(|row| row.iter().map(cell).collect()).collect();
        json!({ "title": table.title, "columns": table.rows[0], "rows": rows })
    });
    let curves =
        findings.chart.curves.iter().map(|curve| json!({ "name": curve.name, "points": curve.points }));
    object["method"] = json!(findings.method);
    (object["tables"], object["curves"], object["files"]) =
        (tables.collect(), curves.collect(), names(files).into());
    object
}
