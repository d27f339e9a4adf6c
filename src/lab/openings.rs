//! Where the games of a match start: after balanced random moves, or at the positions of a book.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::LabError;
use crate::any::{Catalogue, GameSettings, Judge, Position, Rules};
use crate::engine::{Engine, Fault};
use crate::game::Game;
use crate::game::{History, digest_after};
use crate::record::ROOT;
use crate::search::{Limits, Options, Request, Table};
use crate::settings::{self, OpeningJudge};
use crate::sync::lock;

/// How many random lines are tried for one opening before the best of them has to do.
const MOST_TRIES: usize = 100;
const JUDGE_HASH_MIB: usize = 1;
/// In a game whose moves are ranked.
const JUDGE_WIDTH: usize = 10;
/// Keeps a game with huge trees from stalling the judge.
const JUDGE_NODES: u64 = 1_000_000;
const JUDGE_SIMULATIONS: u64 = 2_000;

/// A seeded series of openings. The first ones do not depend on how many are taken. Its clones share what is drawn.
#[derive(Clone)]
pub struct Openings {
    /// What the series is, for telling two matches apart.
    pub description: String,
    series: Arc<Mutex<Series>>,
}

struct Series {
    source: Source,
    taken: Vec<History<Position>>,
    chance: Xoshiro256PlusPlus,
}

enum Source {
    Random {
        start: History<Position>,
        rules: settings::Openings,
        evaluator: Judge,
        seen: HashSet<u64>,
        table: Table,
    },
    /// With its games in a seeded order.
    Book { book: Catalogue, order: Vec<usize>, rules: Rules, has_other_starts: bool },
}

fn text_of(history: &History<Position>) -> String {
    let start = history.start();
    [vec![start.position_text()], start.line_text(history.moves())].concat().join(" ")
}

/// A book's game under the settings' rules, whatever its own are.
fn line_of(book: &Catalogue, index: usize) -> Result<History<Position>, String> {
    let (number, record) = (index + 1, book.entry(index).ok_or("it cannot be read again")?.record);
    let start = book.rules().parse_position(&record.start().position_text());
    let mut history = History::new(start.map_err(|cause| format!("item {number}: {cause}"))?);
    history.extend(record.history(record.line_end(ROOT)).moves().iter().copied());
    if history.ending().is_some() {
        Err(format!("item {number} is a finished game, and so no opening"))
    } else {
        Ok(history)
    }
}

impl Openings {
    pub fn random(start: History<Position>, settings: &GameSettings) -> Result<Self, LabError> {
        if let Some(ending) = start.ending() {
            return Err(LabError::Unfit(format!(
                "the game is over before it starts. {}",
                start.start().game().ending_text(ending)
            )));
        }
        let rules = settings.openings;
        let description = format!("{} random plies after {}", rules.plies, text_of(&start));
        let evaluator = settings.local.judge.clone();
        let source =
            Source::Random { start, rules, evaluator, seen: HashSet::new(), table: Table::default() };
        Ok(Openings::of(description, source, settings.seed))
    }

    fn of(description: String, source: Source, seed: u64) -> Openings {
        let series = Series { source, taken: Vec::new(), chance: Xoshiro256PlusPlus::seed_from_u64(seed) };
        Openings { description, series: Arc::new(Mutex::new(series)) }
    }

    /// The end of each game or position of a file, under the settings' rules, in a seeded order.
    pub fn book(name: &str, book: Catalogue, settings: &GameSettings) -> Result<Self, LabError> {
        let unfit = |cause: String| LabError::Unfit(format!("{name}: {cause}"));
        if let Some(fault) = book.first_fault() {
            return Err(unfit(fault.to_string()));
        }
        let (mut digest, mut has_other_starts, mut rules) = (0, false, book.rules().clone());
        for index in 0..book.len() {
            let line = line_of(&book, index).map_err(unfit)?;
            digest =
                digest_after(digest, &format!("{}{}", if index == 0 { "" } else { "\n" }, text_of(&line)));
            has_other_starts |= !line.start().is_usual_start();
            if index == 0 {
                rules = line.start().rules();
            }
        }
        let description = format!("a book of {}, with digest {digest:016x}", book.len());
        let (mut chance, mut order) =
            (Xoshiro256PlusPlus::seed_from_u64(settings.seed), Vec::from_iter(0..book.len()));
        order.shuffle(&mut chance);
        Ok(Openings::of(description, Source::Book { book, order, rules, has_other_starts }, settings.seed))
    }

