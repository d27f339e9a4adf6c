//! `plyscope review`

use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value, json};

use super::Run;
use super::input::{Input, Opening, Source};
use super::output::{notice, print, print_file, print_json, side_name};
use super::progress::Progress;
use super::work::Concurrency;
use crate::any::Position;
use crate::engine::Fault;
use crate::game::{Game, Side};
use crate::lab::map_out;
use crate::record::{ROOT, Record};
use crate::settings::state_folder;
use crate::study::{Comparison, Critic, Finding, Judgement, Review, Verdict};
use crate::text::figures::{percent, table};
use crate::text::{counted, one_line};
use crate::workbench::ENGINE_LOG;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The search of each position [default: review.engine in the settings]
    #[arg(long, value_name = "SPEC")]
    engine: Option<String>,
    #[command(flatten)]
    concurrency: Concurrency,
    /// Print the games as PGN, with marks, evaluations and variations
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.source.clone()
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        ensure!(input.names_position(), "name a file of games to review, or give --moves");
        let critic = Critic::new(self.engine.as_deref(), &input.settings, &state_folder().join(ENGINE_LOG))
            .context("--engine")?;
        let document = input.document(Opening::Whole)?;
        let records = input.records(&document)?;
        let game_of = |record: &Record<Position>| match input.narrows_file() {
            true => document.history(),
            false => record.history(record.line_end(ROOT)),
        };
        let mut total = 0;
        for game in records.iter().map(|record| game_of(&record)) {
            game.until(0).position().check_points("review").map_err(anyhow::Error::msg)?;
            total += game.moves().len() + 1;
        }
        let mut progress = Progress::start()?;
        progress.unit = "positions";
        let (mut reviews, mut done, mut fault) = (Vec::new(), 0, None);
        let flow = records.iter().try_for_each(|record| {
            let mut review = Review::new(game_of(&record), critic.yardstick);
            while !review.is_complete() {
                let (inquiries, mut findings): (Vec<_>, _) = (review.inquiries().collect(), Vec::new());
                map_out(
                    &inquiries,
                    self.concurrency.threads(),
                    |&inquiry, table, halt| review.inquire(inquiry, &critic, table, halt),
                    |finding| {
                        let Ok(finding) = finding.transpose().map_err(|cause| fault = Some(cause)) else {
                            return ControlFlow::Break(());
                        };
                        done += usize::from(matches!(finding, Some(Finding::Position(..))));
                        findings.extend(finding);
                        progress.show(done, total, format!("{} done", counted(reviews.len(), "game")))
                    },
                )?;
                findings.into_iter().for_each(|finding| _ = review.take(finding));
            }
            reviews.push((record, review));
            ControlFlow::Continue(())
        });
        drop(progress);
        if !reviews.is_empty() {
            self.print(&reviews, &critic)?;
        }
        if let Some(fault) = fault.filter(|fault| *fault != Fault::Cancelled) {
            bail!("the engine failed: {fault}");
        } else if flow.is_break() && reviews.len() < records.len() {
            bail!("stopped after {} of {}", reviews.len(), counted(records.len(), "game"));
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Arguments {
    fn print(&self, reviews: &[(Record<Position>, Review)], critic: &Critic) -> Result<ExitCode> {
        if self.json {
            let games: Vec<_> = reviews.iter().map(|(record, review)| game_json(record, review)).collect();
            let mut fields = games[0].clone();
            (fields["engine"], fields["games"]) = (json!(critic.engine().spec().to_string()), json!(games));
            return print_json(&fields);
        }
        if !self.pgn {
            return print(
                &reviews
                    .iter()
                    .map(|(record, review)| game_text(record, review))
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        }
        for (record, review) in reviews {
            let mut record = record.clone();
            review
                .annotate(&mut record, &critic.signature())
                .unwrap_or_else(|limit| notice(&format!("annotated in part: {limit}")));
            print_file(&record.to_pgn())?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn game_text(record: &Record<Position>, review: &Review) -> String {
    let game = record.game();
    let title = record.title().map_or(String::new(), |title| one_line(&title) + ", ");
    let fault = |judged: Judgement| {
        let cited = record.cite(judged.position, judged.ply, judged.played)
            + judged.verdict.sign().unwrap_or_default();
        let [from, to] = [judged.best_chance, judged.chance].map(|chance| percent(Some(chance.0)));
        let best = judged.best().map(|mv| judged.position.move_text(mv)).unwrap_or_default();
        let reason = judged.reason().map(|reason| reason.sentence).unwrap_or_default();
        format!(
            "  {cited:15} {:10} {from:>4} to {to:>4}  best {best}\n      {reason}\n",
            judged.verdict.name()
        )
    };
    let heading =
        ["", "accuracy"].into_iter().chain(Verdict::BAD.map(Verdict::plural)).map(str::to_owned).collect();
    let row = |side: Side| {
        let counts = Verdict::BAD.map(|verdict| review.count(side, verdict).to_string());
        [game.side(side).to_owned(), percent(review.accuracy(side))].into_iter().chain(counts).collect()
    };
    format!(
        "{title}{}, {}\n{}{}",
        counted(review.plies(), "ply"),
        record.result_text(),
        review.faults().map(fault).collect::<String>(),
        table(&[heading, row(Side::First), row(Side::Second)])
    )
}

fn game_json(record: &Record<Position>, review: &Review) -> Value {
    let move_json = |judged: Judgement| {
        let (position, Comparison { better, tried }, reason) =
            (judged.position, &judged.comparison, judged.reason());
        json!({
            "move": position.move_text(judged.played),
            "best_move": judged.best().map(|mv| position.move_text(mv)),
            "loss": judged.loss,
            "verdict": judged.verdict.name(),
            "side": side_name(record.game(), judged.side()),
            "best_chance": judged.best_chance.0,
            "chance": judged.chance.0,
            "score": better.score.points(),
            "pv": position.line_text(&better.moves),
            "refutation": position.play(judged.played).line_text(&tried.moves[1..]),
            "reason": reason.as_ref().map(|reason| reason.flaw.name()),
            "why": reason.map(|reason| reason.sentence),
        })
    };
    let accuracy = Side::BOTH.map(|side| (side_name(record.game(), side), json!(review.accuracy(side))));
    json!({
        "title": record.title(),
        "moves": review.judgements().map(move_json).collect::<Vec<_>>(),
        "accuracy": accuracy.into_iter().collect::<Map<_, _>>(),
    })
}
