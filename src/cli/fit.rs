//! `plyscope fit`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use serde_json::{Map, Value, json};

use super::Run;
use super::input::{Common, Input, Source};
use super::output::{print, print_json};
use super::progress::Progress;
use super::tune::{MOST_TUNED_GAMES, price};
use super::work::{Concurrency, check_destination};
use crate::any::Form;
use crate::lab::{Fit, Fitted, LiveFit, Survey};
use crate::search::MAX_DEPTH;
use crate::text::{figures, write_file};

/// The regressions' memory grows with the positions.
const MOST_GAMES: u32 = 10_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The engine to fit a model for; its depth is the base depth [default: full]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    /// The FML file to write
    #[arg(long, value_name = "FILE", default_value = "depth.fml")]
    out: PathBuf,
    /// How many games to play; one in five is held out
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u32).range(2..=MOST_TUNED_GAMES))]
    games: u32,
    /// The depth to play at; each move gets from 3 plies less to 2 more, at random [default: the base depth, at most 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    play_depth: Option<u32>,
    /// The nodes to spend, as a multiple of the fixed policy's
    #[arg(long, value_name = "X", default_value_t = 0.9, value_parser = positive)]
    budget: f64,
    /// Use the paper's inputs alone: military strength and phase, with no probing search
    #[arg(long)]
    paper: bool,
    /// Make a model that decides after each iteration, by SPSA. That suits an engine that deepens, such as full
    #[arg(long, conflicts_with_all = ["paper", "play_depth"])]
    live: bool,
    /// With --live: the Elo that twice the nodes must gain to be worth it
    #[arg(long, value_name = "ELO", default_value_t = 60.0, value_parser = price, requires = "live")]
    node_price: f64,
    /// Keep the measurements in this file, or with --live this folder, to resume or to fit again without playing
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&number: &f64| number > 0.0 && number.is_finite())
        .ok_or("expected a number above 0")
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        input.print_own_notices();
        let cannot_write = || format!("cannot write {}", self.out.display());
        check_destination(&self.out)?;
        if self.live {
            let fitted = self.fit_live(&input)?;
            write_file(&self.out, &fitted.fml).with_context(cannot_write)?;
            return self.print_live(&fitted);
        }
        ensure!(self.games <= MOST_GAMES, "--games: without --live, at most {MOST_GAMES} can be played");
        let survey = Survey::new(input.spec(self.engine.as_deref())?, self.play_depth, &input.settings)?;
        let (mut progress, threads) = (Progress::start()?, self.concurrency.threads());
        let games = survey.run(self.games, self.samples.as_deref(), threads, &mut |done| {
            progress.show(done, self.games as usize, String::new())
        })?;
        drop(progress);
        let fit = survey.fit(&games, if self.paper { Form::Paper } else { Form::Probed }, self.budget)?;
        write_file(&self.out, &fit.fml).with_context(cannot_write)?;
        if self.json { print_json(&self.to_json(&fit)) } else { print(&self.to_text(&fit)) }
    }
}

impl Arguments {
    fn fit_live(&self, input: &Input) -> Result<Fitted> {
        let Arguments { games, budget, node_price, .. } = *self;
        let (spec, concurrency) = (input.spec(self.engine.as_deref())?, self.concurrency.threads());
        let (fit, scratch) = (
            LiveFit { spec, games, budget, node_price, settings: &input.settings, concurrency },
            tempfile::tempdir()?,
        );
        let mut progress = Progress::start()?;
        Ok(fit
            .run(self.samples.as_deref().unwrap_or(scratch.path()), &mut |moment| progress.follow(moment))?)
    }

    fn print_live(&self, Fitted { values, results, .. }: &Fitted) -> Result<ExitCode> {
        let (elo, games, node_ratio) =
            (results.standing.elo(), results.standing.games(), results.standing.node_ratio());
        if self.json {
            let params: Map<_, _> = values.iter().map(|(name, value)| (name.clone(), json!(value))).collect();
            return print_json(&json!({
                "model": self.out.to_string_lossy(),
                "params": params,
                "games": games,
                "elo": elo.value,
                "elo_low": elo.low,
                "elo_high": elo.high,
                "node_ratio": node_ratio,
            }));
        }
        let rows: Vec<_> = values.iter().map(|(name, value)| vec![name.clone(), value.to_string()]).collect();
        print(&format!(
            "{}\nagainst fixed, over {games} games on fresh openings: Elo {elo}, at {} of its nodes\nwrote {}; use it with policy=fuzzy,model=FILE\n",
            figures::table(&rows),
            figures::percent(node_ratio),
            self.out.display(),
        ))
    }

    fn to_text(&self, fit: &Fit) -> String {
        let mut rungs = vec![["extra plies", "nodes", "gain a move", "chosen"].map(str::to_owned).to_vec()];
        rungs.extend(fit.rungs.iter().map(|rung| {
            vec![
                format!("{:+}", rung.extra),
                format!("{:.3}×", rung.nodes),
                format!("{:+.2}%", 100.0 * rung.gain),
                figures::percent(Some(rung.share)),
            ]
        }));
        let mut parts = vec![figures::table(&rungs)];
        for conclusions in &fit.conclusions {
            let mut rows =
                vec![[conclusions.output.to_owned()].into_iter().chain(conclusions.terms.clone()).collect()];
            rows.extend(conclusions.rules.iter().map(|(name, numbers)| {
                [name.clone()]
                    .into_iter()
                    .chain(numbers.iter().map(|number| format!("{number:.3}")))
                    .collect()
            }));
            parts.push(figures::table(&rows));
        }
        let [gain, error] = fit.gain.map(|share| 100.0 * share);
        parts.push(format!(
            "{} positions, of which {} were held out\n\
             held-out R²: {}\n\
             held-out gain over fixed: {gain:+.2}% of winning chance a move (standard error {error:.2}%), at {} of its nodes\n\
             wrote {}; use it with policy=fuzzy,model=FILE, and confirm it with a match\n",
            fit.positions,
            fit.held_out,
            fit.r_squared.map(|(name, share)| format!("{name} {share:.3}")).join(", "),
            figures::percent(Some(fit.node_ratio)),
            self.out.display(),
        ));
        parts.join("\n")
    }

    fn to_json(&self, fit: &Fit) -> Value {
        let mut coefficients = json!({});
        for conclusions in &fit.conclusions {
            for (rule, numbers) in &conclusions.rules {
                let terms = conclusions.terms.iter().cloned().zip(numbers.iter().map(|number| json!(number)));
                coefficients[conclusions.output][rule] = terms.collect::<Map<_, _>>().into();
            }
        }
        let rungs = fit.rungs.iter().map(|rung| json!({ "extra": rung.extra, "nodes": rung.nodes, "gain": rung.gain, "chosen": rung.share }));
        json!({
            "model": self.out.to_string_lossy(),
            "positions": fit.positions,
            "held_out": fit.held_out,
            "coefficients": coefficients,
            "r_squared": fit.r_squared.iter().map(|&(name, share)| (name.to_owned(), json!(share))).collect::<Map<_, _>>(),
            "depths": rungs.collect::<Vec<_>>(),
            "gain": fit.gain[0],
            "gain_error": fit.gain[1],
            "node_ratio": fit.node_ratio,
        })
    }
}
