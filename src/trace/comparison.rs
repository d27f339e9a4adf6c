//! Two searches of one position side by side, and where they part: in their order, and in their values.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use super::subtrees::{Subtree, Subtrees};
use super::{Flow, Label, Source, Step, TraceError, Tracker};
use crate::search::Table;

/// Nodes handed from one thread to the other at a time.
const BATCH: usize = 4_096;

/// What makes two nodes the same, given that all before them were.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    ply: usize,
    mv: Option<Label>,
    depth: i32,
}

/// The path and the depth of a node, or none where the search has ended.
pub type Turn = Option<(Vec<Label>, i32)>;

pub struct Parting {
    /// The first search's node there, or its last if it has ended.
    pub id: u64,
    /// How many nodes the two had in common.
    pub shared: u64,
    pub turns: [Turn; 2],
}

pub struct Comparison {
    /// The state of each at its end.
    pub ends: [Tracker; 2],
    pub parting: Option<Parting>,
    /// The smallest subtree that both have searched to one depth, and valued differently.
    pub dispute: Option<Dispute>,
    /// Subtrees of fewer nodes were too many to compare.
    pub least_compared: u64,
}

pub struct Dispute {
    pub path: Vec<Label>,
    pub subtrees: [Subtree; 2],
}

impl Parting {
    /// The node at which they part, and the move that each searches next from there, if any.
    pub fn fork(&self) -> (&[Label], [Option<Label>; 2]) {
        let paths = self.turns.each_ref().map(|turn| turn.as_ref().map_or(&[][..], |(path, _)| path));
        let longer = std::cmp::max_by_key(paths[0], paths[1], |path| path.len());
        let ply = longer.len().saturating_sub(1);
        (&longer[..ply], paths.map(|path| path.get(ply).copied()))
    }
}

fn mark(tracker: &Tracker) -> Option<Mark> {
    let Step::Enter { mv, depth, .. } = tracker.step else { return None };
    Some(Mark { ply: tracker.ply(), mv, depth })
}

/// Runs both searches at once, so that neither has to be stored. `watch` sees the first, and may cancel.
pub fn compare(
    [first, second]: [&Source; 2],
    table: &mut Table,
    mut watch: impl FnMut(&Tracker) -> Flow,
) -> Result<Option<Comparison>, TraceError> {
    let cancelled = &AtomicBool::new(false);
    let (sender, batches) = mpsc::sync_channel(1);
    std::thread::scope(|scope| {
        let other = scope.spawn(move || {
            let (mut end, mut batch, mut subtrees) = (second.start(), Vec::new(), Subtrees::default());
            second.follow(&mut Table::default(), |tracker| {
                subtrees.watch(tracker);
                batch.extend(mark(tracker));
                let is_end = matches!(tracker.step, Step::End { .. });
                if batch.len() == BATCH || is_end {
                    // Once the two have parted nobody listens, and that is no error.
                    let _ = sender.send(std::mem::take(&mut batch));
                }
                if is_end {
                    end = tracker.clone();
                }
                if cancelled.load(Ordering::Relaxed) { Flow::Break(()) } else { Flow::Continue(()) }
            })?;
            Ok((end, subtrees))
        });

        let mut theirs = Some(batches.into_iter().flatten());
        let (mut end, mut parting, mut path, mut last_id) = (None, None, Vec::new(), 0);
        let mut subtrees = Subtrees::default();
        let followed = first.follow(table, |tracker| {
            subtrees.watch(tracker);
            let (ours, is_end) = (mark(tracker), matches!(tracker.step, Step::End { .. }));
            if let Some(marks) = theirs.as_mut().filter(|_| ours.is_some() || is_end) {
                last_id = tracker.current().filter(|_| !is_end).map_or(last_id, |frame| frame.id);
                let their = marks.next();
                let turn = |mark: Mark| {
                    (
                        path.iter().copied().take(mark.ply.saturating_sub(1)).chain(mark.mv).collect(),
                        mark.depth,
                    )
                };
                if ours != their {
                    let shared = tracker.totals.nodes - u64::from(!is_end);
                    (parting, theirs) = (
                        Some(Parting { id: last_id, shared, turns: [ours.map(turn), their.map(turn)] }),
                        None,
                    );
                }
                path.clear();
                path.extend(tracker.path());
            }
            end = is_end.then(|| tracker.clone());
            watch(tracker)
        });
        drop(theirs);
        // The second search may be far the longer, and must stay open to being cancelled.
        while end.as_ref().is_some_and(|end| !other.is_finished() && watch(end).is_continue()) {
            std::thread::park_timeout(std::time::Duration::from_millis(1));
        }
        let is_whole = end.is_some() && other.is_finished();
        cancelled.store(true, Ordering::Relaxed);
        let (other_end, others) = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        followed?;
        let Some(end) = end.filter(|_| is_whole) else { return Ok(None) };
        let dispute = match subtrees.smallest_dispute(&others) {
            Some(subtrees) => Some(Dispute { path: path_to(subtrees[0].id, first, table)?, subtrees }),
            None => None,
        };
        let least_compared = subtrees.least_nodes.max(others.least_nodes);
        Ok(Some(Comparison { ends: [end, other_end], parting, dispute, least_compared }))
    })
}

fn path_to(id: u64, source: &Source, table: &mut Table) -> Result<Vec<Label>, TraceError> {
    let mut path = Vec::new();
    source.follow(table, |tracker| match tracker.current() {
        Some(frame) if frame.id == id => {
            path.extend(tracker.path());
            Flow::Break(())
        }
        _ => Flow::Continue(()),
    })?;
    Ok(path)
}
