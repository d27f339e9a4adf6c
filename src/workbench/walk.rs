//! Walking along one of the engine's lines on the board, while the search goes on undisturbed.

use super::{Done, Refusal, Workbench};
use crate::any::Move;
use crate::game::Game;
use crate::record::eval_command;
use crate::search::Line;

pub struct Walk {
    pub name: String,
    /// Which of the analysis's lines it was, if any.
    pub index: Option<usize>,
    /// How many moves before the current position it starts.
    pub back: usize,
    /// A copy, so that the line does not change underfoot.
    pub line: Line<Move>,
    /// How many of its moves are on the board; at least one.
    pub played: usize,
}

impl Walk {
    pub(super) fn named(name: impl Into<String>, line: Line<Move>, played: usize) -> Self {
        Walk { name: name.into(), index: None, back: 0, played: played.clamp(1, line.moves.len()), line }
    }
}

impl Workbench {
    pub fn walk(&self) -> Option<&Walk> {
        self.mode.walk()
    }

    /// Shows the first `played` moves of a line.
    pub fn walk_line(&mut self, index: usize, played: usize) -> Done {
        let line = match self.mode.set_walk(None).filter(|walk| walk.index == Some(index)) {
            Some(walk) => walk.line,
            None => self
                .analysis
                .lines()
                .get(index)
                .cloned()
                .ok_or_else(|| Refusal::because("the engine has no line here"))?,
        };
        self.autoplay = None;
        self.mode.set_walk(Some(Walk {
            index: Some(index),
            ..Walk::named(format!("Line {}", index + 1), line, played)
        }));
        Ok(())
    }

    pub fn walk_on(&mut self, by: isize) {
        if let Some(walk) = self.mode.set_walk(None) {
            let played = walk.played.saturating_add_signed(by).clamp(1, walk.line.moves.len());
            self.mode.set_walk(Some(Walk { played, ..walk }));
        }
    }

    pub fn walk_other_line(&mut self, by: isize) -> Done {
        let Some(index) = self.walk().and_then(|walk| walk.index) else { return Ok(()) };
        self.end_walk();
        let index = index as isize + by;
        self.walk_line(index.rem_euclid(self.analysis.lines().len().max(1) as isize) as usize, 1)
    }

    pub fn end_walk(&mut self) {
        self.mode.set_walk(None);
    }

    /// Adds the whole line to the game, and goes to the place that the walk had reached.
    pub fn adopt_walk(&mut self) -> Done {
        let Some(Walk { line, played, back, .. }) = self.mode.set_walk(None) else { return Ok(()) };
        let fork = self.history.moves().len() - back;
        let side = self.history.until(fork).position().side_to_move();
        self.edit("the line", |record, node| {
            let fork_node = record.path(node)[fork];
            let end = line.moves.iter().try_fold(fork_node, |node, &mv| record.play(node, mv))?;
            let path = record.path(end);
            if let Some(score) = line.plain_score()
                && record.annotation(path[fork + 1]).eval().is_none()
            {
                record.annotate(path[fork + 1]).remark(&eval_command(score, side, line.depth));
            }
            Ok(path[fork + played])
        })?;
        self.say("the line is now part of the game");
        Ok(())
    }
}
