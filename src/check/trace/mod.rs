//! Checking a trace as it streams by. Each node is held to what its own children returned, so a finding is at the
//! node that has the fault, and not at those that inherit a wrong score.

mod auditor;
mod boards;
mod choice;
mod habits;
mod mates;
mod moves;
mod node;
mod recent;
mod scores;
mod table;
mod windows;

use super::Verdict;
use crate::trace::{Flow, Header, TraceError, TraceFile};
use auditor::Auditor;

const LINES_PER_PULSE: u64 = 1 << 14;

/// Returns what was found, up to any damage. `pulse` is told the nodes so far, and may stop it.
pub fn audit(
    file: &TraceFile,
    header: &Header,
    pulse: &mut dyn FnMut(u64) -> Flow,
) -> (Verdict, Option<TraceError>) {
    let (mut auditor, mut lines) = (Auditor::new(header), 0_u64);
    let outcome = file.read(&mut |record| {
        auditor.take(record)?;
        lines += 1;
        Ok(if lines.is_multiple_of(LINES_PER_PULSE) { pulse(auditor.nodes) } else { Flow::Continue(()) })
    });
    (auditor.verdict(), outcome.err())
}
