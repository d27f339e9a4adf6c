//! The formats that Surakarta contests use.

mod contest;
mod ruc;

use crate::game::Game;
use crate::game::surakarta::{Move, Surakarta};
use crate::record::{Entry, Format, NodeId, Problem, ROOT, Record, Recorded};

impl Recorded for Surakarta {
    const OWN_FORMATS: &'static [Format<Self>] = &[contest::FORMAT, ruc::FORMAT];
}

/// Builds a game without variations, up to its first illegal move.
struct Replay {
    entry: Entry<Surakarta>,
    node: NodeId,
    position: Surakarta,
}

impl Replay {
    fn new(start: Surakarta) -> Replay {
        Replay { entry: Record::new(start).into(), node: ROOT, position: start }
    }

    /// The number of the next move, counting both sides'.
    fn next_ply(&self) -> usize {
        self.entry.record.size() + 1
    }

    /// Plays the move that `read` finds, unless the game has already gone wrong.
    fn play(&mut self, line: usize, read: impl FnOnce(&Self) -> Result<Move, Problem>) {
        if self.entry.fault.is_some() {
            return;
        }
        match read(self).and_then(|mv| Ok((self.entry.record.append(self.node, mv)?, mv))) {
            Ok((node, mv)) => (self.node, self.position) = (node, self.position.play(mv)),
            Err(problem) => self.entry.fault = Some(problem.at(line)),
        }
    }
}
