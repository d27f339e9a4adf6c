//! The statistics and the best line of a search that is known only by its steps.

use super::lines::BestLines;
use super::{Flow, Label, Source, Step, TraceError, Tracker};
use crate::game::Game;
use crate::search::{Event, MAX_PLY, Node, Progress, Statistics, Table};

/// An engine that is traced below its root has a root for every move, and those are no iterations.
const MOST_ITERATIONS: usize = 1_000;

pub struct Summary {
    /// The state at the end.
    pub end: Tracker,
    pub statistics: Statistics<Label>,
    /// The best play that the chosen move leads to, itself included.
    pub line: Vec<Label>,
}

impl Summary {
    pub fn of(source: &Source) -> Result<Summary, TraceError> {
        let mut summary =
            Summary { end: source.start(), statistics: Statistics::default(), line: Vec::new() };
        let (mut lines, mut roots) = (BestLines::default(), 0);
        source.follow(&mut Table::default(), |tracker| {
            lines.watch(tracker);
            match (&tracker.step, tracker.ply()) {
                (Step::Enter { .. }, 0) => roots += 1,
                (Step::Update { .. }, 0) => summary.line = lines.from(0),
                (Step::End { .. }, _) => summary.end = tracker.clone(),
                _ => {}
            }
            if roots <= MOST_ITERATIONS {
                summary.count(tracker);
            }
            Flow::Continue(())
        })?;
        let chosen = summary.end.choice.map(|(mv, _)| mv);
        if summary.line.first() != chosen.as_ref() {
            summary.line = chosen.into_iter().collect();
        }
        Ok(summary)
    }

    /// Tells the statistics of a step, as the search would have.
    fn count(&mut self, tracker: &Tracker) {
        let (ply, Some(frame)) = (tracker.ply().min(MAX_PLY), tracker.current()) else { return };
        let (mut tell, quiescence) = (|ply, event| self.statistics.note(ply, event), frame.depth <= 0);
        let searched = || tracker.children(tracker.ply()).iter().filter(|child| !child.visit.is_test());
        match tracker.step {
            Step::Enter { mv, depth, window, visit, priority, .. } => {
                match mv {
                    None => tell(0, Event::IterationStarted { depth: depth.max(1) as u32 }),
                    Some(mv) if ply == 1 && tracker.children(0).last().is_none_or(|last| last.mv != mv) => {
                        tell(0, Event::Chose { mv, index: tracker.children(0).len(), priority })
                    }
                    Some(_) => {}
                }
                tell(ply, Event::Enter { mv, node: Node { ply, depth, window }, visit });
            }
            Step::Probe { entry, settles } => tell(ply, Event::Probed { entry, settles }),
            Step::Update { score, best, window } if let (0, Some(child)) = (ply, searched().next_back()) => {
                tell(0, Event::Scored { mv: child.mv, score, best, window })
            }
            Step::Cutoff { skipped } => {
                let is_first =
                    searched().next().map(|child| child.mv) == searched().next_back().map(|child| child.mv);
                let searched = if is_first { 1 } else { searched().count() };
                tell(ply, Event::Cutoff { searched, skipped: skipped.unwrap_or(0), quiescence });
            }
            Step::Exit { score } => {
                let listed =
                    frame.described.as_ref().and_then(|described| described.moves.as_ref()).map(Vec::len);
                if !quiescence
                    && searched().next().is_some()
                    && let Some(moves) = listed.or_else(|| frame.position.as_ref().map(Game::count_moves))
                {
                    tell(ply, Event::Expanded { moves, quiescence });
                }
                if ply == 0 {
                    tell(
                        0,
                        Event::IterationEnded { complete: score.is_some(), progress: Progress::default() },
                    );
                }
            }
            _ => {}
        }
    }
}
