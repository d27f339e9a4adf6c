//! Explaining what a width leaves out.

use super::Engine;
use crate::any::{Move, Position};
use crate::game::Game;

impl Engine {
    /// A sentence on the first move of a line from the root that is not on its turn's shortlist, if one is not.
    pub fn outside_width(&self, root: &Position, mut line: &[Move]) -> Option<String> {
        let mut position = root.clone();
        for turns in (0..line.len()).take_while(|_| self.game.pairs) {
            let (filter, turn) = (self.options.candidate_filter(turns), position.turn_in(line));
            let list = position.outcome().is_none().then(|| self.evaluator.shortlist(&position, filter))?;
            if let Some(&mv) = turn.iter().find(|mv| !list.contains(mv)) {
                let rank =
                    1 + self.evaluator.promise(&position).iter().position(|&(other, _)| other == mv)?;
                let text = position.move_text(mv);
                return Some(match filter.width.filter(|&width| list.len() >= width) {
                    Some(width) => format!(
                        "{text} is number {rank} in the ranking, outside the width of {width}, so no turn with it was searched. width=all searches every move."
                    ),
                    None => format!("The turn there is forced, and {text} is no part of it."),
                });
            }
            position = turn.iter().fold(position, |position, &mv| position.play(mv));
            line = &line[turn.len()..];
        }
        None
    }
}
