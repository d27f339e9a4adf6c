//! A trace as a Graphviz graph. Each node is written when it is left, once its value is known.

use std::io::{self, Write};

use crate::search::Visit;
use crate::text::printable;
use crate::trace::{Source, Step, Tracker, Voice};

/// A label in quotes, a line to each part.
fn label(parts: &[String]) -> String {
    let escape = |part: &String| {
        printable(part).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', " ")
    };
    format!("\"{}\"", parts.iter().map(escape).collect::<Vec<_>>().join("\\n"))
}

pub fn begin(source: &Source, voice: Voice, out: &mut impl Write) -> io::Result<()> {
    let [first, second] = voice.terms.sides;
    let whose = if voice.has_win_rates() { "the side that moved".to_owned() } else { voice.whose() };
    let key = format!("box: {first} to move; oval: {second} to move; values are for {whose}");
    writeln!(
        out,
        "digraph search {{\n  ordering=out; label={}; node [fontname=sans]; edge [fontname=sans];",
        label(&[source.name.clone(), key])
    )
}

pub fn step(tracker: &Tracker, voice: Voice, out: &mut impl Write) -> io::Result<()> {
    if matches!(tracker.step, Step::End { .. }) {
        return writeln!(out, "}}");
    }
    let Some(frame) = tracker.current() else { return Ok(()) };
    let (id, side) = (frame.id, frame.side);
    match (&tracker.step, tracker.parent().zip(tracker.move_text())) {
        (Step::Enter { visit, .. }, Some((parent, mv))) => {
            let style = if matches!(visit, Visit::Scout | Visit::Reduced) || visit.is_test() {
                ", style=dotted"
            } else {
                ""
            };
            writeln!(out, "  n{} -> n{id} [label={}{style}];", parent.id, label(&[mv]))
        }
        (
            Step::Cutoff { skipped: Some(skipped @ 1..) }
            | Step::Prune { skipped: Some(skipped @ 1..), mv: None, .. },
            _,
        ) => {
            writeln!(out, "  cut{id} [label=\"{skipped} pruned\", shape=plaintext, fontcolor=red];")?;
            writeln!(out, "  n{id} -> cut{id} [style=dashed, color=red];")
        }
        (Step::Cutoff { skipped: None }, _) => writeln!(out, "  n{id} [color=red];"),
        (Step::Exit { .. }, _) => {
            let mut parts = vec![match (frame.samples, frame.value) {
                (Some(samples), _) => format!("{:.2} of {}", samples.win_rate, samples.visits),
                (None, Some(value)) => voice.value(side, value),
                (None, None) => "unfinished".to_owned(),
            }];
            if voice.has_window() && frame.leaf.is_none() {
                let window = voice.window(side, frame.entered);
                parts.push(format!(
                    "[{}, {}]",
                    voice.terms.score_text(window.alpha),
                    voice.terms.score_text(window.beta)
                ));
            }
            writeln!(out, "  n{id} [label={}, shape={}];", label(&parts), ["box", "oval"][side.index()])
        }
        _ => Ok(()),
    }
}
