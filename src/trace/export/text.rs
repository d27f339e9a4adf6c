//! A trace as an indented outline.

use std::io::{self, Write};

use crate::search::{Entry, Priority, Visit};
use crate::text::{counted, printable};
use crate::trace::frame::Value;
use crate::trace::words::{LEAVES, ORDERS, SHORTCUTS, VISITS};
use crate::trace::{Source, Step, Tracker, Voice, sentence};

pub fn begin(source: &Source, voice: Voice, out: &mut impl Write) -> io::Result<()> {
    let key = match voice.has_win_rates() {
        true => "a reward is for the side to move, and a win rate for the side that moved".to_owned(),
        false => format!("values are for {}", voice.whose()),
    };
    let root = source.root().map_or(source.game_name().to_owned(), |root| root.position_text());
    writeln!(out, "{} on {}; {key}", printable(&source.name), printable(&root))
}

pub fn step(tracker: &Tracker, voice: Voice, out: &mut impl Write) -> io::Result<()> {
    let frame = match (&tracker.step, tracker.current()) {
        (Step::End { stop: None, .. }, _) => return writeln!(out, "The trace is capped here."),
        (Step::End { .. } | Step::Decide { .. }, _) => return writeln!(out, "{}", sentence(tracker, voice)),
        (Step::Iteration { depth }, _) => return writeln!(out, "iteration to depth {depth}"),
        (_, Some(frame)) => frame,
        (_, None) => return Ok(()),
    };
    let (side, indent) = (frame.side, 2 * tracker.ply());
    if let Some(remark) = voice.remark(tracker) {
        let rows = remark.working.iter().filter(|_| voice.samples()).chain([&remark.sentence]);
        return rows.filter(|row| !row.is_empty()).try_for_each(|row| writeln!(out, "{:indent$}{row}", ""));
    }
    let stored = |entry: Entry| {
        format!(
            "{} from depth {}",
            voice.value(side, Value { score: entry.score, bound: entry.bound }),
            entry.depth
        )
    };
    let line = match tracker.step {
        Step::Enter { id, depth, window, visit, priority, .. } => {
            let mut line = format!(
                "#{id} {}, {} to move",
                tracker.move_text().unwrap_or_else(|| "root".to_owned()),
                voice.side(side)
            );
            if visit != Visit::Sampled && !visit.is_in_turn() {
                line += &format!(", depth {depth}");
            }
            if voice.has_window() {
                line += &format!(", {}", voice.bounds(side, window));
            }
            let visit = Some(VISITS.word(visit)).filter(|_| !matches!(visit, Visit::Plain | Visit::Sampled));
            let order = Some(ORDERS.word(priority)).filter(|_| priority != Priority::Generated);
            let notes: String = visit.into_iter().chain(order).map(|note| format!(" ({note})")).collect();
            return writeln!(out, "{:indent$}{line}{notes}", "");
        }
        Step::Evaluate { score, leaf } => {
            format!("evaluated {} ({})", voice.score(side, score), LEAVES.word(leaf))
        }
        Step::Probe { entry: None, .. } => "table: nothing".to_owned(),
        Step::Probe { entry: Some(entry), settles } => {
            format!("table: {}{}", stored(entry), if settles { ", which settles it" } else { "" })
        }
        Step::Cutoff { skipped } => {
            skipped.map_or("cut-off".to_owned(), |skipped| format!("cut-off, {skipped} skipped"))
        }
        Step::Prune { shortcut, score, mv, skipped } => {
            let what = mv
                .map(|mv| mv.text(frame.position.as_ref()))
                .or(skipped.map(|count| count.to_string()))
                .unwrap_or("the rest".to_owned());
            format!("pruned ({}) on {}, {what} skipped", SHORTCUTS.word(shortcut), voice.score(side, score))
        }
        Step::Store { entry } => format!("stored {}", stored(entry)),
        Step::Exit { .. } if tracker.is_notable() => {
            format!("returns {}", frame.value.map_or(String::new(), |value| voice.value(side, value)))
        }
        Step::Expand { children } => format!("expanded, {children} children"),
        Step::Playout { reward } => {
            format!("playout of {}, reward {reward:.2}", counted(tracker.playout.len(), "ply"))
        }
        Step::Backup { samples } => {
            format!("now {}, win rate {:.2}", counted(samples.visits as usize, "visit"), samples.win_rate)
        }
        _ => return Ok(()),
    };
    writeln!(out, "{:indent$}  {line}", "")
}
