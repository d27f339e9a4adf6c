//! `plyscope tablebase`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, bail};
use clap::value_parser;
use serde_json::json;

use super::input::{Common, Input};
use super::output::{notice, print, print_json};
use super::progress::Progress;
use super::work::Concurrency;
use crate::game::surakarta::Surakarta;
use crate::game::{Game, SealError};
use crate::players::surakarta::endings::{BuildError, MOST_PIECES, NEVER, Tables, Terms, Watch};
use crate::settings::{Configured, cache_folder};
use crate::text::figures;

const TICK: Duration = Duration::from_millis(50);
const PERCENT: usize = 100;

#[derive(clap::Args)]
pub struct Arguments {
    /// Build every ending of up to this many pieces, under the rules in the settings
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(2..=i64::from(MOST_PIECES)))]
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

impl Arguments {
    pub fn run(&self) -> Result<ExitCode> {
        let (began, input) =
            (Instant::now(), Input::for_one_of(&[Surakarta::NAME], &self.common, "end-game tables")?.1);
        let terms = Terms::of(Surakarta::configured_rules(&input.settings)).context(
            "under these rules a game need never end, so it has no tables; set quiet_plies or repetitions",
        )?;
        let folder = self.out.clone().unwrap_or_else(cache_folder);
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot make the folder {}", folder.display()))?;
        let path = folder.join(terms.file_name());
        let earlier = earlier_tables(&path, terms)?;
        let is_new = earlier.pieces < self.pieces;
        let tables = self.complete(earlier, &path)?;

        let sizes: Vec<_> = (2..=tables.pieces).map(|pieces| Size::of(&tables, pieces)).collect();
        if self.json {
            let fields = |size: &Size| json!({ "pieces": size.pieces, "entries": size.entries, "longest": size.longest });
            return print_json(&json!({
                "file": path.to_string_lossy(),
                "pieces": tables.pieces,
                "built": is_new,
                "bytes": tables.entries.len(),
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
            tables.pieces
        ))
    }

    /// Adds a piece at a time, and saves after each, so that an interrupted build goes on from there.
    fn complete(&self, mut tables: Tables, path: &Path) -> Result<Tables> {
        let (mut progress, watch) = (Progress::start()?, Watch::default());
        progress.unit = "per cent";
        let work: usize = (tables.pieces + 1..=self.pieces).map(Watch::work_of).sum();
        while tables.pieces < self.pieces {
            let pieces = tables.pieces + 1;
            let built = thread::scope(|scope| {
                let (watch, waiting) = (&watch, thread::current());
                let builder = scope
                    .spawn(move || (tables.extended(self.concurrency.threads(), watch), waiting.unpark()).0);
                while !builder.is_finished() {
                    let flow = progress.show(
                        watch.done.load(Relaxed) * PERCENT / work,
                        PERCENT,
                        format!("{pieces} pieces"),
                    );
                    watch.stop.store(flow.is_break(), Relaxed);
                    thread::park_timeout(TICK);
                }
                builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            tables = match built {
                Err(BuildError::Stopped) => {
                    bail!("stopped at {pieces} pieces; the same command goes on from there")
                }
                built => built?,
            };
            tables.write(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(tables)
    }
}

/// What an earlier run left, if it is sound.
fn earlier_tables(path: &Path, terms: Terms) -> Result<Tables> {
    match path.exists().then(|| Tables::read(path)) {
        Some(Ok(tables)) if tables.terms == terms => return Ok(tables),
        Some(Ok(_)) => notice(&format!("{} is for other rules; building it anew", path.display())),
        Some(Err(cause @ (SealError::Newer(_) | SealError::Io(_)))) => {
            bail!("cannot use {}: {cause}", path.display())
        }
        Some(Err(cause)) => notice(&format!("{}: {cause}; building it anew", path.display())),
        None => {}
    }
    Ok(Tables::none(terms))
}

/// The tables of one number of pieces.
struct Size {
    pieces: u32,
    entries: usize,
    /// The most plies that a side needs to force the capture that changes the result.
    longest: u8,
}

impl Size {
    fn of(tables: &Tables, pieces: u32) -> Size {
        let entries = tables.entries_of(pieces);
        Size {
            pieces,
            entries: entries.len(),
            longest: entries.iter().copied().fold(NEVER, u8::max).saturating_sub(1),
        }
    }
}
