//! What the fuzzy move model makes of the position being analysed.

use crate::any::{Move, Position};
use crate::fuzzy::Explanation;
use crate::game::Game;
use crate::search::{Algorithm, possibility};
use crate::workbench::analysis::Analysis;

impl Analysis {
    /// Only flat Monte-Carlo gives the model its playouts. A tree takes the ratings as they are before any.
    fn possibilities(&self, position: &Position) -> Vec<(Move, Option<f64>)> {
        let is_flat = self.plan().options.algorithm == Algorithm::Flat;
        let lines = if is_flat { self.statistics().lines() } else { &[] };
        let of_line = possibility(lines);
        let of_move = |mv| (mv, lines.iter().find(|line| line.moves[0] == mv).and_then(&of_line));
        position.legal_moves().into_iter().map(of_move).collect()
    }

    /// Each legal move with its rating; none in a game that has no such model.
    pub fn ratings(&self, position: &Position) -> Vec<(Move, f64)> {
        let moves = position.game().move_model.map(|_| self.possibilities(position)).unwrap_or_default();
        let rate = |(mv, possibility)| (mv, self.engine().evaluator().rating(position, mv, possibility));
        moves.into_iter().map(rate).collect()
    }

    pub fn explain_rating(&self, position: &Position, mv: Move) -> Option<Explanation> {
        let (_, possibility) = self.possibilities(position).into_iter().find(|&(legal, _)| legal == mv)?;
        self.engine().evaluator().explain_rating(position, mv, possibility)
    }
}
