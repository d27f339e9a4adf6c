//! A round robin or a gauntlet: a match for each pairing, in a folder of its own, and ratings from them all.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::journal::{Header, Journal};
use super::matches::PGN;
use super::ratings::{Encounter, ratings};
use super::{
    Chart, Clock, Conditions, Elo, Findings, LabError, Match, Moment, NodeAllowance, Openings, Results,
    Table, Watcher, merge,
};
use crate::any::{AnyGame, GameSettings};
use crate::engine::Engine;
use crate::text::{figures, write_file};

pub const MOST_ENGINES: usize = 32;
const JOURNAL: &str = "tournament.jsonl";
const REMEDY: &str = "choose another folder, or repeat the command that made this one";

/// All else is in the journals of its matches.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Field {
    game: String,
    names: Vec<String>,
    /// Whether the first engine meets each other one, and they do not meet.
    gauntlet: bool,
}

impl Header for Field {}

impl Field {
    fn pairings(&self) -> Vec<[usize; 2]> {
        let firsts = 0..if self.gauntlet { 1 } else { self.names.len() };
        firsts.flat_map(|first| (first + 1..self.names.len()).map(move |second| [first, second])).collect()
    }

    fn claim(&self, folder: &Path) -> Result<Journal, LabError> {
        let path = folder.join(JOURNAL);
        if folder.join(PGN).exists() && !path.exists() {
            let difference = format!("it has a {PGN} but no {JOURNAL}");
            return Err(LabError::Different {
                path: folder.to_owned(),
                difference,
                remedy: "choose another folder",
            });
        }
        fs::create_dir_all(folder).map_err(LabError::at(folder))?;
        Ok(Journal::open::<_, ()>(&path, self, REMEDY)?.0)
    }
}

/// An engine with its own clocks.
#[derive(Clone)]
pub struct Entrant {
    pub engine: Engine,
    pub clock: Option<Clock>,
    pub node_clock: Option<NodeAllowance>,
}

impl Entrant {
    /// The match of two, on conditions that are complete but for the clocks.
    pub fn meet(
        &self,
        other: &Entrant,
        openings: &Openings,
        conditions: Conditions,
        settings: &GameSettings,
    ) -> Result<Match, LabError> {
        let conditions = Conditions {
            clock: self.clock,
            clock_b: other.clock.filter(|_| other.clock != self.clock),
            node_clocks: self.node_clock.zip(other.node_clock).map(Into::into),
            ..conditions
        };
        Match::new([self.engine.clone(), other.engine.clone()], openings.clone(), conditions, settings)
    }
}

pub struct Tournament<'a> {
    pub entrants: &'a [Entrant],
    pub gauntlet: bool,
    pub openings: &'a Openings,
    pub conditions: Conditions,
    pub settings: &'a GameSettings,
}

impl Tournament<'_> {
    /// Plays the games that the folder lacks. If the watcher stops it, the results are those so far.
    pub fn run(&self, folder: &Path, concurrency: usize, watcher: Watcher) -> Result<CrossTable, LabError> {
        let labels: Vec<_> = self.entrants.iter().map(|entrant| entrant.engine.spec().label()).collect();
        let name =
            |(index, label): (usize, &String)| match labels.iter().filter(|other| *other == label).count() {
                1 => label.clone(),
                _ => format!("{label} ({})", index + 1),
            };
        let names = labels.iter().enumerate().map(name).collect();
        let field = Field { game: self.settings.game.name.to_owned(), names, gauntlet: self.gauntlet };
        let _lock = field.claim(folder)?;
        let mut table = CrossTable { field, matches: Vec::new() };
        for pairing in table.field.pairings() {
            let [first, second] = pairing.map(|index| &self.entrants[index]);
            let names = pairing.map(|index| table.field.names[index].clone());
            let title = names.join(" against ");
            let contest = first.meet(second, self.openings, self.conditions, self.settings)?.between(names);
            let results =
                contest.run(&CrossTable::folder_of(folder, pairing), concurrency, &mut |sight| {
                    watcher(Moment::Match(&title, sight))
                })?;
            let is_complete = results.is_complete();
            table.matches.push((pairing, results));
            if !is_complete || watcher(Moment::Interim(&table.findings())).is_break() {
                break;
            }
        }
        table.gather_games(folder).map(|()| table)
    }
}

/// A tournament as far as it has come.
pub struct CrossTable {
    field: Field,
    /// Those that have begun, each with its engines.
    pub matches: Vec<([usize; 2], Results)>,
}

pub struct Rank {
    pub engine: usize,
    pub elo: Elo,
    pub games: u32,
    /// Its share of the points.
    pub score: f64,
}

