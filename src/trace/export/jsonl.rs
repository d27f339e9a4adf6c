//! A search as JSON Lines.

use std::io::{self, Write};

use serde_json::json;

use crate::game::Score;
use crate::search::{Entry, Priority, Switch};
use crate::trace::jsonl::*;
use crate::trace::values::Points;
use crate::trace::words::{BOUNDS, LEAVES, ORDERS, SHORTCUTS, VISITS};
use crate::trace::{Source, Step, Terms, Tracker};

pub fn begin(source: &Source, out: &mut impl Write) -> io::Result<()> {
    let (_, plan, history) = source.planned().ok_or(io::Error::other("this trace is JSON Lines already"))?;
    let (first, root) = (history.start(), history.position());
    if plan.legend.is_some() {
        return Err(io::Error::other(
            "JSON Lines holds whole scores, which this search has not; use text or dot",
        ));
    }
    let only: Vec<_> = plan.only.iter().map(|&mv| root.move_text(mv)).collect();
    let start = Start {
        version: Some(VERSION),
        game: Some(first.game().name.to_owned()),
        position: Some(first.position_text()),
        moves: first.line_text(history.moves()),
        rules: first.rules().tags().into_iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        engine: Some(source.name.clone()),
        mate: json!(Terms::OUR_MATE),
        only: json!(Some(only).filter(|only| !only.is_empty())),
        corrects: json!(plan.options.has(Switch::Correction).then_some(true)),
        ..Start::default()
    };
    write(&Record::Start(Box::new(start)), out)
}

fn write(record: &Record, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    writeln!(out)
}

fn points(score: Score) -> Points {
    Points(score.points().into())
}

fn stored(entry: Entry) -> Stored<'static> {
    Stored { score: points(entry.score), bound: BOUNDS.word(entry.bound).into(), depth: entry.depth.into() }
}

/// The line for a tracker's latest step. Updates have none, since they follow from the exits.
pub fn step(tracker: &Tracker, out: &mut impl Write) -> io::Result<()> {
    let id = tracker.current().map_or(0, |frame| frame.id);
    let position = tracker.current().and_then(|frame| frame.position.as_ref());
    let rolled = || position.map(|position| position.line_text(&tracker.playout)).unwrap_or_default();
    let record = match tracker.step {
        Step::Iteration { depth } => Record::Pass(Pass { depth }),
        Step::Enter { id, depth, window, visit, priority, .. } => Record::Enter(Enter {
            id,
            parent: tracker.parent().map(|parent| parent.id),
            mv: tracker.move_text().map(Into::into),
            depth,
            alpha: Some(points(window.alpha)),
            beta: Some(points(window.beta)),
            visit: VISITS.unless_usual(visit).map(Into::into),
            order: ORDERS.unless_usual(priority).map(Into::into),
            history: if let Priority::History(earned) = priority { Some(earned) } else { None },
            ..Enter::default()
        }),
        Step::Evaluate { score, leaf } => Record::Evaluate(Evaluate {
            id,
            score: points(score),
            leaf: Some(LEAVES.word(leaf).into()),
            moves: rolled(),
        }),
        Step::Probe { entry, settles } => {
            Record::Probe(Probe { id, entry: entry.map(stored), settles: Some(settles) })
        }
        Step::Cutoff { skipped } => Record::Cutoff(Cutoff { id, skipped }),
        Step::Prune { shortcut, score, mv, skipped } => Record::Prune(Prune {
            id,
            reason: SHORTCUTS.word(shortcut).into(),
            score: points(score),
            mv: mv.map(|mv| mv.text(position).into()),
            skipped,
        }),
        Step::Store { entry } => Record::Store(Store { id, entry: stored(entry) }),
        Step::Exit { score } => Record::Exit(Exit { id, score: score.map(points) }),
        Step::Weigh { mv, samples, bonus } => Record::Weigh(Weigh {
            id,
            mv: mv.text(position).into(),
            visits: samples.visits,
            win_rate: samples.win_rate,
            bonus: Some(bonus).filter(|bonus| bonus.is_finite()),
        }),
        Step::Expand { children } => Record::Expand(Expand { id, children }),
        Step::Playout { reward } => Record::Playout(Playout { id, moves: rolled(), reward }),
        Step::Backup { samples } => {
            Record::Backup(Backup { id, visits: samples.visits, win_rate: samples.win_rate })
        }
        Step::End { stop, .. } => Record::End(End {
            best_move: tracker.choice.map(|(mv, _)| mv.text(tracker.root.as_ref()).into()),
            score: tracker.choice.map(|(_, score)| points(score)),
            stopped: Some(stop.map_or("capped", |stop| stop.name()).into()),
            nodes: Some(tracker.totals.nodes),
        }),
        Step::Start | Step::Decide { .. } | Step::Update { .. } | Step::Roll { .. } => return Ok(()),
    };
    write(&record, out)
}
