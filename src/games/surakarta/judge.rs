//! All that a Surakarta engine judges a position by.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::endings::{Endings, Tables, files_in};
use crate::any::{Kit, KitError};
use crate::game::surakarta::{Accumulator, HandMade, Move, Network, Surakarta};
use crate::game::{Evaluator, Score, SealError, Term, Verdict, mixed};

#[derive(Clone, Debug)]
pub struct Judge {
    pub hand_made: HandMade,
    pub network: Arc<Network>,
    endings: Endings,
}

impl Judge {
    pub fn new(hand_made: HandMade) -> Judge {
        Judge { hand_made, network: Network::embedded(), endings: Endings::new(Vec::new()) }
    }

    /// This with the files that a kit names, and a digest of the weights if it names any.
    pub(super) fn equipped(&self, kit: Kit) -> Result<(Judge, Option<u64>), KitError> {
        let mut judge = self.clone();
        if let Some(path) = kit.tablebase {
            judge.endings = Endings::new(read_tables(path)?);
        }
        let Some(path) = kit.weights else { return Ok((judge, None)) };
        judge.network =
            Network::read(path).map_err(|cause| KitError::Weights { path: path.to_owned(), cause })?.into();
        let digest = mixed(judge.network.to_bytes().into_iter().map(u64::from));
        Ok((judge, Some(digest)))
    }
}

/// The tables in a file, or in each file of a folder.
fn read_tables(path: &Path) -> Result<Vec<Arc<Tables>>, KitError> {
    let refused = |path: &Path, cause| KitError::Tables { path: path.to_owned(), cause };
    let files = if path.is_file() { Ok(vec![path.to_owned()]) } else { files_in(path) };
    match files {
        Ok(files) if !files.is_empty() => {
            files.iter().map(|file| Tables::shared(file).map_err(|cause| refused(file, cause))).collect()
        }
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(refused(path, SealError::Io(cause))),
        _ => Err(KitError::NoTables(path.to_owned())),
    }
}

impl Evaluator<Surakarta> for Judge {
    type Memory = Accumulator;

    #[inline(always)]
    fn evaluate(&self, position: &Surakarta) -> Score {
        self.hand_made.evaluate(position)
    }

    #[inline(always)]
    fn learned(&self, position: &Surakarta, before: &Accumulator, now: &mut Accumulator) -> Score {
        self.network.learned(position, before, now)
    }

    #[inline(always)]
    fn head(&self, position: &Surakarta) -> impl Fn(Move) -> i32 {
        self.network.head(position)
    }

    #[inline(always)]
    fn look_up(&self, position: &Surakarta) -> Option<Verdict> {
        self.endings.look_up(position)
    }

    fn prepare(&self, position: &Surakarta) {
        self.endings.prepare(position);
    }

    fn terms(&self, position: &Surakarta) -> Vec<Term> {
        self.hand_made.terms(position)
    }
}