    /// The rules of every opening.
    pub fn rules(&self) -> Rules {
        match &lock(&self.series).source {
            Source::Random { start, .. } => start.start().rules(),
            Source::Book { rules, .. } => rules.clone(),
        }
    }

    /// Fails if an engine's protocol cannot be given these openings.
    pub fn check(&self, engines: &[Engine]) -> Result<(), Fault> {
        let begin_as_usual = match &lock(&self.series).source {
            Source::Random { start, .. } => start.start().is_usual_start(),
            Source::Book { has_other_starts, .. } => !has_other_starts,
        };
        let fits = begin_as_usual || engines.iter().all(|engine| engine.spec().program.protocol.sets_up());
        fits.then_some(())
            .ok_or(Fault::OutOfReach("these openings do not begin at the usual start".to_owned()))
    }

    /// Opening `index`, from 0, unless `halt` is raised while those before it are drawn. A book starts over
    /// when it runs out.
    pub fn get(&self, index: usize, halt: &AtomicBool) -> Option<History<Position>> {
        lock(&self.series).get(index, halt)
    }
}

impl Series {
    fn get(&mut self, index: usize, halt: &AtomicBool) -> Option<History<Position>> {
        let goes_on = || !halt.load(Ordering::Relaxed);
        if let Source::Book { book, order, .. } = &self.source {
            return line_of(book, order[index % order.len()]).ok().filter(|_| goes_on());
        }
        while self.taken.len() <= index
            && goes_on()
            && let Some(opening) = self.draw()
        {
            self.taken.push(opening);
        }
        goes_on().then(|| self.taken[index].clone())
    }

    /// A random line to a position that is new and balanced, or as near to that as there is.
    fn draw(&mut self) -> Option<History<Position>> {
        let Source::Random { start, rules, evaluator, seen, table } = &mut self.source else { return None };
        let mut options = match rules.judge {
            OpeningJudge::Classic => Options::classic(),
            OpeningJudge::Full => start.start().game().full,
        };
        (options.hash_mib, options.width) = (JUDGE_HASH_MIB, Some(JUDGE_WIDTH));
        let mut limits = Limits::depth(rules.depth);
        limits.nodes = Some(if options.algorithm.samples() { JUDGE_SIMULATIONS } else { JUDGE_NODES });
        let mut best = (u64::MAX, start.clone());
        for _ in 0..if rules.plies == 0 { 0 } else { MOST_TRIES } {
            let mut line = start.clone();
            for ply in 0..=rules.plies {
                // An opening ends with a whole turn.
                if ply == rules.plies && !line.position().is_mid_turn() {
                    break;
                }
                let mv = line.position().opening_moves().choose(&mut self.chance).copied();
                let mut longer = line.clone();
                longer.extend(mv);
                if longer.ending().is_none() {
                    line = longer;
                }
            }
            let flaw = if seen.contains(&line.position().key()) {
                u64::from(u32::MAX)
            } else {
                let report = evaluator.search(&Request::new(&line, options, limits), table, &mut ());
                report.score().points().unsigned_abs().saturating_sub(rules.balance).into()
            };
            if flaw < best.0 {
                best = (flaw, line);
            }
            if flaw == 0 {
                break;
            }
        }
        seen.insert(best.1.position().key());
        Some(best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn random_openings_are_distinct_balanced_and_seeded() {
        let keys = |seed, plies| {
            let mut settings = GameSettings::default();
            (settings.seed, settings.openings.plies) = (seed, plies);
            let openings = Openings::random(History::new(settings.new_game()), &settings).unwrap();
            let judged = |index| {
                let line = openings.get(index, &AtomicBool::new(false)).unwrap();
                let score = settings
                    .local
                    .judge
                    .search(
                        &Request::new(&line, Options::classic(), Limits::depth(5)),
                        &mut Table::default(),
                        &mut (),
                    )
                    .score();
                assert!(line.moves().len() == plies as usize && score.points().abs() <= 10, "{score}");
                line.position().key()
            };
            (0..20).rev().map(judged).collect::<Vec<_>>()
        };
        // So few plies would soon repeat by chance.
        assert_eq!(keys(1, 2).into_iter().collect::<HashSet<_>>().len(), 20);
        assert_eq!(keys(1, 6), keys(1, 6));
        assert_ne!(keys(1, 6), keys(2, 6));
    }
}
