//! `plyscope tune`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, ensure};
use clap::value_parser;
use serde_json::{Map, json};

use super::conditions::Play;
use super::input::{Input, Source};
use super::output::{notice, print, print_json};
use super::params::number;
use super::progress::Progress;
use super::work::Concurrency;
use super::{Run, findings};
use crate::dials::Parameter;
use crate::engine::{Engine, Traffic};
use crate::lab::{Knob, MOST_GAMES, MOST_VALUES, Schedule, Tuned, Tuner, USUAL_PAIRS, usual_values};
use crate::settings::state_folder;
use crate::text::{quoted, read_file};
use crate::workbench::ENGINE_LOG;

const LARGEST_LIST_MIB: u64 = 1;
pub const MOST_TUNED_GAMES: i64 = 10_000_000;
const MOST_PAIRS: i64 = 1_000;
const LEAST_CONFIRMING_GAMES: u32 = 1_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The engine to tune, from the values that it has
    #[arg(long, value_name = "SPEC")]
    engine: String,
    /// A parameter's name, the start of some names and *, or OpenBench's line for one [default: all in use]
    #[arg(long, value_name = "NAME")]
    param: Vec<String>,
    /// A file of such lines: NAME, int|float, VALUE, MIN, MAX, C_END, R_END
    #[arg(long, value_name = "FILE")]
    params: Option<PathBuf>,
    /// Instead of SPSA, play a match for each of some values of one parameter, as in lmr_base=50,100,200
    #[arg(long, value_name = "NAME[=VALUES]", conflicts_with_all = ["param", "params", "pairs", "r_end"])]
    sweep: Option<String>,
    /// How many games; in a sweep, for each value
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(2..=MOST_TUNED_GAMES))]
    games: u32,
    /// The folder for the journal and the chart. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The pairs of games in an iteration. At most twice as many threads can work
    #[arg(long, value_name = "N", default_value_t = USUAL_PAIRS, value_parser = value_parser!(u32).range(1..=MOST_PAIRS))]
    pairs: u32,
    /// The learning rate at the end, where no line gives one [default: 0.7 / √games]
    #[arg(long, value_name = "RATE", value_parser = rate)]
    r_end: Option<f64>,
    /// Charge for nodes: the Elo that twice as many must gain to be worth it
    #[arg(long, value_name = "ELO", default_value_t = 0.0, value_parser = price)]
    node_price: f64,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    play: Play,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&rate| 0.0 < rate && rate <= 10.0)
        .ok_or("expected a number above 0 and up to 10")
}

pub fn price(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|elo| (0.0..=10_000.0).contains(elo)).ok_or("expected a number from 0 to 10000")
}

impl Arguments {
    fn knobs(&self, engine: &Engine, known: &[Parameter]) -> Result<Vec<Knob>> {
        let mut wanted: Vec<_> = self.param.iter().map(|text| ("--param".to_owned(), text.clone())).collect();
        if let Some(path) = &self.params {
            let file = read_file(path, LARGEST_LIST_MIB)
                .with_context(|| format!("cannot read {}", path.display()))?;
            let lines = (1..)
                .zip(file.text().lines().map(str::trim))
                .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
            wanted.extend(
                lines.map(|(number, line)| (format!("{}: line {number}", path.display()), line.to_owned())),
            );
            ensure!(!wanted.is_empty(), "{} names no parameter", path.display());
        }
        let r_end = self.r_end.unwrap_or(Knob::r_end_for(self.games));
        let knobs =
            Knob::choose(&wanted, known, engine, self.play.has_clock(), r_end).map_err(anyhow::Error::msg)?;
        for parameter in known.iter().filter(|parameter| knobs.iter().any(|knob| knob.name == parameter.name))
        {
            parameter.needs.iter().for_each(|needs| {
                notice(&format!("the parameter {} does nothing without {needs}", parameter.name))
            });
        }
        Ok(knobs)
    }

