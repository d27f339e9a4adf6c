//! The folder in which training keeps its games, in parts, and the network of each generation.
//!
//! Each file is written whole and never changed, so machines can share the folder, or copy from each other's.

use std::fs;
use std::path::{Path, PathBuf};

use super::Sample;
use crate::game::SealError;
use crate::lab::LabError;
use crate::text::sealed::{self, Seal};
use crate::text::write_file;

const SEAL: Seal = Seal { name: "training game", magic: *b"PLYSGAME", version: 1 };
const MOST_BYTES: usize = 128 << 20;
const REMEDY: &str = "give the command that began it, or another folder";

/// The samples of each game.
pub type Games<S> = Vec<Vec<S>>;

/// Which games of a generation a file has.
#[derive(Clone, Copy)]
pub struct Part {
    /// Both count from 0.
    pub generation: u64,
    pub number: u32,
    /// A digest of the game, the seed and the network that played.
    pub lineage: u64,
}

/// The games of the whole generation, and the nodes of a move.
pub type Effort = (u32, u64);

pub struct Store {
    folder: PathBuf,
    extension: &'static str,
}

impl Store {
    pub fn open(folder: &Path, extension: &'static str) -> Result<Store, LabError> {
        fs::create_dir_all(folder).map_err(LabError::at(folder))?;
        Ok(Store { folder: folder.to_owned(), extension })
    }

    pub fn network(&self, generation: u64) -> PathBuf {
        self.folder.join(format!("generation-{}.{}", generation + 1, self.extension))
    }

    fn path(&self, part: Part) -> PathBuf {
        self.folder.join(format!("generation-{}-part-{}.games", part.generation + 1, part.number + 1))
    }

    pub fn write<S: Sample>(&self, part: Part, effort: Effort, games: &Games<S>) -> Result<(), LabError> {
        let games: Games<_> = games.iter().map(|game| game.iter().map(S::to_plain).collect()).collect();
        let path = self.path(part);
        borsh::to_vec(&(part.lineage, part.number, effort, games))
            .and_then(|contents| write_file(&path, SEAL.close(&[&contents])))
            .map_err(LabError::at(&path))
    }

    /// None if it has not been played. It must have been played with the `effort`, if one is given.
    pub fn read<S: Sample>(&self, part: Part, effort: Option<Effort>) -> Result<Option<Games<S>>, LabError> {
        let path = self.path(part);
        if !path.exists() {
            return Ok(None);
        }
        let bytes = sealed::read(&path, MOST_BYTES).map_err(refused(&path))?;
        let nonsense = || refused(&path)(SealError::Damaged("its games make no sense"));
        let contents = SEAL.open(&bytes).map_err(refused(&path))?;
        let ((lineage, number, found), games) = {
            let mut rest = contents;
            (
                <(u64, u32, Effort) as borsh::BorshDeserialize>::deserialize(&mut rest)
                    .map_err(|_| nonsense())?,
                rest,
            )
        };
        let difference = if (lineage, number) != (part.lineage, part.number) {
            "it comes from another game, seed or network".to_owned()
        } else if effort.is_some_and(|effort| effort != found) {
            format!("its generation has {} games at {} nodes", found.0, found.1)
        } else {
            let games: Games<S::Plain> = borsh::from_slice(games).map_err(|_| nonsense())?;
            let games = games.into_iter().map(|game| game.into_iter().map(S::from_plain).collect());
            return games.collect::<Option<_>>().map(Some).ok_or_else(nonsense);
        };
        Err(LabError::Different { path, difference, remedy: REMEDY })
    }
}

pub fn refused(path: &Path) -> impl Fn(SealError) -> LabError {
    move |cause| LabError::Refused { path: path.to_owned(), cause }
}
