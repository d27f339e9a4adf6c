//! What a line of play does to the material.

use crate::any::{Move, Position};
use crate::game::{Captures, Game, Outcome, Side};

/// A line, as the side that starts it sees it.
pub struct Course {
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub moves: Vec<Move>,
}

/// Whether a move takes something off the board, which a promotion does not.
pub fn takes(position: &Position, mv: Move) -> bool {
    let victim = !position.side_to_move();
    position.is_capture(mv) && position.play(mv).material(victim) < position.material(victim)
}

impl Course {
    /// A line that breaks off in mid-exchange is cut back to before that.
    pub fn new(start: &Position, moves: &[Move]) -> Course {
        let mut course = Course { positions: vec![start.clone()], moves: moves.to_vec() };
        moves
            .iter()
            .for_each(|&mv| course.positions.push(course.positions[course.positions.len() - 1].play(mv)));
        while let [_, .., last] = course.moves[..]
            && let before = &course.positions[course.moves.len() - 1]
            && takes(before, last)
            && before.exchange(last) <= 0
        {
            course.moves.pop();
            course.positions.pop();
        }
        course
    }

    pub fn side(&self) -> Side {
        self.positions[0].side_to_move()
    }

    pub fn takes_at(&self, ply: usize) -> bool {
        self.moves.get(ply).is_some_and(|&mv| takes(&self.positions[ply], mv))
    }

    /// The points of material gained after so many plies.
    pub fn gain_at(&self, ply: usize) -> i32 {
        let lead = |position: &Position| position.material(self.side()) - position.material(!self.side());
        lead(&self.positions[ply]) - lead(&self.positions[0])
    }

    pub fn gain(&self) -> i32 {
        self.gain_at(self.moves.len())
    }

    /// The numbers of plies after which no exchange is under way.
    pub fn lulls(&self) -> impl DoubleEndedIterator<Item = usize> {
        (1..=self.moves.len()).filter(|&ply| !self.takes_at(ply))
    }

    /// The first lull from which on it is ahead for good, or behind for good.
    pub fn decided_at(&self) -> Option<usize> {
        let sign = Some(self.gain().signum()).filter(|&sign| sign != 0)?;
        self.lulls().rev().take_while(|&ply| self.gain_at(ply).signum() == sign).last()
    }

    /// The plies up to the last move with which its side wins the game or makes a lasting gain; 0 if it does neither.
    pub fn plies_to_gain(&self) -> usize {
        let is_own = |&ply: &usize| self.positions[ply].side_to_move() == self.side();
        let end = &self.positions[self.moves.len()];
        // Where a turn is a pair, a puzzle's line is a win by threats.
        let last = match end.game().pairs || end.outcome() == Some(Outcome::Win(self.side())) {
            true => (0..self.moves.len()).rfind(is_own),
            false => (0..self.decided_at().filter(|_| self.gain() > 0).unwrap_or(0))
                .filter(is_own)
                .rfind(|&ply| self.gain_at(ply + 1) > self.gain_at(ply)),
        };
        last.map_or(0, |ply| ply + 1)
    }

    /// How many turns its side begins in so many plies.
    pub fn turns_in(&self, plies: usize) -> usize {
        let begins = |position: &&Position| position.side_to_move() == self.side() && !position.is_mid_turn();
        self.positions[..plies].iter().filter(begins).count().max(1)
    }
}
