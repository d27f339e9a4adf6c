//! What was played from a position in a collection of games, by whatever order of moves it was reached.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::any::{Move, Position};
use crate::book::BookMove;
use crate::game::{Game, Outcome, Score, Side};
use crate::record::Record;

/// The keys of every game's main line, end to end. Reading through them all takes a millisecond for each million,
/// so they are not sorted.
pub struct Index {
    merges_symmetries: bool,
    /// The lowest bit of each is given over to the side to move.
    keys: Vec<u64>,
    games: Vec<Indexed>,
}

struct Indexed {
    /// Where its keys end.
    end: usize,
    outcome: Option<Outcome>,
}

/// How some games ended, for the side to move. One with no result counts among `games` alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// A game that has had a position, and after how many plies it first did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub game: usize,
    pub ply: usize,
}

#[derive(Default)]
pub struct Survey {
    /// The most played first. Of moves that mirror each other, the first stands for all.
    pub moves: Vec<(Move, Tally)>,
    pub sightings: Vec<Sighting>,
}

impl Survey {
    /// Its moves with the book's scores, and then the book's other moves.
    pub fn beside(&self, book: &[BookMove]) -> Vec<(Move, Tally, Option<Score>)> {
        let score = |mv| book.iter().find(|found| found.mv == mv).map(|found| found.score);
        let unplayed = book.iter().filter(|found| self.moves.iter().all(|&(mv, _)| mv != found.mv));
        let all = self.moves.iter().copied().chain(unplayed.map(|found| (found.mv, Tally::default())));
        all.map(|(mv, tally)| (mv, tally, score(mv))).collect()
    }
}

impl Tally {
    fn add(&mut self, outcome: Option<Outcome>, mover: Side) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win(side)) if side == mover => self.wins += 1,
            Some(Outcome::Win(_)) => self.losses += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}

impl Index {
    pub fn new(merges_symmetries: bool) -> Index {
        Index { merges_symmetries, keys: Vec::new(), games: Vec::new() }
    }

    fn key(&self, position: &Position) -> u64 {
        (if self.merges_symmetries { position.canonical_key() } else { position.key() }) & !1
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// The games are numbered as they are added, from 0.
    pub fn add(&mut self, record: &Record<Position>) {
        let mut position = record.start().clone();
        for node in record.main_line() {
            record.move_to(node).into_iter().for_each(|mv| position.apply(mv));
            self.keys.push(self.key(&position) | position.side_to_move().index() as u64);
        }
        self.games.push(Indexed { end: self.keys.len(), outcome: record.outcome() });
    }

    /// A game that comes back to the position counts once for each different move that it makes there.
    pub fn survey(&self, position: &Position) -> Survey {
        let (key, mut sightings) = (self.key(position), Vec::new());
        let (mut tallies, mut start, mut made) = (HashMap::<u64, Tally>::default(), 0, Vec::new());
        for (game, &Indexed { end, outcome }) in self.games.iter().enumerate() {
            let keys = &self.keys[std::mem::replace(&mut start, end)..end];
            let Some(first) = keys.iter().position(|other| other & !1 == key) else { continue };
            sightings.push(Sighting { game, ply: first });
            made.clear();
            for pair in keys[first..].windows(2).filter(|pair| pair[0] & !1 == key) {
                if !made.contains(&(pair[1] & !1)) {
                    let tally = tallies.entry(*made.push_mut(pair[1] & !1)).or_default();
                    tally.add(outcome, Side::BOTH[(pair[0] & 1) as usize]);
                }
            }
        }
        let played = |mv| Some((mv, tallies.remove(&self.key(&position.play(mv)))?));
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(played).collect();
        moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        Survey { moves, sightings }
    }
}
