//! `plyscope solve`

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json, result_name};
use crate::engine::{Engine, Kind};
use crate::search::{Limits, MAX_DEPTH, solve};
use crate::text::{counted, figures};
use crate::tui::Drawn;

/// The time that it takes at most, unless the spec sets a limit.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search and its limits, such as full,time=60000,threads=2. It never guesses [default: full, 10 s]
    #[arg(long, value_name = "SPEC", default_value = "full", hide_default_value = true)]
    engine: String,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run<G: Drawn>(&self, mut input: Input) -> Result<ExitCode> {
        let spec = input.spec::<G>(Some(&self.engine))?;
        ensure!(
            spec.kind == Kind::Full || spec.kind.takes_depth::<G>() && !spec.kind.samples::<G>(),
            "--engine: {} proves nothing; use full",
            spec.kind.name()
        );
        let mut limits = Limits::depth(spec.depth.unwrap_or(MAX_DEPTH));
        let is_open = (spec.depth.is_none() || G::DECISIVE) && spec.nodes.is_none();
        limits.time =
            spec.time.map(|time| Duration::from_millis(time.into())).or(is_open.then_some(PATIENCE));
        limits.nodes = spec.nodes;
        let engine = Engine::<G>::new(spec, &input.settings)?;
        let (engine, history) = (input.with_cached_tables(engine), input.history::<G>()?);
        let solution = solve(&history, engine.evaluator(), engine.options(), &limits, &mut ());

        let position = history.position();
        let line = solution.line.as_ref().map(|line| position.line_text(&line.moves)).unwrap_or_default();
        if self.json {
            return print_json(&json!({
                "winner": solution.outcome.map_or("unknown".to_owned(), |outcome| result_name::<G>(Some(outcome))),
                "best_move": line.first(),
                "pv": line,
                "score": solution.line.as_ref().map(|line| line.score.points()),
                "depth": solution.depth,
                "nodes": solution.nodes,
                "seconds": solution.elapsed.as_secs_f64(),
            }));
        }
        let Some(best) = &solution.line else {
            return print(
                &history.ending().map_or(String::new(), |ending| {
                    format!("The game is over. {}\n", ending.describe::<G>())
                }),
            );
        };
        let verdict = match solution.outcome {
            Some(outcome) => format!("{} under best play", outcome.describe::<G>()),
            None if G::DECISIVE => "Unknown: nothing is proven within the limits".to_owned(),
            None => format!("Unknown: nothing is proven within {}", counted(solution.depth as usize, "ply")),
        };
        print(&format!(
            "{verdict}\nbest move {}, {} for {}: {}\n{} in {}\n",
            line[0],
            G::score_text(best.score),
            position.side_to_move().name::<G>(),
            line.join(" "),
            counted(solution.nodes as usize, "node"),
            figures::time(solution.elapsed),
        ))
    }
}
