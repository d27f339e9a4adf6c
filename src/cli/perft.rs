//! `plyscope perft`

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::json;

use super::input::{Input, Source};
use super::output::{print, print_json};
use super::{Run, check, verdict};
use crate::any::Position;
use crate::check::{Verdict, compare_perft};
use crate::game::{Game, History};
use crate::search::MAX_DEPTH;
use crate::text::figures;

/// An engine's count is waited for this long, and so many times as long as ours took.
const LEAST_PATIENCE: Duration = Duration::from_secs(10);
const MOST_SLOWNESS: u32 = 1_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The length of the sequences
    #[arg(value_parser = value_parser!(u32).range(..=i64::from(MAX_DEPTH)))]
    depth: u32,
    #[command(flatten)]
    source: Source,
    /// Also print the count under each first move
    #[arg(long)]
    divide: bool,
    /// Ask this engine too, with `go perft`, and find the position and the move at which it differs
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// The engine's count, and what is wrong with it. Ours has taken `elapsed`.
    fn ask(
        &self,
        input: &Input,
        spec: &str,
        history: &History<Position>,
        elapsed: Duration,
    ) -> Result<(u64, Verdict)> {
        ensure!(self.depth > 0, "--engine needs a depth of 1 or more");
        let ((engine, log), allowed) =
            (check::program(input, spec)?, LEAST_PATIENCE + elapsed * MOST_SLOWNESS);
        let failed = format!("the engine failed (its log is {})", log.path().display());
        let answer =
            compare_perft(&engine, &input.settings, history, self.depth, allowed, log).context(failed)?;
        let (divided, found) = answer.context("the engine has no `go perft`")?;
        Ok((divided.iter().fold(0, |sum, (_, count)| count.saturating_add(sum)), found))
    }
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let history = input.history()?;
        let position = history.position();
        let began = Instant::now();
        let under = |mv| (position.move_text(mv), position.play(mv).perft(self.depth - 1));
        let divided: BTreeMap<String, u64> =
            position.legal_moves().into_iter().filter(|_| self.depth > 0).map(under).collect();
        let nodes = if self.depth == 0 { 1 } else { divided.values().sum() };
        let elapsed = began.elapsed();
        let asked = self.engine.as_ref().map(|spec| self.ask(&input, spec, &history, elapsed)).transpose()?;
        let status = asked.as_ref().map_or(ExitCode::SUCCESS, |(_, found)| verdict::status(found));
        if self.json {
            let mut result = json!({ "depth": self.depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
            if self.divide {
                result["divide"] = json!(divided);
            }
            if let Some((count, found)) = &asked {
                result["engine_nodes"] = json!(count);
                ["errors", "warnings", "findings"]
                    .into_iter()
                    .for_each(|name| result[name] = verdict::json(found)[name].take());
            }
            return print_json(&result).map(|_| status);
        }
        let rows: String =
            divided.iter().filter(|_| self.divide).map(|(mv, nodes)| format!("{mv} {nodes}\n")).collect();
        let theirs = asked.map_or(String::new(), |(count, found)| {
            format!("{}the engine counts {count}\n", verdict::text(&found))
        });
        print(&format!(
            "{rows}{nodes} nodes in {} ({}/s)\n{theirs}",
            figures::time(elapsed),
            figures::speed(nodes, elapsed)
        ))
        .map(|_| status)
    }
}
