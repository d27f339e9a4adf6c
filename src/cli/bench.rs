//! `plyscope bench`

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json};
use crate::game::History;
use crate::record::{self, ROOT};
use crate::search::Table;
use crate::text::{counted, figures};
use crate::tui::Drawn;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search to time. The signature is repeatable unless it has a time limit [default: full,depth=18; in connect6, depth 3; in tubstap, 100000 nodes]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

/// The start position of every example.
fn bundled<G: Drawn>() -> Result<Vec<History<G>>> {
    let mut positions = Vec::new();
    for example in G::EXAMPLES {
        let entries = record::read::<G>(example.text, None, &G::Rules::default())?.entries;
        positions.extend(
            entries.iter().filter(|entry| entry.record.size() == 0).map(|entry| entry.record.history(ROOT)),
        );
    }
    Ok(positions)
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run<G: Drawn>(&self, input: Input) -> Result<ExitCode> {
        let usual = match (G::PAIRS, G::LONG_TURNS) {
            (true, _) => "full,depth=3",
            (_, true) => "full,nodes=100000",
            _ => "full,depth=18",
        };
        let engine = input.engine::<G>(Some(self.engine.as_deref().unwrap_or(usual)))?;
        let positions = if input.names_position() {
            vec![input.history()?]
        } else {
            input.print_own_notices();
            bundled()?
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
