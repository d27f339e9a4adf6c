//! `plyscope diff`

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::input::{Common, Input, Source};
use super::opened::Opened;
use super::output::{print, print_json};
use crate::any::{AnyGame, Position};
use crate::game::History;
use crate::search::Table;
use crate::trace::words::BOUNDS;
use crate::trace::{self, Comparison, Flow, Label, Reading, TraceFile, compare};

#[derive(clap::Args)]
pub struct Arguments {
    /// A trace, or the spec of a built-in engine
    a: String,
    /// The same. An engine searches the other's root
    b: String,
    /// The position that two engines search [default: the start of a game]
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    /// Moves to play from there, with spaces between them
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    common: Common,
    /// Give values for the side to move, as the JSON always does
    #[arg(long)]
    negamax: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

/// None if it names no file, and so may be a spec.
fn trace_named(text: &str) -> Result<Option<TraceFile>> {
    let looks_like_file = Path::new(text).extension().is_some() && !text.contains('=');
    if text != "-" && !Path::new(text).exists() && !looks_like_file {
        return Ok(None);
    }
    match Opened::of(Path::new(text))? {
        Opened::Trace(trace) => {
            Ok(Some(trace.replayable().with_context(|| format!("cannot keep a copy of {text}"))?))
        }
        Opened::Other(name, _) => bail!("{name} is no trace, which has one JSON object a line"),
    }
}

impl Arguments {
    pub fn run(&self, games: &[AnyGame]) -> Result<ExitCode> {
        let files = [trace_named(&self.a)?, trace_named(&self.b)?];
        let game = files.iter().flatten().next().map(|file| file.game(games)).transpose()?.flatten();
        let flags = Source::of(self.common.clone(), self.position.clone(), self.moves.clone());
        let input = Input::gather(&flags, games, game.map(|game| game.name.to_owned()))?;
        let [a, b] = files.map(|file| file.map(|file| input.traced(file)).transpose());
        let (a, b) = (a?, b?);
        let root = match a.as_ref().or(b.as_ref()) {
            Some(traced) => traced.history.clone(),
            None => Some(input.history()?),
        };
        let a = a.map_or_else(|| searched(&input, &self.a, root.as_ref()), Ok)?;
        let b = b.map_or_else(|| searched(&input, &self.b, root.as_ref()), Ok)?;
        a.check_comparable(&b).map_err(anyhow::Error::msg)?;
        let comparison = compare([&a, &b], &mut Table::default(), |_| Flow::Continue(()))?
            .context("nothing cancels it")?;
        if self.json {
            return print_json(&json(&comparison));
        }
        let reading = if self.negamax { Reading::Negamax } else { Reading::MaxMin };
        print(&comparison.rows([&a, &b], reading).into_iter().map(|(row, _)| row + "\n").collect::<String>())
    }
}

fn searched(input: &Input, spec: &str, root: Option<&History<Position>>) -> Result<trace::Source> {
    let engine = input.engine(Some(spec))?;
    let root =
        root.context("the trace is of a game that our engines do not play; compare it with another trace")?;
    Ok(trace::Source::timed(&engine, &engine.plan_to_play(root, 1, &[]), root))
}

fn json(Comparison { ends, parting, dispute, .. }: &Comparison) -> Value {
    let texts = |index: usize, path: &[Label]| ends[index].texts(path.iter().copied());
    let order = parting.as_ref().map(|parting| {
        let (path, next) = parting.fork();
        let [a, b] = [0, 1].map(|index| next[index].and_then(|mv| texts(index, &[path, &[mv]].concat()).pop()));
        let [a_depth, b_depth] = parting.turns.each_ref().map(|turn| turn.as_ref().map(|(_, depth)| depth));
        json!({ "path": texts(0, path), "a": a, "b": b, "a_depth": a_depth, "b_depth": b_depth, "shared": parting.shared })
    });
    let value = dispute.as_ref().map(|dispute| {
        let [a, b] = dispute.subtrees;
        json!({
            "path": texts(0, &dispute.path),
            "a": a.value.score.points(),
            "b": b.value.score.points(),
            "a_bound": BOUNDS.word(a.value.bound),
            "b_bound": BOUNDS.word(b.value.bound),
            "a_node": a.id,
            "b_node": b.id,
        })
    });
    json!({ "first_order": order, "first_value": value, "nodes": ends.each_ref().map(|end| end.totals.nodes) })
}
