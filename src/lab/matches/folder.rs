//! A match's folder. The journal is the truth; the PGN and the CSV are made from it.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::terms::{MOST_GAMES, pair_of};
use super::{Played, Seat, Standing, Terms, Totals};
use crate::any::AnyGame;
use crate::game::Side;
use crate::lab::LabError;
use crate::lab::journal::{Header, Journal, difference};
use crate::record::Viewpoint;
use crate::text::{csv_row, write_file};

const JOURNAL: &str = "match.jsonl";
pub const PGN: &str = "games.pgn";
const CSV: &str = "games.csv";
pub const LOG: &str = "engines.log";

const COLUMNS: [&str; 18] = [
    "game",
    "opening",
    "first",
    "second",
    "result",
    "a_points",
    "plies",
    "ending",
    "fault",
    "a_side",
    "a_moves",
    "a_nodes",
    "a_seconds",
    "a_depth",
    "b_moves",
    "b_nodes",
    "b_seconds",
    "b_depth",
];

/// The first line of the journal.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Heading {
    #[serde(flatten)]
    terms: Terms,
    /// Of the builds of A and B that played the latest games. Version 1 has none.
    signatures: Option<Signatures>,
}

pub type Signatures = [String; 2];

impl Header for Heading {
    const FORMAT: u32 = 2;

    fn conflict(&self, stored: &Heading) -> Option<String> {
        difference(&stored.terms.grown_to(&self.terms), &self.terms)
    }
}

/// A match as far as it has come.
#[derive(Clone, Debug)]
pub struct Results {
    pub terms: Terms,
    /// In the order of their numbers.
    pub games: Vec<Arc<Played>>,
    pub standing: Standing,
    pub signatures: Option<Signatures>,
    /// Says so if the games are of more than one build.
    pub warning: Option<String>,
    planned: usize,
}

impl Results {
    /// Reads a folder, which may be in use.
    pub fn read(folder: &Path) -> Result<Results, LabError> {
        let path = folder.join(JOURNAL);
        if !path.is_file() {
            return Err(LabError::Unfit(format!(
                "{} is no match folder: it has no {JOURNAL}",
                folder.display()
            )));
        }
        let (heading, games) = Journal::read(&path)?;
        Results::checked(heading, games, &path)
    }

    fn checked(
        Heading { terms, signatures }: Heading,
        games: Vec<Played>,
        path: &Path,
    ) -> Result<Results, LabError> {
        let damaged = |cause| LabError::Damaged { path: path.to_owned(), cause };
        let conditions = terms.conditions;
        if conditions.games > MOST_GAMES {
            return Err(damaged(format!("a match has at most {MOST_GAMES} games")));
        }
        // A shard sees only some of the pairs, so the test waits for the merge.
        let standing = Standing::new(conditions.sprt.filter(|_| conditions.shard.is_none()));
        let numbers = terms.numbers();
        let mut results =
            Results { terms, games: Vec::new(), standing, signatures, warning: None, planned: numbers.len() };
        for game in games {
            if numbers.binary_search(&game.number).is_err() || results.game(game.number).is_some() {
                return Err(damaged(format!("game {} is not of this match, or is there twice", game.number)));
            }
            results.add(Arc::new(game));
        }
        Ok(results)
    }

    fn add(&mut self, game: Arc<Played>) {
        self.standing.add(&game);
        self.games.insert(self.games.partition_point(|other| other.number < game.number), game);
    }

    pub fn game(&self, number: u32) -> Option<&Arc<Played>> {
        self.games.binary_search_by_key(&number, |game| game.number).ok().map(|index| &self.games[index])
    }

    /// How many games it has when it is whole, unless a test ends it sooner.
    pub fn planned(&self) -> usize {
        self.planned
    }

    /// How many games are the same as an earlier one with the same colours, forfeits aside.
    pub fn repeats(&self) -> usize {
        let mut seen = HashSet::new();
        self.games
            .iter()
            .filter(|game| !game.fault && !seen.insert((game.first_side().index(), game.course())))
            .count()
    }

    pub fn is_complete(&self) -> bool {
        self.standing.verdict().is_some() || self.games.len() == self.planned()
    }
}

pub struct Folder {
    game: AnyGame,
    path: PathBuf,
    journal: Journal,
    pub results: Results,
}

