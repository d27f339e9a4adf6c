//! `plyscope params`

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::Run;
use super::input::{Common, Input, Source};
use super::output::{print, print_json};
use crate::dials::Parameter;
use crate::engine::Traffic;
use crate::lab::Knob;
use crate::settings::state_folder;
use crate::text::figures;
use crate::workbench::ENGINE_LOG;

#[derive(clap::Args)]
pub struct Arguments {
    /// The engine whose parameters are listed [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    common: Common,
    /// Print those in use as OpenBench's lines, which `tune --params` reads
    #[arg(long, conflicts_with = "json")]
    openbench: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.print_own_notices();
        let engine = input.any_engine(self.engine.as_deref())?;
        let parameters = engine.all_parameters(Traffic::rolling(state_folder().join(ENGINE_LOG)))?;
        if self.json {
            let fields =
                |Parameter { name, value, min, max, step, is_whole, description, needs }: &Parameter| {
                    let [value, min, max, step] = [value, min, max, step].map(|&value| number(value));
                    json!({ "name": name, "value": value, "min": min, "max": max, "step": step, "whole": is_whole, "description": description, "needs": needs })
                };
            return print_json(
                &json!({ "engine": engine.spec().to_string(), "params": parameters.iter().map(fields).collect::<Vec<_>>() }),
            );
        } else if self.openbench {
            let used = parameters.into_iter().filter(|parameter| parameter.needs.is_none());
            return print(
                &used
                    .map(|parameter| format!("{}\n", Knob::of(&parameter, Knob::USUAL_R_END)))
                    .collect::<String>(),
            );
        }
        let row = |each: &Parameter| {
            [each.name.clone()]
                .into_iter()
                .chain([each.value, each.min, each.max, each.step].map(|number| number.to_string()))
                .collect()
        };
        let rows: Vec<Vec<_>> = [["name", "value", "min", "max", "step"].map(str::to_owned).to_vec()]
            .into_iter()
            .chain(parameters.iter().map(row))
            .collect();
        let remark = |each: &Parameter| {
            format!(
                "  {}{}",
                each.description,
                each.needs.as_ref().map_or(String::new(), |needs| format!(" (needs {needs})"))
            )
        };
        let remarks = [String::new()].into_iter().chain(parameters.iter().map(remark));
        print(
            &figures::table(&rows)
                .lines()
                .zip(remarks)
                .map(|(row, remark)| format!("{row}{remark}\n"))
                .collect::<String>(),
        )
    }
}

/// A whole number has no point in JSON, so that a script can put it into a spec.
pub fn number(value: f64) -> serde_json::Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}
