//! Joining the shards of a match.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::folder::Folder;
use super::{Results, Terms};
use crate::any::AnyGame;
use crate::lab::LabError;
use crate::lab::journal::difference;

/// Puts the games of at least one folder into `out`, which becomes the folder of the whole match.
pub fn merge(game: AnyGame, shards: &[(PathBuf, Results)], out: &Path) -> Result<Results, LabError> {
    let whole = |results: &Results| {
        let mut terms: Terms = results.terms.clone();
        terms.conditions.shard = None;
        terms
    };
    let terms = whole(&shards[0].1);
    let mut games = BTreeMap::new();
    let clash = |path: &Path, number: u32| LabError::Different {
        path: path.to_owned(),
        difference: format!("its game {number} is another game than that of an earlier folder"),
        remedy: "leave out one of the two",
    };
    for (path, shard) in shards {
        if let Some(difference) = difference(&whole(shard), &terms) {
            return Err(LabError::Different {
                path: path.clone(),
                difference,
                remedy: "merge the shards of one match only",
            });
        }
        for game in &shard.games {
            if !games.entry(game.number).or_insert(game).is_like(game) {
                return Err(clash(path, game.number));
            }
        }
    }
    let mut folder = Folder::open(game, out, &terms)?;
    for kept in &folder.results.games {
        if games.remove(&kept.number).is_some_and(|game| !game.is_like(kept)) {
            return Err(clash(out, kept.number));
        }
    }
    folder.add(games.into_values().cloned().collect())?;
    folder.rewrite()?;
    Ok(folder.results)
}
