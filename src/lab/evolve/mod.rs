//! Lee et al.'s genetic algorithm: breeding the fuzzy models that rate moves.
//!
//! Each round depends only on the seed and the rounds before it, so a folder's journal is all that it takes to go on.

mod repository;
mod trial;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

pub use repository::Repository;
pub use trial::{Arena, Tally};

use super::journal::Journal;
use super::{Findings, LabError, Moment};
use crate::any::GameSettings;
use crate::engine::{Engine, Kind, Spec};
use crate::fuzzy::{Mutation, System};
use crate::game::{digest, mixed};
use crate::lab::{Chart, Table, Watcher};
use crate::text::plot::Curve;
use crate::text::write_file;
use repository::{Member, Round};

pub const BEST_FILE: &str = "best.fml";
const JOURNAL_FILE: &str = "evolution.jsonl";
const MODELS_FOLDER: &str = "repository";
/// Two children, and the leader again.
const TRIALS_PER_ROUND: usize = 3;

/// All that decides how an evolution goes.
#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    start: String,
    seed: u64,
    models: u32,
    games: u32,
    playouts: u32,
    /// The baseline, unless it is the paper's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    against: Option<String>,
    mutation: Mutation,
    settings: BTreeMap<String, String>,
}

impl crate::lab::journal::Header for Header {}

pub struct Evolution<'a> {
    pub start: System,
    pub arena: Arena,
    /// The baseline's spec, unless it is the paper's.
    pub against: Option<String>,
    settings: &'a GameSettings,
}

impl<'a> Evolution<'a> {
    /// It starts from a system, or else from the game's own. The baseline is the paper's `mc` unless one is given.
    pub fn new(
        start: Option<System>,
        against: Option<Spec>,
        settings: &'a GameSettings,
        threads: usize,
    ) -> Result<Self, LabError> {
        let unfit = || LabError::Unfit(format!("{} has no move model to evolve", settings.game.name));
        let built_in = settings.game.move_model.ok_or_else(unfit)?;
        let start = start
            .map_or_else(|| System::from_fml(built_in), Ok)
            .map_err(|cause| LabError::Unfit(cause.to_string()))?;
        let name = against.as_ref().map(Spec::to_string).filter(|name| name != Kind::Mc.name());
        let arena = Arena::new(against.unwrap_or(Spec::new(Kind::Mc)), settings, threads)?;
        let evolution = Evolution { start, arena, against: name, settings };
        evolution.engine(&evolution.start).map(drop).map(|()| evolution)
    }

    /// The player that a system steers.
    pub fn engine(&self, system: &System) -> Result<Engine, LabError> {
        self.arena
            .steered
            .rating_by(system.clone())
            .map_err(|cause| LabError::Unfit(format!("the model cannot rate moves: {cause}")))
    }

    /// Runs whatever rounds the folder lacks, and keeps its models up to date.
    pub fn run(&self, folder: &Path, watcher: Watcher) -> Result<Repository, LabError> {
        let (plan, seed) = (self.settings.evolution, self.settings.seed);
        let header = Header {
            game: self.settings.game.name.to_owned(),
            start: format!("{:016x}", digest(&self.start.to_fml(""))),
            seed,
            models: plan.models,
            games: plan.games,
            playouts: plan.playouts,
            against: self.against.clone(),
            mutation: plan.mutation,
            settings: self.settings.changes_to_play(),
        };
        fs::create_dir_all(folder.join(MODELS_FOLDER)).map_err(LabError::at(folder))?;
        let path = folder.join(JOURNAL_FILE);
        let (mut journal, _, rounds) = Journal::open::<_, Round>(&path, &header, "name another folder")?;
        let damaged =
            |cause| LabError::Damaged { path: path.clone(), cause: format!("in one of its models, {cause}") };
        let mut repository = Repository::default();
        rounds.iter().try_for_each(|round| repository.take_in(round)).map_err(damaged)?;
        self.store(&repository, folder)?;
        while repository.history.len() <= plan.rounds as usize {
            if watcher(Moment::Interim(&self.findings(&repository))).is_break() {
                return Err(LabError::Interrupted);
            }
            let round = self.play_round(&repository, watcher)?;
            journal.append([&round])?;
            repository.take_in(&round).map_err(damaged)?;
            self.store(&repository, folder)?;
        }
        Ok(repository)
    }

