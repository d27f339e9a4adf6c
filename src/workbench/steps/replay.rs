//! Running a search again to reach a step that is not on the tape.
//!
//! Once there, the search waits where it is, so that going further on costs only the difference.

use std::sync::mpsc::Receiver;

use super::tape::{CHUNK_STEPS, Chunk, Tape};
use crate::search::{Pulse, Table};
use crate::trace::{Flow, Goal, Source, Step, TraceError, Tracker};
use crate::workbench::worker::Link;

/// Chunks recorded past the goal, so that the next steps are at hand.
const CHUNKS_AHEAD: usize = 16;

pub enum News {
    /// The nodes replayed so far.
    Progress(u64),
    /// Without a tape and a state on it, the goal is never met.
    Finished(Option<Box<(Tape, Tracker)>>, Option<TraceError>),
}

/// Which steps may meet a goal.
#[derive(Clone, Copy)]
pub enum Range {
    /// The first after this index.
    After(u64),
    /// The last before this index.
    Before(u64),
}

pub struct Replay<'a> {
    pub source: &'a Source,
    pub link: &'a mut Link<News>,
    pub table: &'a mut Table,
}

impl Replay<'_> {
    /// `further` brings goals to look for past the end of the tape. Closing it ends the job.
    pub fn run(mut self, goal: Goal, range: Range, further: &Receiver<Goal>) {
        match range {
            Range::After(index) => self.record(goal, index, further),
            // Which is the last is known only once it has gone by, so it takes a second replay.
            Range::Before(index) => match self.last_before(&goal, index) {
                Some(last) => self.record(Goal::Index(last), 0, further),
                None => self.link.post(News::Finished(None, None)),
            },
        }
    }

    fn last_before(&mut self, goal: &Goal, index: u64) -> Option<u64> {
        let mut last = None;
        // Any damage in a file lies past `index`, which has been reached before.
        let _ = self.source.follow(self.table, |tracker| {
            if tracker.index >= index {
                return Flow::Break(());
            }
            if goal.is_met(tracker) {
                last = Some(tracker.index);
            }
            if tracker.index.is_multiple_of(CHUNK_STEPS as u64) {
                check_in(self.link, tracker)
            } else {
                Flow::Continue(())
            }
        });
        last
    }

    fn record(self, mut goal: Goal, mut after: u64, further: &Receiver<Goal>) {
        let fresh =
            |tracker: &Tracker| Chunk { before: tracker.clone(), steps: Vec::with_capacity(CHUNK_STEPS) };
        let (mut tape, mut chunk) = (Tape::default(), fresh(&self.source.start()));
        let (mut hit, mut chunks_since_hit) = (None, 0);
        let outcome = self.source.follow(self.table, |tracker| {
            chunk.steps.push(tracker.step.clone());
            if hit.is_none() && tracker.index > after && goal.is_met(tracker) {
                (hit, chunks_since_hit) = (Some(tracker.clone()), 0);
            }
            let is_end = matches!(tracker.step, Step::End { .. });
            if chunk.steps.len() < CHUNK_STEPS && !is_end {
                return Flow::Continue(());
            }
            tape.push(std::mem::replace(&mut chunk, fresh(tracker)));
            chunks_since_hit += 1;
            let Some(arrived) = hit.take_if(|_| chunks_since_hit > CHUNKS_AHEAD && !is_end) else {
                return check_in(self.link, tracker);
            };
            self.link.post(News::Finished(Some(Box::new((tape.clone(), arrived))), None));
            after = tracker.index;
            further.recv().map_or(Flow::Break(()), |next| {
                goal = next;
                Flow::Continue(())
            })
        });
        self.link.post(News::Finished(hit.map(|arrived| Box::new((tape, arrived))), outcome.err()));
    }
}

fn check_in(link: &mut Link<News>, tracker: &Tracker) -> Flow {
    match link.check_in(|| News::Progress(tracker.totals.nodes)) {
        Pulse::Stop => Flow::Break(()),
        _ => Flow::Continue(()),
    }
}