impl Folder {
    /// Makes the folder, or takes up the match in it, which may grow.
    pub fn open(
        game: AnyGame,
        path: &Path,
        terms: &Terms,
        signatures: Option<Signatures>,
    ) -> Result<Self, LabError> {
        const REMEDY: &str = "choose another folder, or repeat the command that made this one";
        fs::create_dir_all(path).map_err(LabError::at(path))?;
        let journal_path = path.join(JOURNAL);
        if let Some(name) =
            [PGN, CSV].into_iter().find(|name| path.join(name).exists() && !journal_path.exists())
        {
            let difference = format!("it has a {name} but no {JOURNAL}");
            return Err(LabError::Different {
                path: path.to_owned(),
                difference,
                remedy: "choose another folder",
            });
        }
        let heading = Heading { terms: terms.clone(), signatures };
        let (mut journal, stored, games) = Journal::open(&journal_path, &heading, REMEDY)?;
        let mut results = Results::checked(heading.clone(), games, &journal_path)?;
        // A whole match is left as it is, whichever build looks at it.
        if let Some(stored) =
            stored.filter(|stored| *stored != heading && (stored.terms != *terms || !results.is_complete()))
        {
            journal.amend(&heading)?;
            let change = change_of_build(&stored.signatures, &heading.signatures)
                .filter(|_| !results.games.is_empty());
            results.warning =
                change.map(|change| format!("{}: {change}, so its games are of two builds", path.display()));
        }
        let folder = Folder { game, path: path.to_owned(), journal, results };
        folder.rewrite()?;
        Ok(folder)
    }

    pub fn add(&mut self, games: Vec<Arc<Played>>) -> Result<(), LabError> {
        let texts = self.texts(&games)?;
        self.journal.append(games.iter().map(|game| &**game))?;
        games.into_iter().for_each(|game| self.results.add(game));
        for (name, text) in [PGN, CSV].into_iter().zip(texts) {
            let path = self.path.join(name);
            let file = File::options().append(true).open(&path);
            file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(LabError::at(&path))?;
        }
        Ok(())
    }

    /// Writes the PGN and the CSV afresh, with the games in order.
    pub fn rewrite(&self) -> Result<(), LabError> {
        let [pgn, csv] = self.texts(&self.results.games)?;
        for (name, text) in [(PGN, pgn), (CSV, csv_row(COLUMNS) + &csv)] {
            let path = self.path.join(name);
            write_file(&path, &text).map_err(LabError::at(&path))?;
        }
        Ok(())
    }

    fn texts(&self, games: &[Arc<Played>]) -> Result<[String; 2], LabError> {
        let (terms, mut pgn) = (&self.results.terms, String::new());
        for game in games {
            let damaged = |cause| LabError::Damaged { path: self.path.join(JOURNAL), cause };
            pgn += &game.record(self.game, terms).map_err(damaged)?.to_pgn();
        }
        Ok([pgn, games.iter().map(|game| csv_line(game, terms, self.game.sides)).collect()])
    }
}

pub fn change_of_build(before: &Option<Signatures>, now: &Option<Signatures>) -> Option<String> {
    let (before, now) = before.as_ref().zip(now.as_ref())?;
    let seat = Seat::BOTH.into_iter().find(|seat| before[seat.index()] != now[seat.index()])?;
    Some(format!(
        "the signature of engine {seat:?} has changed from {} to {}",
        before[seat.index()],
        now[seat.index()]
    ))
}

fn csv_line(game: &Played, terms: &Terms, sides: [&str; 2]) -> String {
    let seats = Side::BOTH.map(|side| Seat::of(side, game.number));
    let mut cells = vec![game.number.to_string(), (pair_of(game.number) + 1).to_string()];
    cells.extend(seats.map(|seat| terms.names[seat.index()].clone()));
    cells.extend([
        Viewpoint(Side::First).result_text(Some(game.outcome())).to_owned(),
        (game.half_points() as f64 / 2.0).to_string(),
        game.moves.len().to_string(),
        game.ending.clone(),
        game.fault.to_string(),
        sides[seats[0].index()].to_lowercase(),
    ]);
    for totals in Seat::BOTH.map(|seat| Totals::of(game.efforts(), seat)) {
        cells.extend([totals.moves, totals.nodes].map(|count| count.to_string()));
        cells.extend([format!("{:.3}", totals.seconds), format!("{:.2}", totals.mean_depth())]);
    }
    csv_row(cells)
}
