//! The flags that describe a search. `analyze` and `trace` share them, and so run the same one.

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::input::Input;
use super::output::notice;
use crate::any::Position;
use crate::engine::{Engine, Plan};
use crate::game::History;
use crate::settings::MOST_LINES;
use crate::text::quoted;
use crate::trace::Source;

#[derive(clap::Args)]
pub struct Search {
    /// NAME[,key=value…], such as alphabeta,depth=5,table=on [default: full, for at most 5 s]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// How many moves get an exact score and a line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=i64::from(MOST_LINES)))]
    lines: u32,
    /// Search these root moves alone, with spaces between them
    #[arg(long, value_name = "MOVES")]
    only: Option<String>,
}

type Prepared = (Engine, History<Position>, Plan);

impl Search {
    pub fn engine(&self, input: &Input) -> Result<Engine> {
        let engine = input.any_engine(self.engine.as_deref())?;
        engine.idle_switches().iter().for_each(|text| notice(text));
        Ok(engine)
    }

    /// The search in the file, if that is a trace.
    pub fn traced(&self, input: &Input) -> Result<Option<Source>> {
        let Some(file) = input.trace.clone() else { return Ok(None) };
        ensure!(
            self.engine.is_none() && self.only.is_none() && self.lines == 1,
            "{} is a search that has been made, so --engine, --lines and --only do not apply; `plyscope diff` compares it with an engine's",
            file.name
        );
        input.traced(file).map(Some)
    }

    pub fn prepare(&self, engine: Engine, input: &Input) -> Result<Prepared> {
        let history = input.history()?;
        let engine = self.suited(engine, &history, input)?;
        let plan = self.plan(&engine, &history)?;
        Ok((engine, history, plan))
    }

    /// Where no engine is named, a tree that needs a certain one gets it.
    pub fn suited(&self, engine: Engine, history: &History<Position>, input: &Input) -> Result<Engine> {
        history.position().extent().and_then(|extent| extent.doubt).iter().for_each(|doubt| notice(doubt));
        input.suited(engine, self.engine.is_some(), history.position())
    }

    pub fn plan(&self, engine: &Engine, history: &History<Position>) -> Result<Plan> {
        let read = |word| {
            history
                .position()
                .parse_move(word)
                .map_err(anyhow::Error::from_boxed)
                .with_context(|| format!("--only: {} is illegal", quoted(word)))
        };
        let only: Vec<_> =
            self.only.iter().flat_map(|moves| moves.split_whitespace()).map(read).collect::<Result<_>>()?;
        Ok(engine.plan(history, engine.policy(), self.lines as usize, &only))
    }
}
