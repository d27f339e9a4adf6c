//! Writing a search out as it runs.

mod dot;
mod jsonl;
mod text;

use std::io::{self, Write};

use super::{Flow, Source, Step, Tracker, Voice};
use crate::search::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// An indented outline
    Text,
    /// An object a line, which the Steps view opens
    Jsonl,
    /// A graph for Graphviz
    Dot,
}

/// What to leave out of a trace.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caps {
    /// Nodes below this ply are searched and not written.
    pub ply: Option<usize>,
    /// The search is stopped once this many nodes are written.
    pub nodes: Option<u64>,
}

/// Returns whether [`Caps::nodes`] cut the trace short.
pub fn export(
    source: &Source,
    format: Format,
    caps: Caps,
    voice: Voice,
    out: &mut impl Write,
) -> io::Result<bool> {
    match format {
        Format::Text => text::begin(source, voice, out)?,
        Format::Jsonl => jsonl::begin(source, out)?,
        Format::Dot => dot::begin(source, voice, out)?,
    }
    let mut write = |tracker: &Tracker| match format {
        _ if caps.ply.is_some_and(|most| tracker.ply() > most) => Ok(()),
        Format::Text => text::step(tracker, voice, out),
        Format::Jsonl => jsonl::step(tracker, out),
        Format::Dot => dot::step(tracker, voice, out),
    };
    let (mut tracker, mut written, mut failure) = (source.start(), 0, Ok(()));
    let open_nodes = |tracker: &Tracker| tracker.frames.len() - usize::from(tracker.step.is("exit"));
    let mut sink = |step: Step| {
        written += u64::from(step.is("enter") && caps.ply.is_none_or(|most| open_nodes(&tracker) <= most));
        if caps.nodes.is_some_and(|most| written > most) {
            return Flow::Break(());
        }
        tracker.apply(step);
        failure = write(&tracker);
        if failure.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
    };
    source.replay(&mut Table::default(), &mut sink).map_err(io::Error::other)?;
    failure?;

    // A capped trace is still well formed: every open node is left, without a score.
    let is_capped = !matches!(tracker.step, Step::End { .. });
    if is_capped {
        let exits = std::iter::repeat_n(Step::Exit { score: None }, open_nodes(&tracker));
        for step in exits.chain([Step::End { stop: None, choice: None }]) {
            tracker.apply(step);
            write(&tracker)?;
        }
    }
    out.flush()?;
    Ok(is_capped)
}
