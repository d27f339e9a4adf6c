//! Turning the lines of a JSON Lines trace into steps.

use std::path::Path;

use super::file::{TraceError, read_records};
use super::jsonl::Points;
use super::jsonl::{BOUNDS, LEAVES, ORDERS, Record, SHORTCUTS, Stored, VISITS};
use super::{Flow, Label, Step, Tracker};
use crate::any::Position;
use crate::game::Game;
use crate::game::Score;
use crate::search::{Entry, Options, Priority, Samples, Stop, Visit, Window};

const DEEPEST_PLY: usize = 1_000;
const MOST_CHILDREN: usize = 10_000;

pub fn replay(
    path: &Path,
    root: &Position,
    options: &Options,
    sink: &mut dyn FnMut(Step) -> Flow,
) -> Result<(), TraceError> {
    let mut reader = Reader { tracker: Tracker::new(root.clone(), options), sink, stopped: false };
    let outcome = read_records(path, |record| {
        reader.take(record)?;
        Ok(if reader.stopped { Flow::Break(()) } else { Flow::Continue(()) })
    });
    let unfinished = reader.open_id().filter(|_| !reader.stopped);
    reader.update_parent();
    reader.send(Step::End { stop: None, choice: None });
    let lines = outcome?;
    unfinished.map_or(Ok(()), |id| {
        Err(TraceError::new(path, lines, format!("the file ends before node {id} has its exit")))
    })
}

struct Reader<'a> {
    tracker: Tracker,
    sink: &'a mut dyn FnMut(Step) -> Flow,
    stopped: bool,
}

/// Another engine's infinity may be larger than ours.
fn score(Points::Whole(points): Points) -> Score {
    let most = i64::from(Score::INFINITY.points());
    Score::from_points(points.clamp(-most, most) as i32)
}

fn entry(stored: &Stored) -> Result<Entry, String> {
    Ok(Entry {
        score: score(stored.score),
        bound: BOUNDS.value(Some(&stored.bound))?,
        depth: stored.depth,
        best: None,
    })
}

