//! A trace as a Graphviz graph. Each node is written when it is left, once its value is known.

use crate::any::Move;
use crate::board::figure::Glyph;
use crate::game::Game;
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

/// In a tree that is written out: the names of the leaves below the moves that the current node has not tried.
fn pruned_leaves(tracker: &Tracker) -> Option<String> {
    let node = tracker.current()?.position.as_ref().filter(|node| node.extent().is_some())?;
    let is_untried =
        |&mv: &Move| tracker.children(tracker.ply()).iter().all(|child| child.mv.legal() != Some(mv));
    let mut waiting: Vec<_> =
        node.legal_moves().into_iter().filter(is_untried).rev().map(|mv| node.play(mv)).collect();
    let mut names = Vec::new();
    while let Some(node) = waiting.pop() {
        names.extend(node.outcome().and_then(|_| node.portrait()).map(|leaf| leaf.name));
        waiting.extend(node.legal_moves().into_iter().rev().map(|mv| node.play(mv)));
    }
    Some(names.join(" "))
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
            let words =
                [format!("{skipped} pruned")].into_iter().chain(pruned_leaves(tracker)).collect::<Vec<_>>();
            writeln!(out, "  cut{id} [label={}, shape=plaintext, fontcolor=red];", label(&words))?;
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
                    voice.score_text(window.alpha),
                    voice.score_text(window.beta)
                ));
            }
            let shape = match frame.glyph(voice) {
                Glyph::Chance => "circle",
                Glyph::Player(_) => "diamond",
                _ => ["box", "oval"][side.index()],
            };
            writeln!(out, "  n{id} [label={}, shape={}];", label(&parts), shape)
        }
        _ => Ok(()),
    }
}
