//! `plyscope bench`

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json};
use crate::search::Table;
use crate::text::{counted, figures};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search to time. The signature is repeatable unless it has a time limit [default: full, with a limit that suits the game]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let engine = input.engine(Some(self.engine.as_deref().unwrap_or(input.settings.game.bench)))?;
        let positions = if input.names_position() {
            vec![input.history()?]
        } else {
            input.print_own_notices();
            input.settings.game.bundled_positions()
        };
        let (mut table, mut nodes, mut elapsed) = (Table::default(), 0, Duration::ZERO);
        if let Some(first) = positions.first() {
            engine.get_ready(&mut table, first.position());
        }
        for history in &positions {
            let report = engine.run(&mut table, history, &engine.plan_to_play(history, 1, &[]), &mut ());
            nodes += report.nodes;
            elapsed += report.elapsed;
        }
        let seconds = elapsed.as_secs_f64();
        if self.json {
            return print_json(&json!({
                "engine": engine.spec().to_string(),
                "positions": positions.len(),
                "nodes": nodes,
                "seconds": seconds,
                "nodes_per_second": (nodes as f64 / seconds) as u64,
            }));
        }
        let (time, speed) = (figures::time(elapsed), figures::speed(nodes, elapsed));
        print(&format!(
            "{} on {}\n{nodes} nodes in {time} ({speed}/s)\n",
            engine.spec(),
            counted(positions.len(), "position")
        ))
    }
}