impl Reader<'_> {
    fn send(&mut self, step: Step) {
        if !self.stopped {
            self.tracker.apply(step);
            self.stopped = (self.sink)(step).is_break() || matches!(step, Step::End { .. });
        }
    }

    /// The ply of the innermost node that has been entered and not left.
    fn open_ply(&self) -> Option<usize> {
        self.tracker.frames.len().checked_sub(1 + usize::from(matches!(self.tracker.step, Step::Exit { .. })))
    }

    fn open_id(&self) -> Option<u64> {
        self.open_ply().map(|ply| self.tracker.frames[ply].id)
    }

    fn position(&self) -> Option<&Position> {
        self.tracker.frames[self.open_ply()?].position.as_ref()
    }

    /// A file has no updates, so each is worked out from the exit before it.
    fn update_parent(&mut self) {
        let (Step::Exit { score: Some(score) }, Some(child), Some(parent)) =
            (self.tracker.step, self.tracker.current(), self.tracker.parent())
        else {
            return;
        };
        if child.visit != Visit::Sampled && !child.visit.is_test() {
            let score = score.flipped_if(child.side != parent.side);
            let alpha =
                if self.tracker.prunes { parent.window.alpha.max(score) } else { parent.window.alpha };
            let best = parent.best.map_or(score, |best| best.max(score));
            self.send(Step::Update { score, best, window: Window { alpha, ..parent.window } });
        }
    }

    fn take(&mut self, record: Record) -> Result<(), String> {
        let samples = |visits, win_rate| Samples { visits, win_rate };
        let (id, step) = match record {
            Record::Start { .. } | Record::Unknown => return Ok(()),
            Record::Pass { depth } => (None, Step::Iteration { depth }),
            Record::Enter { id, parent, mv, depth, alpha, beta, visit, order, history } => {
                let mv =
                    self.open_id().map(|_| Label::read(mv.as_deref().unwrap_or("(none)"), self.position()));
                let is_again = matches!(self.tracker.step, Step::Exit { .. })
                    && self
                        .tracker
                        .current()
                        .is_some_and(|left| mv.is_some() && left.mv == mv && !left.visit.is_test());
                let visit = if is_again && visit.is_none() {
                    Visit::Research
                } else {
                    VISITS.value(visit.as_deref())?
                };
                let window = Window {
                    alpha: alpha.map_or(-Score::INFINITY, score),
                    beta: beta.map_or(Score::INFINITY, score),
                };
                let priority = history.map_or(ORDERS.value(order.as_deref())?, Priority::History);
                (
                    parent.filter(|_| self.open_id().is_some()),
                    Step::Enter { id, mv, depth, window, visit, priority },
                )
            }
            Record::Evaluate { id, score: points, leaf, moves } => {
                self.roll(&moves);
                (Some(id), Step::Evaluate { score: score(points), leaf: LEAVES.value(leaf.as_deref())? })
            }
            Record::Probe { id, entry: found, settles } => {
                (Some(id), Step::Probe { entry: found.as_ref().map(entry).transpose()?, settles })
            }
            Record::Cutoff { id, skipped } => (Some(id), Step::Cutoff { skipped }),
            Record::Prune { id, reason, score: points, mv, skipped } => {
                let (shortcut, mv) =
                    (SHORTCUTS.value(Some(&reason))?, mv.map(|mv| Label::read(&mv, self.position())));
                (Some(id), Step::Prune { shortcut, score: score(points), mv, skipped })
            }
            Record::Store { id, entry: stored } => (Some(id), Step::Store { entry: entry(&stored)? }),
            Record::Exit { id, score: points } => (Some(id), Step::Exit { score: points.map(score) }),
            Record::Weigh { id, mv, visits, win_rate, bonus } => {
                let mv = Label::read(&mv, self.position());
                (
                    Some(id),
                    Step::Weigh {
                        mv,
                        samples: samples(visits, win_rate),
                        bonus: bonus.unwrap_or(f64::INFINITY),
                    },
                )
            }
            Record::Expand { id, children } => (Some(id), Step::Expand { children }),
            Record::Playout { id, moves, reward } => {
                self.roll(&moves);
                (Some(id), Step::Playout { reward })
            }
            Record::Backup { id, visits, win_rate } => {
                (Some(id), Step::Backup { samples: samples(visits, win_rate) })
            }
            Record::End { best_move, score: points, stopped, .. } => {
                let choice = best_move
                    .zip(points)
                    .map(|(mv, points)| (Label::read(&mv, Some(&self.tracker.root)), score(points)));
                let stop = [Stop::Depth, Stop::Solved, Stop::Time, Stop::Nodes]
                    .into_iter()
                    .find(|stop| stopped.as_deref() == Some(stop.name()));
                (self.open_id(), Step::End { stop, choice })
            }
        };
        self.check(id)?;
        if !matches!(step, Step::Enter { visit: Visit::Research, .. }) {
            self.update_parent();
        }
        self.send(step);
        Ok(())
    }

    /// Each line must concern the open node, and the tree must stay within what can be shown.
    fn check(&self, id: Option<u64>) -> Result<(), String> {
        let name = |id: Option<u64>| id.map_or("no node".to_owned(), |id| format!("node {id}"));
        let ply = self.open_ply().unwrap_or(0);
        if id != self.open_id() {
            Err(format!(
                "the line is about {}, but {} is open; every enter needs its exit",
                name(id),
                name(self.open_id())
            ))
        } else if ply > DEEPEST_PLY || self.tracker.children(ply).len() > MOST_CHILDREN {
            Err(format!(
                "a trace may be at most {DEEPEST_PLY} plies deep, with {MOST_CHILDREN} children to a node"
            ))
        } else {
            Ok(())
        }
    }

    /// The moves of a playout, as far as they are legal.
    fn roll(&mut self, moves: &[String]) {
        let Some(mut position) = self
            .position()
            .filter(|_| {
                matches!(self.tracker.step, Step::Enter { .. }) || self.tracker.step.ends_simulation()
            })
            .cloned()
        else {
            return;
        };
        for word in moves {
            let Ok(mv) = position.parse_move(word) else { return };
            position = position.play(mv);
            self.send(Step::Roll { mv });
        }
    }
}
