//! Scores as the screen shows them: all for one side, whoever is to move.

use super::View;
use crate::any::Move;
use crate::game::{Game, Score, Side};
use crate::search::Line;

impl View<'_> {
    /// The side that scores are shown for.
    pub fn viewpoint(&self) -> Side {
        self.bench.settings().viewpoint(self.position())
    }

    pub fn viewpoint_name(&self) -> &'static str {
        self.game().side(self.viewpoint())
    }

    /// Whether the scores of the side to move change their sign on the screen.
    pub fn turns_scores(&self) -> bool {
        self.viewpoint() != self.position().side_to_move()
    }

    /// Of a score that is for `side`.
    pub fn score_text(&self, score: Score, side: Side) -> String {
        self.game().score_text(score.flipped_if(side != self.viewpoint()))
    }

    /// Of a book's move. Beside a move, a bare "won" would be taken for the mover's.
    pub fn book_text(&self, score: Score) -> String {
        let mover = self.position().side_to_move();
        match score.proof().filter(|_| self.game().decisive) {
            Some(proof) => format!("{:.1} won", self.game().side(if proof.winning { mover } else { !mover })),
            None => self.score_text(score, mover),
        }
    }

    /// A line of the position on the board, with its figures as they are shown.
    pub fn shown(&self, line: &Line<Move>) -> Line<Move> {
        if self.turns_scores() { line.clone().turned() } else { line.clone() }
    }
}