impl CrossTable {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(JOURNAL).is_file()
    }

    /// That of a pairing's match.
    pub fn folder_of(folder: &Path, [first, second]: [usize; 2]) -> PathBuf {
        folder.join(format!("{}-{}", first + 1, second + 1))
    }

    pub fn read(folder: &Path) -> Result<CrossTable, LabError> {
        let path = folder.join(JOURNAL);
        let (field, _): (Field, Vec<()>) = Journal::read(&path)?;
        if !(2..=MOST_ENGINES).contains(&field.names.len()) {
            return Err(LabError::Damaged {
                path,
                cause: format!("a tournament has from 2 to {MOST_ENGINES} engines"),
            });
        }
        let begun =
            field.pairings().into_iter().filter(|&pairing| CrossTable::folder_of(folder, pairing).exists());
        let matches = begun
            .map(|pairing| Ok((pairing, Results::read(&CrossTable::folder_of(folder, pairing))?)))
            .collect::<Result<_, LabError>>()?;
        Ok(CrossTable { field, matches })
    }

    /// Merges each pairing's matches.
    pub fn merge(game: AnyGame, parts: &[(PathBuf, CrossTable)], out: &Path) -> Result<CrossTable, LabError> {
        let field = parts[0].1.field.clone();
        if let Some((path, difference)) =
            parts.iter().find_map(|(path, part)| Some((path, field.conflict(&part.field)?)))
        {
            return Err(LabError::Different {
                path: path.clone(),
                difference,
                remedy: "merge the parts of one tournament only",
            });
        }
        let _lock = field.claim(out)?;
        let mut table = CrossTable { field, matches: Vec::new() };
        for pairing in table.field.pairings() {
            let found = parts.iter().filter_map(|(path, part)| {
                Some((CrossTable::folder_of(path, pairing), part.between(pairing)?.clone()))
            });
            if let found @ [_, ..] = &found.collect::<Vec<_>>()[..] {
                table.matches.push((pairing, merge(game, found, &CrossTable::folder_of(out, pairing))?));
            }
        }
        table.gather_games(out).map(|()| table)
    }

    /// One file of all the games, as rating programs want it.
    fn gather_games(&self, folder: &Path) -> Result<(), LabError> {
        let paths = self.matches.iter().map(|&(pairing, _)| CrossTable::folder_of(folder, pairing).join(PGN));
        let games = paths
            .map(|path| fs::read_to_string(&path).map_err(LabError::at(&path)))
            .collect::<Result<String, _>>()?;
        write_file(&folder.join(PGN), &games).map_err(LabError::at(&folder.join(PGN)))
    }

    pub fn game(&self) -> &str {
        &self.field.game
    }

    pub fn name(&self, engine: usize) -> &str {
        &self.field.names[engine]
    }

    pub fn is_complete(&self) -> bool {
        self.matches.len() == self.field.pairings().len()
            && self.matches.iter().all(|(_, results)| results.is_complete())
    }

    fn between(&self, pairing: [usize; 2]) -> Option<&Results> {
        self.matches.iter().find(|(engines, _)| *engines == pairing).map(|(_, results)| results)
    }

    /// One engine's points against another, and their games.
    fn points(&self, one: usize, other: usize) -> Option<(f64, u32)> {
        let standing = &self.between([one.min(other), one.max(other)])?.standing;
        let [wins, draws, losses] = standing.record().map(f64::from);
        Some((if one < other { wins } else { losses } + draws / 2.0, standing.games()))
    }

    /// The best first.
    pub fn ranks(&self) -> Vec<Rank> {
        let count = self.field.names.len();
        let encounter = |&(engines @ [one, other], ref results): &([usize; 2], Results)| {
            let (points, games) = self.points(one, other).unwrap_or_default();
            Encounter { engines, games: games.into(), points, pairs: results.standing.pairs }
        };
        let rank = |(engine, elo)| {
            let met = (0..count).filter_map(|other| self.points(engine, other));
            let (points, games) = met.fold((0.0, 0), |sums, each| (sums.0 + each.0, sums.1 + each.1));
            Rank { engine, elo, games, score: if games == 0 { 0.5 } else { points / f64::from(games) } }
        };
        let mut ranks: Vec<_> = ratings(count, &self.matches.iter().map(encounter).collect::<Vec<_>>())
            .into_iter()
            .enumerate()
            .map(rank)
            .collect();
        ranks.sort_by(|a, b| (b.games > 0).cmp(&(a.games > 0)).then(b.elo.value.total_cmp(&a.elo.value)));
        ranks
    }

    pub fn findings(&self) -> Findings {
        let ranks = self.ranks();
        let mut standings = vec![["engine", "Elo (95%)", "games", "score"].map(str::to_owned).to_vec()];
        let mut crossed = vec![
            [String::new()].into_iter().chain((1..=ranks.len()).map(|place| place.to_string())).collect(),
        ];
        for (place, Rank { engine, elo, games, score }) in (1..).zip(&ranks) {
            let [elo, score] = [elo.to_string(), figures::percent(Some(*score))]
                .map(|text| if *games > 0 { text } else { figures::NONE.to_owned() });
            standings.push(vec![format!("{place} {}", self.name(*engine)), elo, games.to_string(), score]);
            let cell = |other: &Rank| {
                self.points(*engine, other.engine)
                    .map_or(figures::NONE.to_owned(), |(points, games)| format!("{points}/{games}"))
            };
            crossed.push([place.to_string()].into_iter().chain(ranks.iter().map(cell)).collect());
        }
        let table = |title: &str, rows| Table { title: title.to_owned(), rows };
        Findings {
            method: "The ratings are those that make the results likeliest, and their mean is 0.".to_owned(),
            tables: vec![
                table("Standings", standings),
                table("Points of each row against each column", crossed),
            ],
            chart: Chart { title: "", axes: [""; 2], curves: Vec::new(), is_split: false },
        }
    }
}
