//! `plyscope experiment`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::value_parser;
use serde_json::{Value, json};

use super::Run;
use super::input::{Common, Input, Source};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use crate::lab::{Experiment, Findings, MOST_GAMES, Moment, Scale};
use crate::settings::MOST_MILLISECONDS;
use crate::text::plot::plot;
use crate::text::{figures, wrap};
use crate::tui::Drawn;

const WIDTH: usize = 78;
const CHART_HEIGHT: usize = 16;

#[derive(clap::Args)]
pub struct Arguments {
    /// depth-policies, alphabeta-uct or vacancy-ranking
    #[arg(value_name = "NAME", value_parser = Experiment::named)]
    experiment: Experiment,
    /// The games of each match [default: 200 for depth-policies, 20 for alphabeta-uct], or vacancy-ranking's positions [12]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..=i64::from(MOST_GAMES)))]
    games: Option<u32>,
    /// Another engine in place of the paper's alpha-beta, such as full,depth=7
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// For alphabeta-uct: the shortest of the three times for a move [default: 20]. For vacancy-ranking: the most for a search [4000]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..=i64::from(MOST_MILLISECONDS)))]
    time: Option<u32>,
    /// The folder for the games, the CSV and the chart. Games that it has are not played again [default: NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        let game = self.common.game.clone().or(Some(self.experiment.game().to_owned()));
        Common { game, ..self.common.clone() }.into()
    }

    fn run<G: Drawn>(&self, input: Input) -> Result<ExitCode> {
        input.print_own_notices();
        let scale = Scale {
            games: self.games,
            engine: self.engine.as_deref().map(|text| input.spec::<G>(Some(text))).transpose()?,
            time: self.time,
            concurrency: self.concurrency.threads(),
        };
        let folder = self.out.clone().unwrap_or_else(|| self.experiment.name().into());
        let mut progress = Progress::start()?;
        let findings =
            self.experiment.run::<G>(&scale, &input.settings, &folder, &mut |moment| match moment {
                Moment::Match(title, sight) => progress.watch(title, sight),
                Moment::Searched { done, total } => {
                    progress.unit = "searches";
                    progress.show(done, total, String::new())
                }
            })?;
        drop(progress);
        let files = findings.write(&folder)?.map(|path| path.display().to_string());
        if self.json {
            print_json(&self.to_json(&findings, &files))
        } else {
            print(&to_text(&findings, &files))
        }
    }
}

fn to_text(findings: &Findings, files: &[String]) -> String {
    let mut parts = vec![wrap(&findings.method, WIDTH).join("\n") + "\n"];
    parts.extend(
        findings.tables.iter().map(|table| format!("{}\n{}", table.title, figures::table(&table.rows))),
    );
    let line = |pieces: Vec<(String, _)>| {
        pieces.into_iter().map(|(text, _)| text).collect::<String>().trim_end().to_owned() + "\n"
    };
    let chart: String = plot(&findings.chart.curves, WIDTH, CHART_HEIGHT).into_iter().map(line).collect();
    parts.push(format!("{} against {}\n{chart}", findings.chart.axes[1], findings.chart.axes[0]));
    parts.push(format!("wrote {}\n", files.join(", ")));
    parts.join("\n")
}

impl Arguments {
    fn to_json(&self, findings: &Findings, files: &[String]) -> Value {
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
        json!({
            "experiment": self.experiment.name(),
            "method": findings.method,
            "tables": tables.collect::<Vec<_>>(),
            "curves": curves.collect::<Vec<_>>(),
            "files": files,
        })
    }
}
