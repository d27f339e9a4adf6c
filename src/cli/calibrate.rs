//! `plyscope calibrate`

use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use crate::game::{Game, Outcome};
use crate::lab::map_out;
use crate::record::ROOT;
use crate::settings::state_folder;
use crate::study::{Calibration, Chance, Critic, Observation};
use crate::text::counted;
use crate::text::figures::{percent, table};
use crate::workbench::ENGINE_LOG;

/// Neighbouring positions tell much the same. An odd number takes both sides in turn.
const PLIES_APART: usize = 5;
const LEAST_POSITIONS: usize = 50;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search of each position [default: review.engine in the settings]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        ensure!(input.names_position(), "name a file of finished games, such as a match's games.pgn");
        let observations = self.observe(&input)?;
        ensure!(
            observations.len() >= LEAST_POSITIONS,
            "a fit needs {LEAST_POSITIONS} undecided positions from games with a result, and these have {}",
            observations.len()
        );
        let fit = Calibration::fit(&observations);
        if self.json {
            let bands = fit.bands.iter().map(
                |band| json!({ "from": band.from, "positions": band.positions, "result": band.result, "chance": band.chance }),
            );
            let (positions, bands) = (observations.len(), bands.collect::<Vec<_>>());
            return print_json(
                &json!({ "scale": fit.scale, "firm": fit.firm, "positions": positions, "bands": bands }),
            );
        }
        let mut rows = vec![["lead from", "positions", "result", "fitted"].map(str::to_owned).to_vec()];
        rows.extend(fit.bands.iter().map(|band| {
            vec![
                band.from.to_string(),
                band.positions.to_string(),
                percent(Some(band.result)),
                percent(Some(band.chance)),
            ]
        }));
        let (table, count) = (table(&rows), counted(observations.len(), "position"));
        print(&format!(
            "{table}\nfrom {count}, for the game's `review` in the settings:\nscale = {}\nfirm = {}\n",
            fit.scale, fit.firm
        ))
    }
}

impl Arguments {
    fn observe(&self, input: &Input) -> Result<Vec<Observation>> {
        let critic = Critic::new(self.engine.as_deref(), &input.settings, &state_folder().join(ENGINE_LOG))
            .context("--engine")?;
        let document = input.document(Opening::Whole)?;
        document.history().position().check_points("calibrate").map_err(anyhow::Error::msg)?;
        let (records, mut progress) = (input.records(&document)?, Progress::start()?);
        let (mut observations, mut done, mut fault) = (Vec::new(), 0, None);
        let flow = records.batches().try_for_each(|batch| {
            map_out(
                &batch,
                self.concurrency.threads(),
                |record, table, halt| {
                    let (game, mut found) = (record.history(record.line_end(ROOT)), Vec::new());
                    let Some(outcome) = record.outcome() else { return Ok(found) };
                    for history in (0..game.moves().len()).step_by(PLIES_APART).map(|ply| game.until(ply)) {
                        let score = critic.appraise(&history, table, halt)?.score;
                        let result = match outcome {
                            Outcome::Win(side) => Chance((side == history.position().side_to_move()).into()),
                            Outcome::Draw => Chance(0.5),
                        };
                        found.extend(score.is_estimate().then_some(Observation { score, result }));
                    }
                    Ok(found)
                },
                |found| {
                    let Ok(found) =
                        found.transpose().map_err(|cause: crate::engine::Fault| fault = Some(cause))
                    else {
                        return ControlFlow::Break(());
                    };
                    done += usize::from(found.is_some());
                    observations.extend(found.into_iter().flatten());
                    progress.show(done, records.len(), String::new())
                },
            )
        });
        match fault {
            Some(fault) => bail!("the engine failed: {fault}"),
            None if flow.is_break() => bail!("stopped before the end"),
            None => Ok(observations),
        }
    }
}
