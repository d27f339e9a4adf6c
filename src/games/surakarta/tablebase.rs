//! Building the end-game tables into a file, a piece at a time.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{fs, io, thread};

use super::endings::{BuildError, MOST_PIECES, NEVER, Tables, Terms, Watch};
use crate::game::SealError;
use crate::game::surakarta::Surakarta;
use crate::lab::{Built, Order, TableBuilder, TableSize};

const TICK: Duration = Duration::from_millis(50);

pub(super) const BUILDER: TableBuilder =
    TableBuilder { most_pieces: MOST_PIECES, build: |order| Ok(build(order)?) };

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("under these rules a game need never end, so it has no tables; set quiet_plies or repetitions")]
    Endless,
    #[error("cannot make the folder {}: {}", .0.display(), .1)]
    NoFolder(PathBuf, io::Error),
    #[error("cannot use {}: {}", .0.display(), .1)]
    Unusable(PathBuf, SealError),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
    #[error("stopped at {0} pieces; the same command goes on from there")]
    Stopped(u32),
    #[error(transparent)]
    Build(BuildError),
}

fn build(order: Order) -> Result<Built, Failure> {
    let terms = Terms::of(*order.rules.typed::<Surakarta>()).ok_or(Failure::Endless)?;
    fs::create_dir_all(order.folder).map_err(|cause| Failure::NoFolder(order.folder.to_owned(), cause))?;
    let path = order.folder.join(terms.file_name());
    let earlier = earlier_tables(&path, terms, order.notice)?;
    let is_new = earlier.pieces < order.pieces;
    let tables = complete(earlier, &path, order)?;
    let size = |pieces| {
        let entries = tables.entries_of(pieces);
        TableSize {
            pieces,
            entries: entries.len(),
            longest: entries.iter().copied().fold(NEVER, u8::max).saturating_sub(1),
        }
    };
    let sizes = (2..=tables.pieces).map(size).collect();
    Ok(Built { path, is_new, pieces: tables.pieces, bytes: tables.entries.len(), sizes })
}

/// Saves after each piece, so that an interrupted build goes on from there.
fn complete(mut tables: Tables, path: &Path, order: Order) -> Result<Tables, Failure> {
    let (watch, work) =
        (&Watch::default(), (tables.pieces + 1..=order.pieces).map(Watch::work_of).sum::<usize>());
    for pieces in tables.pieces + 1..=order.pieces {
        let built = thread::scope(|scope| {
            let waiting = thread::current();
            let builder = scope.spawn(move || (tables.extended(order.threads, watch), waiting.unpark()).0);
            while !builder.is_finished() {
                watch
                    .stop
                    .store((order.watch)(watch.done.load(Relaxed) * 100 / work, pieces).is_break(), Relaxed);
                thread::park_timeout(TICK);
            }
            builder.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        tables = built.map_err(|cause| match cause {
            BuildError::Stopped => Failure::Stopped(pieces),
            other => Failure::Build(other),
        })?;
        tables.write(path).map_err(|cause| Failure::Unwritable(path.to_owned(), cause))?;
    }
    Ok(tables)
}

/// What an earlier run left, if it is sound.
fn earlier_tables(path: &Path, terms: Terms, notice: fn(&str)) -> Result<Tables, Failure> {
    match path.exists().then(|| Tables::read(path)?.checked(usize::MAX)) {
        Some(Ok(tables)) if tables.terms == terms => return Ok(tables),
        Some(Ok(_)) => notice(&format!("{} is for other rules; building it anew", path.display())),
        Some(Err(cause @ (SealError::Newer(_) | SealError::Io(_)))) => {
            return Err(Failure::Unusable(path.to_owned(), cause));
        }
        Some(Err(cause)) => notice(&format!("{}: {cause}; building it anew", path.display())),
        None => {}
    }
    Ok(Tables::none(terms))
}
