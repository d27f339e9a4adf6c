//! A proof as a book: one move of the winner's in each position and all of the loser's, for its first plies.

use super::Book;
use crate::any::{Move, Position};
use crate::game::{Game, Outcome, Score, Side};
use crate::search::Link;

/// What stands in the place of an engine's spec.
const SOLVER: &str = "solve";

impl Book {
    pub fn of_proof(root: Position, winner: Side, links: &[Link<Move>]) -> Book {
        let mut book = Book::new(root, SOLVER.to_owned());
        links.iter().for_each(|&(parent, mv)| _ = book.add(parent, mv));
        for node in &mut book.nodes {
            node.value = Score::of_table(Outcome::Win(winner), node.position.side_to_move(), 1);
        }
        book
    }

    /// The side that it claims to win, if it is a proof.
    pub fn winner(&self) -> Option<Side> {
        let (side, proof) = (self.root().side_to_move(), self.nodes[0].value.proof()?);
        (self.engine == SOLVER).then_some(if proof.winning { side } else { !side })
    }
}
