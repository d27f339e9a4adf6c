//! `plyscope perft`

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json};
use crate::game::Game;
use crate::game::perft;
use crate::search::MAX_DEPTH;
use crate::text::figures;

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
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let history = input.history()?;
        let position = history.position();
        let began = Instant::now();
        let under = |mv| (position.move_text(mv), perft(&position.play(mv), self.depth - 1));
        let divided: BTreeMap<String, u64> =
            position.legal_moves().into_iter().filter(|_| self.depth > 0).map(under).collect();
        let nodes = if self.depth == 0 { 1 } else { divided.values().sum() };
        let elapsed = began.elapsed();
        if self.json {
            let mut result = json!({ "depth": self.depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
            if self.divide {
                result["divide"] = json!(divided);
            }
            return print_json(&result);
        }
        let rows: String =
            divided.iter().filter(|_| self.divide).map(|(mv, nodes)| format!("{mv} {nodes}\n")).collect();
        print(&format!(
            "{rows}{nodes} nodes in {} ({}/s)\n",
            figures::time(elapsed),
            figures::speed(nodes, elapsed)
        ))
    }
}
