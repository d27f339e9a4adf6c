//! `plyscope solve`

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Run;
use super::input::{Input, Source};
use super::output::{print, print_json, result_name};
use crate::engine::{Engine, Kind};
use crate::game::Game;
use crate::search::{Limits, MAX_DEPTH};
use crate::text::{counted, figures};

/// The time that it takes at most, unless the spec sets a limit.
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search and its limits, such as full,time=60000,threads=2. It uses no forward pruning [default: full, 10 s]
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

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let spec = input.spec(Some(&self.engine))?;
        let game = input.settings.game;
        ensure!(
            spec.kind == Kind::Full || spec.kind.takes_depth(game) && !spec.kind.samples(game),
            "--engine: {} proves nothing; use full",
            spec.kind.name()
        );
        let mut limits = Limits::depth(spec.depth.unwrap_or(MAX_DEPTH));
        let engine = input.with_cached_tables(Engine::new(spec.clone(), &input.settings)?);
        let history = input.history()?;
        history.position().check_points("solve").map_err(anyhow::Error::msg)?;
        let has_own_solver = game.decisive || history.position().plies_left().is_some();
        let is_open = (spec.depth.is_none() || has_own_solver) && spec.nodes.is_none();
        limits.time =
            spec.time.map(|time| Duration::from_millis(time.into())).or(is_open.then_some(PATIENCE));
        limits.nodes = spec.nodes;
        let solution = engine.evaluator().solve(&history, engine.options(), &limits);

        let position = history.position();
        let line = solution.line.as_ref().map(|line| position.line_text(&line.moves)).unwrap_or_default();
        if self.json {
            return print_json(&json!({
                "winner": solution.outcome.map_or("unknown".to_owned(), |outcome| result_name(game, Some(outcome))),
                "best_move": line.first(),
                "pv": line,
                "score": solution.line.as_ref().map(|line| line.score.points()),
                "depth": solution.depth,
                "nodes": solution.nodes,
                "seconds": solution.elapsed.as_secs_f64(),
            }));
        }
        let Some(best) = &solution.line else {
            return print(&history.ending().map_or(String::new(), |ending| {
                format!("The game is over. {}\n", game.ending_text(ending))
            }));
        };
        let verdict = match solution.outcome {
            Some(outcome) => format!("{} under best play", game.outcome_text(outcome)),
            None if has_own_solver => "Unknown: nothing is proven within the limits".to_owned(),
            None => format!("Unknown: nothing is proven within {}", counted(solution.depth as usize, "ply")),
        };
        print(&format!(
            "{verdict}\nbest move {}, {} for {}: {}\n{} in {}\n",
            line[0],
            game.score_text(best.score),
            position.mover_name(),
            line.join(" "),
            counted(solution.nodes as usize, "node"),
            figures::time(solution.elapsed),
        ))
    }
}