    fn play_round(&self, repository: &Repository, watcher: Watcher) -> Result<Round, LabError> {
        let (plan, round) = (self.settings.evolution, repository.history.len());
        let seed = mixed([self.settings.seed, round as u64]);
        let born = repository.breed(
            &self.start,
            plan.models as usize,
            plan.mutation,
            &mut Xoshiro256PlusPlus::seed_from_u64(seed),
        );
        let games_before = |round: usize| {
            plan.games as usize
                * round.checked_sub(1).map_or(0, |bred| plan.models as usize + TRIALS_PER_ROUND * bred)
        };
        let (mut done, total) = (games_before(round), games_before(plan.rounds as usize + 1));
        let mut trial = |system: &System| {
            let mut tick =
                |games| watcher(Moment::Counted { done: done + games as usize, total, unit: "games" });
            let tally =
                self.arena.trial(&self.engine(system)?, plan.games, mixed([seed, done as u64]), &mut tick);
            done += plan.games as usize;
            tally
        };
        Ok(Round {
            born: born
                .iter()
                .map(|system| Ok((system.to_fml(""), trial(system)?)))
                .collect::<Result<_, LabError>>()?,
            retrial: repository.leader().map(|leader| trial(&leader.system)).transpose()?.unwrap_or_default(),
        })
    }

    /// Writes a file for each member and for the best, and removes those of the models that have gone.
    fn store(&self, repository: &Repository, folder: &Path) -> Result<(), LabError> {
        let file = |number: usize| folder.join(MODELS_FOLDER).join(format!("model-{number}.fml"));
        let write = |path: PathBuf, Member { system, tally, .. }: &Member| {
            let (seed, playouts) = (self.settings.seed, self.settings.evolution.playouts);
            let comment = format!(
                "Bred by `plyscope evolve` with the seed {seed}. In its trials it won {} of {} games at {playouts} playouts, against {}.",
                tally.wins,
                tally.games,
                self.arena.baseline.spec()
            );
            write_file(&path, system.to_fml(&comment)).map_err(LabError::at(&path))
        };
        repository.members.iter().try_for_each(|member| write(file(member.number), member))?;
        for &number in &repository.gone {
            let _ = fs::remove_file(file(number));
        }
        repository.leader().map_or(Ok(()), |leader| write(folder.join(BEST_FILE), leader))
    }

    pub fn findings(&self, repository: &Repository) -> Findings {
        let (plan, leader) = (self.settings.evolution, repository.leader().map(|leader| leader.number));
        let rows = repository.members.iter().map(|member| {
            member.tally.row(&format!(
                "model {}{}",
                member.number,
                if Some(member.number) == leader { " (best)" } else { "" }
            ))
        });
        let curve = |name: &str, rate: fn(&repository::Milestone) -> f64| Curve {
            name: name.to_owned(),
            points: (0..).map(f64::from).zip(repository.history.iter().map(rate)).collect(),
        };
        Findings {
            method: format!(
                "Each trial is {} games as White at {} playouts a move, against {}. The best model is the one whose \
                 interval starts highest, and it plays a further trial in each round. Having been chosen by these games, \
                 it will score less on fresh ones.",
                plan.games,
                plan.playouts,
                self.arena.baseline.spec()
            ),
            tables: vec![Table {
                title: format!("The repository after round {}", repository.history.len().saturating_sub(1)),
                rows: [Tally::headings()].into_iter().chain(rows).collect(),
            }],
            chart: Chart {
                is_split: false,
                title: "Winning rate in the trials",
                axes: ["round", "win %"],
                curves: vec![
                    curve("best", |then| then.leader.tally.rate()),
                    curve("mean", |then| then.mean_rate),
                ],
            },
        }
    }
}
