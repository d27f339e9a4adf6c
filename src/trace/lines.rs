//! The best play from each node of the current path.

use super::{Label, Step, Tracker};

/// By ply, each backwards.
#[derive(Default)]
pub struct BestLines(Vec<Vec<Label>>);

impl BestLines {
    pub fn watch(&mut self, tracker: &Tracker) {
        let (ply, lines) = (tracker.ply(), &mut self.0);
        match tracker.step {
            Step::Enter { .. } => {
                lines.resize(lines.len().max(ply + 2), Vec::new());
                lines[ply].clear();
            }
            Step::Update { .. } if tracker.current().is_some_and(|frame| frame.improved) => {
                lines.swap(ply, ply + 1);
                lines[ply].extend(tracker.children(ply).last().map(|child| child.mv));
            }
            _ => {}
        }
    }

    pub fn from(&self, ply: usize) -> Vec<Label> {
        self.0[ply].iter().rev().copied().collect()
    }
}
