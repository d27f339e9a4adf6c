//! Walking along one of the engine's lines on the board, while the search goes on undisturbed.

use super::{Done, Refusal, Studied, Workbench};
use crate::game::Game;
use crate::record::eval_command;
use crate::search::Line;

pub struct Walk<G: Game> {
    /// Which of the lines it was.
    pub index: usize,
    /// A copy, so that the line does not change underfoot.
    pub line: Line<G::Move>,
    /// How many of its moves are on the board; at least one.
    pub played: usize,
}

impl<G: Studied> Workbench<G> {
    pub fn walk(&self) -> Option<&Walk<G>> {
        self.walk.as_ref()
    }

    /// Shows the first `played` moves of a line.
    pub fn walk_line(&mut self, index: usize, played: usize) -> Done {
        let line = match self.walk.take().filter(|walk| walk.index == index) {
            Some(walk) => walk.line,
            None => self
                .analysis
                .lines()
                .get(index)
                .cloned()
                .ok_or_else(|| Refusal::because("the engine has no line here"))?,
        };
        self.autoplay = None;
        self.walk = Some(Walk { index, played: played.clamp(1, line.moves.len()), line });
        Ok(())
    }

    pub fn walk_on(&mut self, by: isize) {
        if let Some(walk) = &mut self.walk {
            walk.played = walk.played.saturating_add_signed(by).clamp(1, walk.line.moves.len());
        }
    }

    pub fn walk_other_line(&mut self, by: isize) -> Done {
        let index = self.walk.take().map_or(0, |walk| walk.index as isize + by);
        self.walk_line(index.rem_euclid(self.analysis.lines().len().max(1) as isize) as usize, 1)
    }

    pub fn end_walk(&mut self) {
        self.walk = None;
    }

    /// Adds the whole line to the game, and goes to the place that the walk had reached.
    pub fn adopt_walk(&mut self) -> Done {
        let Some(Walk { line, played, .. }) = self.walk.take() else { return Ok(()) };
        let (fork, side) = (self.history.moves().len(), self.history.position().side_to_move());
        self.play_line(&line.moves)?;
        let path = self.document.line();
        self.document.set_eval_if_missing(path[fork + 1], &eval_command(line.score, side, line.depth));
        self.go_to(path[fork + played]);
        self.say("the line is now part of the game");
        Ok(())
    }
}
