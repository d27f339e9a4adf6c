//! The actions that move through a game or add to it.

use std::time::{Duration, Instant};

use super::{Done, Refusal, Workbench};
use crate::any::Move;
use crate::game::Game;
use crate::record::{NodeId, ROOT};
use crate::text::{counted, quoted};
use crate::workbench::Mode;

impl Workbench {
    pub fn go_to(&mut self, node: NodeId) {
        self.mode.set_walk(None);
        if node != self.document.node() {
            self.document.go_to(node);
            self.follow_document();
        }
    }

    /// Goes `by` moves on or back along the current line, as far as it reaches.
    pub fn step(&mut self, by: isize) {
        let line = self.document.line();
        let ply = self.history.moves().len().saturating_add_signed(by);
        self.go_to(line[ply.min(line.len() - 1)]);
    }

    /// Goes to the start of the next turn or, with `by` below 0, to the last start before here.
    pub fn step_turn(&mut self, by: isize) {
        let (line, here) = (self.document.line(), self.history.moves().len());
        let positions = self.document.record().history(line[line.len() - 1]).positions();
        let starts_turn = |&ply: &usize| !positions[ply].is_mid_turn();
        self.go_to(
            line[match by {
                ..0 => (0..here).rfind(starts_turn).unwrap_or(0),
                0.. => (here + 1..line.len()).find(starts_turn).unwrap_or(line.len() - 1),
            }],
        );
    }

    /// Leaves the pieces that have not moved in this turn where they are.
    pub fn end_turn(&mut self) -> Done {
        let (mut position, mut moves) = (self.history.position().clone(), Vec::new());
        while let Some(mv) = position.idle_move().filter(|_| moves.is_empty() || position.is_mid_turn()) {
            moves.push(mv);
            position.apply(mv);
        }
        if moves.is_empty() && self.history.ending().is_none() {
            return Err(Refusal::because(format!("a turn of {} cannot be ended early", self.game().name)));
        }
        self.play_line(&moves)
    }

    pub fn go_to_ply(&mut self, ply: usize) -> Done {
        let line = self.document.line();
        let node = line
            .get(ply)
            .ok_or_else(|| Refusal::because(format!("this line has {}", counted(line.len() - 1, "ply"))))?;
        self.go_to(*node);
        Ok(())
    }

    /// Swaps the nearest move that has alternatives for the next or previous one.
    pub fn switch_variation(&mut self, by: isize) -> Done {
        let (record, node) = (self.document.record(), self.document.node());
        let ahead = record.children(node).first().copied();
        let siblings = |node| record.parent(node).map_or(&[ROOT][..], |parent| record.children(parent));
        let candidates = [node].into_iter().chain(ahead).chain(record.path(node).into_iter().rev());
        let fork = candidates.into_iter().find(|&node| siblings(node).len() > 1);
        let fork =
            fork.ok_or_else(|| Refusal::because("no variation starts here; play another move to make one"))?;
        let choices = siblings(fork);
        let index = choices.iter().position(|&choice| choice == fork).unwrap_or(0);
        self.go_to(choices[(index as isize + by).rem_euclid(choices.len() as isize) as usize]);
        Ok(())
    }

    /// Plays a legal move from the current position. A new one starts a variation.
    pub fn play(&mut self, mv: Move) -> Done {
        self.play_line(&[mv])
    }

    pub(super) fn play_line(&mut self, moves: &[Move]) -> Done {
        match self.mode {
            Mode::Setup(_) => return Err(Refusal::because("finish the position first, or cancel it")),
            Mode::Rules(_) => return Err(Refusal::because("close the rules first")),
            Mode::Play(_) => return self.play_in_activity(moves),
            _ => {}
        }
        if let Some(ending) = self.history.ending() {
            return Err(Refusal::because(format!("the game is over. {}", self.game().ending_text(ending))));
        }
        self.document.play(moves)?;
        self.follow_document();
        Ok(())
    }

    /// Plays the moves in a text: all of them, or none.
    pub fn play_text(&mut self, text: &str) -> Done {
        let refuse = |(word, cause)| Refusal::because(format!("cannot play {}: {cause}", quoted(word)));
        self.play_line(&self.history.position().parse_line(text).map_err(refuse)?)
    }

    pub fn play_best(&mut self) -> Done {
        let best = self.analysis.lines().first().map(|line| line.moves[0]);
        self.play(best.ok_or_else(|| Refusal::because("the engine has no move here"))?)
    }

    pub fn is_autoplaying(&self) -> bool {
        self.autoplay.is_some()
    }

    pub fn toggle_autoplay(&mut self) -> Done {
        if self.autoplay.take().is_none() {
            if self.document.record().children(self.document.node()).is_empty() {
                return Err(Refusal::because("this line has no more moves to play through"));
            }
            self.autoplay = Some(Instant::now());
        }
        Ok(())
    }

    pub fn stop_autoplay(&mut self) {
        self.autoplay = None;
    }

    pub(super) fn advance_autoplay(&mut self) -> bool {
        let now = Instant::now();
        if self.autoplay.is_none_or(|due| now < due) {
            return false;
        }
        self.step(1);
        let goes_on = !self.document.record().children(self.document.node()).is_empty();
        self.autoplay =
            goes_on.then(|| now + Duration::from_millis(self.around.settings.workbench.autoplay.into()));
        true
    }
}
