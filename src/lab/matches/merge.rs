//! Joining the shards of a match, and matches that differ only in their seed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::{Folder, change_of_build};
use super::terms::Run;
use super::{Conditions, MOST_GAMES, Played, Results, Terms};
use crate::any::AnyGame;
use crate::lab::LabError;
use crate::lab::journal::difference;

/// Puts the games of at least one folder into `out`, which becomes the folder of the whole match.
pub fn merge(game: AnyGame, parts: &[(PathBuf, Results)], out: &Path) -> Result<Results, LabError> {
    let terms = joint_terms(parts)?;
    let offsets: BTreeMap<_, _> = terms.runs().into_iter().map(|(run, offset)| (run.seed, offset)).collect();
    let mut games = BTreeMap::new();
    let clash = |path: &Path, number: u32| LabError::Different {
        path: path.to_owned(),
        difference: format!("its game {number} is another game than that of an earlier folder"),
        remedy: "leave out one of the two",
    };
    for (path, part) in parts {
        let runs = part.terms.runs();
        for game in &part.games {
            let (run, offset) = runs[runs.partition_point(|&(_, offset)| offset < game.number) - 1];
            let number = game.number - offset + offsets[&run.seed];
            if !games
                .entry(number)
                .or_insert_with(|| Arc::new(Played { number, ..Played::clone(game) }))
                .is_like(game)
            {
                return Err(clash(path, game.number));
            }
        }
    }
    let signatures = parts.iter().find_map(|(_, part)| part.signatures.clone());
    let mut folder = Folder::open(game, out, &terms, signatures.clone())?;
    for kept in &folder.results.games {
        if games.remove(&kept.number).is_some_and(|game| !game.is_like(kept)) {
            return Err(clash(out, kept.number));
        }
    }
    folder.add(games.into_values().collect())?;
    folder.rewrite()?;
    let changed = parts.iter().find_map(|(path, part)| {
        Some(format!(
            "in {} {}, so the games are of two builds",
            path.display(),
            change_of_build(&signatures, &part.signatures)?
        ))
    });
    folder.results.warning = changed.or(folder.results.warning);
    Ok(folder.results)
}

/// Each seed gets the most games that any part plans for it.
fn joint_terms(parts: &[(PathBuf, Results)]) -> Result<Terms, LabError> {
    let sprt = parts.iter().find_map(|(_, part)| part.terms.conditions.sprt);
    let shared = |terms: &Terms| {
        let conditions =
            Conditions { games: 0, shard: None, sprt: terms.conditions.sprt.or(sprt), ..terms.conditions };
        Terms { seed: 0, runs: Vec::new(), conditions, ..terms.clone() }
    };
    let (mut terms, mut most_games) = (shared(&parts[0].1.terms), BTreeMap::new());
    for (path, part) in parts {
        if let Some(difference) = difference(&shared(&part.terms), &terms) {
            let remedy =
                "merge only matches that differ in no more than their shard, seed and number of games";
            return Err(LabError::Different { path: path.clone(), difference, remedy });
        }
        for (Run { seed, games }, _) in part.terms.runs() {
            most_games.entry(seed).and_modify(|most: &mut u32| *most = games.max(*most)).or_insert(games);
        }
    }
    terms.runs = most_games.into_iter().map(|(seed, games)| Run { seed, games }).collect();
    let (last, offset) = terms.runs()[terms.runs.len() - 1];
    (terms.seed, terms.conditions.games) = (terms.runs[0].seed, offset.saturating_add(last.games));
    terms.runs.truncate(if terms.runs.len() > 1 { usize::MAX } else { 0 });
    let fits = terms.conditions.games <= MOST_GAMES;
    fits.then_some(terms)
        .ok_or(LabError::Unfit(format!("these matches plan more than {MOST_GAMES} games in all")))
}
