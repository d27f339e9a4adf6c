//! `plyscope tablebase`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::value_parser;
use serde_json::json;

use super::Run;
use super::input::Source;
use super::input::{Common, Input};
use super::output::{notice, print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use crate::any::AnyGame;
use crate::games::SHIPPED;
use crate::lab::{Built, Order, TableBuilder, TableSize};
use crate::settings::cache_folder;
use crate::text::figures;

fn builder(game: AnyGame) -> Option<&'static TableBuilder> {
    game.profile().extras().next()
}

fn most_pieces() -> u32 {
    SHIPPED.iter().filter_map(|&game| Some(builder(game)?.most_pieces)).max().unwrap_or(0)
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Build every ending of up to this many pieces, under the rules in the settings
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(2..=i64::from(most_pieces())))]
    pieces: u32,
    /// The folder to build in; name it to an engine with tablebase=DIR [default: the cache folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    concurrency: Concurrency,
    #[command(flatten)]
    common: Common,
    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,
}

impl Run for Arguments {
    fn source(&self) -> Source {
        self.common.clone().into()
    }

    fn usual_game(&self, games: &[AnyGame]) -> Option<String> {
        super::first_with(games, |game| builder(game).is_some())
    }

    fn run(&self, input: Input) -> Result<ExitCode> {
        let (began, builder) = (Instant::now(), input.part("end-game tables", builder)?);
        let (folder, mut progress) = (&self.out.clone().unwrap_or_else(cache_folder), Progress::start()?);
        progress.unit = "per cent";
        let watch = &mut |done, pieces| progress.show(done, 100, format!("{pieces} pieces"));
        let (rules, threads) = (input.settings.rules(), self.concurrency.threads());
        let built = (builder.build)(Order { pieces: self.pieces, rules, folder, threads, notice, watch });
        drop(progress);
        let Built { path, is_new, pieces, bytes, sizes } = built.map_err(anyhow::Error::from_boxed)?;
        if self.json {
            let fields = |size: &TableSize| json!({ "pieces": size.pieces, "entries": size.entries, "longest": size.longest });
            return print_json(&json!({
                "file": path.to_string_lossy(),
                "pieces": pieces,
                "built": is_new,
                "bytes": bytes,
                "seconds": began.elapsed().as_secs_f64(),
                "sizes": sizes.iter().map(fields).collect::<Vec<_>>(),
            }));
        }
        let mut rows = vec![["pieces", "entries", "longest forced capture"].map(str::to_owned).to_vec()];
        rows.extend(
            sizes.iter().map(|size| {
                vec![size.pieces.to_string(), size.entries.to_string(), size.longest.to_string()]
            }),
        );
        let done = if is_new {
            format!("built in {}", figures::time(began.elapsed()))
        } else {
            "already there, and sound".to_owned()
        };
        print(&format!(
            "{}\n{}: every ending of up to {} pieces, {done}\n",
            figures::table(&rows),
            path.display(),
            pieces
        ))
    }
}