    /// The match that would confirm a result, on other openings.
    fn confirmation(&self, tuned: &Tuned, engine: &Engine, seed: u64) -> String {
        let (games, out) = (
            self.games.next_multiple_of(2).clamp(LEAST_CONFIRMING_GAMES, MOST_GAMES),
            self.out.join("confirmation"),
        );
        let flags = [
            ("--engine", tuned.spec.to_string()),
            ("--engine", engine.spec().to_string()),
            ("--games", games.to_string()),
            ("--seed", seed.wrapping_add(1).to_string()),
            ("--concurrency", self.concurrency.threads().to_string()),
            ("--out", out.display().to_string()),
        ];
        let flags =
            flags.into_iter().flat_map(|(flag, value)| [flag.to_owned(), value]).chain(self.play.flags());
        format!("plyscope match {}", shell_words::join(flags))
    }
}

fn swept(text: &str, engine: &Engine, known: &[Parameter]) -> Result<(Knob, Vec<f64>)> {
    let (name, values) = text.split_once('=').map_or((text, None), |(name, values)| (name, Some(values)));
    let knob = Knob::read(name, known, engine.spec().is_external(), Knob::USUAL_R_END)
        .map_err(|cause| anyhow!("--sweep: {cause}"))?;
    let read = |word: &str| {
        let fits =
            |value: &f64| (knob.min..=knob.max).contains(value) && (!knob.is_whole || value.fract() == 0.0);
        let value = word.trim().parse().ok().filter(fits);
        value.with_context(|| {
            format!(
                "--sweep: {} is no value of {}, which goes from {} to {}",
                quoted(word),
                knob.name,
                knob.min,
                knob.max
            )
        })
    };
    let values =
        values.map_or_else(|| Ok(usual_values(&knob)), |values| values.split(',').map(read).collect())?;
    ensure!(values.len() <= MOST_VALUES, "--sweep takes at most {MOST_VALUES} values");
    Ok((knob, values))
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.play.source.clone()
    }

    fn run(&self, mut input: Input) -> Result<ExitCode> {
        let mut spec = self.play.limited(&self.engine, &input.settings)?;
        if !self.play.has_clock() && Tuner::limit(&mut spec) {
            notice(&format!("no limit is given, so the games are played by {spec}"));
        }
        let engine = &self.play.entrants(vec![spec], &input.settings)?.remove(0).engine;
        let known = engine.all_parameters(Traffic::rolling(state_folder().join(ENGINE_LOG)))?;
        let (openings, settings) = (&self.play.openings(&mut input)?, &input.settings);
        let (conditions, concurrency) =
            (self.play.conditions(self.games, settings)?, self.concurrency.threads());
        let (tuner, mut progress) =
            (Tuner { engine, openings, conditions, settings, concurrency }, Progress::start()?);
        let watcher = &mut |moment: crate::lab::Moment| progress.follow(moment);
        let tuned = match &self.sweep {
            Some(text) => {
                ensure!(self.games <= MOST_GAMES, "a sweep plays at most {MOST_GAMES} games for a value");
                let (knob, values) = swept(text, engine, &known)?;
                tuner.sweep(&knob, values, self.node_price, &self.out, watcher)?
            }
            None => {
                let schedule = Schedule {
                    knobs: self.knobs(engine, &known)?,
                    pairs: self.pairs,
                    node_price: self.node_price,
                };
                tuner.tune(schedule, &self.out, watcher)?
            }
        };
        drop(progress);
        tuned.warnings.iter().for_each(|text| notice(text));
        let (files, confirmation) =
            (tuned.findings.write(&self.out)?, self.confirmation(&tuned, engine, settings.seed));
        if self.json {
            let params: Map<_, _> =
                tuned.values.iter().map(|(name, value)| (name.clone(), number(*value))).collect();
            let fields = json!({ "params": params, "spec": tuned.spec.to_string(), "games": tuned.games, "confirm": confirmation });
            return print_json(&findings::to_json(fields, &tuned.findings, &files));
        }
        let report = findings::to_text(&tuned.findings, &files);
        print(&format!(
            "{report}\nthe tuned engine is\n  {}\nconfirm it on fresh openings with\n  {confirmation}\n",
            tuned.spec
        ))
    }
}
