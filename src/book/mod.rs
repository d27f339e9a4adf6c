//! An opening book: positions with the values that minimax gives them. `lab/book/` grows one.
//!
//! Positions are found by their canonical key, so transpositions and symmetries are one, and no move needs mirroring.

mod file;
mod proof;

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

pub use file::{BookError, MOST_POSITIONS};

use crate::any::{AnyGame, Move, Position};
use crate::game::{Game, History, Score};

/// Moves this close to the best are all played, for variety.
const PLAYABLE_POINTS: i32 = 2;

pub struct Book {
    /// The spec of the search that each position has had.
    pub engine: String,
    /// The root first, and each after the one that it was reached from.
    nodes: Vec<Node>,
    places: HashMap<u64, usize>,
}

#[derive(Clone)]
pub struct Node {
    pub position: Position,
    /// The node and the move that it was first reached by.
    origin: Option<(usize, Move)>,
    /// The best of the moves that leave the book, if any does.
    pub exit: Option<Exit>,
    /// For the side to move.
    pub value: Score,
}

#[derive(Clone, Copy)]
pub struct Exit {
    pub mv: Move,
    /// By a search, for the side that makes it.
    pub score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    pub mv: Move,
    /// For the side that makes it.
    pub score: Score,
    /// If not, it is the position's exit.
    pub stays_in: bool,
}

/// A book that is built into the program. It is read when it is first wanted.
pub struct Shipped {
    bytes: &'static [u8],
    book: OnceLock<Arc<Book>>,
}

impl Shipped {
    pub fn new(bytes: &'static [u8]) -> Shipped {
        Shipped { bytes, book: OnceLock::new() }
    }
}

impl Book {
    /// A book of one position, which has yet to be searched.
    pub fn new(root: Position, engine: String) -> Book {
        let mut book = Book { engine, nodes: Vec::new(), places: HashMap::default() };
        book.insert(root, None);
        book
    }

    pub fn shipped(game: AnyGame) -> Option<Arc<Book>> {
        let Shipped { bytes, book } = game.profile().extras().next()?;
        let read = || Arc::new(Book::from_bytes(bytes, &[game]).expect("the built-in book is sound"));
        Some(Arc::clone(book.get_or_init(read)))
    }

    pub fn root(&self) -> &Position {
        &self.nodes[0].position
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes
    }

    /// A position's place among the nodes.
    pub fn place_of(&self, position: &Position) -> Option<usize> {
        self.places.get(&position.canonical_key()).copied()
    }

    /// Adds the position after a node's move, unless it is there. Returns its place.
    pub fn add(&mut self, parent: usize, mv: Move) -> usize {
        self.insert(self.nodes[parent].position.play(mv), Some((parent, mv)))
    }

    fn insert(&mut self, position: Position, origin: Option<(usize, Move)>) -> usize {
        *self.places.entry(position.canonical_key()).or_insert_with(|| {
            self.nodes.push(Node { position, origin, exit: None, value: Score::ZERO });
            self.nodes.len() - 1
        })
    }

    /// Takes in the positions of another book with the same root. Its values are out of date until it is next grown.
    pub fn absorb(&mut self, other: &Book) {
        let mut places = Vec::with_capacity(other.nodes.len());
        for node in &other.nodes {
            let reached = node.origin.and_then(|(parent, _)| {
                let parent: usize = places[parent];
                Some((parent, self.nodes[parent].position.move_to(node.position.canonical_key())?))
            });
            places.push(reached.map_or(0, |(parent, mv)| self.add(parent, mv)));
        }
        for (node, place) in other.nodes.iter().zip(places) {
            let position = &self.nodes[place].position;
            let theirs = node.exit.and_then(|exit| {
                Some(Exit { mv: position.move_to(node.position.play(exit.mv).canonical_key())?, ..exit })
            });
            let leaves = |exit: &Exit| self.place_of(&position.play(exit.mv)).is_none();
            self.nodes[place].exit = self.nodes[place].exit.filter(leaves).or(theirs.filter(leaves));
        }
    }

    /// Whether a position is of this book's game, under its rules.
    pub fn suits(&self, position: &Position) -> bool {
        position.game() == self.root().game() && position.rules().tags() == self.root().rules().tags()
    }

    /// The moves that it has a value for, best first. Moves that mirror each other are all among them.
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some(node) =
            self.place_of(position).filter(|_| self.suits(position)).map(|place| &self.nodes[place])
        else {
            return Vec::new();
        };
        let exit = node.exit.map(|exit| (node.position.play(exit.mv).canonical_key(), exit.score));
        let valued = |mv| {
            let child = position.play(mv);
            let Some(place) = self.place_of(&child) else {
                let (_, score) = exit.filter(|&(key, _)| key == child.canonical_key())?;
                return Some(BookMove { mv, score, stays_in: false });
            };
            let score = self.nodes[place].value.flipped_if(child.side_to_move() != position.side_to_move());
            Some(BookMove { mv, score, stays_in: true })
        };
        let mut moves: Vec<_> = position.legal_moves().into_iter().filter_map(valued).collect();
        moves.sort_by_key(|found| Reverse((found.score, found.stays_in)));
        moves
    }

    /// The same, with one of each set of moves that mirror each other.
    pub fn distinct_moves(&self, position: &Position) -> Vec<BookMove> {
        let mut moves = self.moves(position);
        moves.retain(|found| position.move_to(position.play(found.mv).canonical_key()) == Some(found.mv));
        moves
    }

    /// The moves that lead to no position that a game has had, mirrored or not.
    fn onward_moves(&self, game: &History<Position>) -> Vec<BookMove> {
        let mut moves = self.moves(game.position());
        if !moves.is_empty() {
            let seen: Vec<_> = game.positions().iter().map(|position| position.canonical_key()).collect();
            moves.retain(|found| !seen.contains(&game.position().play(found.mv).canonical_key()));
        }
        moves
    }

    /// A game as it goes on with best play, to the first move out of the book.
    pub fn main_line(&self, mut game: History<Position>) -> History<Position> {
        while let Some(best) = self.onward_moves(&game).first().filter(|_| game.ending().is_none()) {
            game.play(best.mv);
        }
        game
    }

    /// A move to play, chosen among the best by a random number. There is none near the edge of the book, where
    /// a value rests on one short search and an engine does better to think for itself.
    pub fn choose(&self, game: &History<Position>, random: u64) -> Option<Move> {
        let mut moves = self.onward_moves(game);
        let least = moves.first()?.score.plus(-PLAYABLE_POINTS);
        let is_deep = |mv| self.moves(&game.position().play(mv)).iter().any(|reply| reply.stays_in);
        moves.retain(|found| found.score >= least && is_deep(found.mv));
        Some(moves[random.checked_rem(moves.len() as u64)? as usize].mv)
    }
}
