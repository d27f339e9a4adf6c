//! Two searches of one position side by side, and the first node at which they part.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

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
            let (mut end, mut batch) = (second.start(), Vec::new());
            second.follow(&mut Table::default(), |tracker| {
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
            Ok(end)
        });

        let mut theirs = Some(batches.into_iter().flatten());
        let (mut end, mut parting, mut path, mut last_id) = (None, None, Vec::new(), 0);
        let followed = first.follow(table, |tracker| {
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
        let other_end = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        followed?;
        Ok(end.filter(|_| is_whole).map(|end| Comparison { ends: [end, other_end], parting }))
    })
}
