//! Working out each answer, off the main thread.

use super::inquiries::{Answer, Inquiry, Link};
use crate::any::{Move, Position};
use crate::game::{Game, History};
use crate::search::{Pulse, Report, Statistics, Stop, Table};
use crate::text::figures;
use crate::trace::{Flow, Label, Reading, Source, Step, Tracker, WhyNot, compare, sentence};

/// Where the table of algorithms gives up on one, so that minimax does not run for days.
pub const MOST_NODES: u64 = 50_000_000;
const STEPS_PER_CHECK: u64 = 4_096;
/// Perft to this depth is too quick to need interrupting.
const QUICK_PERFT: u32 = 3;

impl Inquiry<'_> {
    fn check_in(&mut self, nodes: u64) -> Pulse {
        self.link.check_in(|| Answer { progress: Some(nodes), ..self.answer.clone() })
    }

    fn watch(&mut self, tracker: &Tracker) -> Flow {
        let is_due =
            tracker.index.is_multiple_of(STEPS_PER_CHECK) || matches!(tracker.step, Step::End { .. });
        if is_due && self.check_in(tracker.totals.nodes) == Pulse::Stop {
            Flow::Break(())
        } else {
            Flow::Continue(())
        }
    }
}

type Measured = (Report<Move>, Statistics<Move>);

fn measure(inquiry: &mut Inquiry, table: &mut Table, source: &Source) -> Option<Measured> {
    let (engine, plan, history) = source.planned()?;
    let measured =
        engine.measure(table, history, plan, &mut |progress, _, _| inquiry.check_in(progress.nodes));
    Some(measured).filter(|(report, _)| report.stop != Stop::Cancelled)
}

/// A search's best move and its value.
fn verdict(source: &Source, report: &Report<Move>, reading: Reading) -> (String, String) {
    let start = source.start();
    let mv = report.best_move().map_or(figures::NONE.to_owned(), |mv| Label::Legal(mv).text(source.root()));
    (mv, source.voice(reading).score(start.root_side(), report.score()))
}

pub fn cost(inquiry: &mut Inquiry, table: &mut Table, source: &Source, reading: Reading) {
    if let Some((report, _)) = measure(inquiry, table, source) {
        let (mv, value) = verdict(source, &report, reading);
        inquiry.answer.summary = format!(
            "The whole search: {} nodes, {} leaves; {mv}, worth {value}",
            report.nodes, report.leaves
        );
    }
}

pub fn algorithms(inquiry: &mut Inquiry, table: &mut Table, sources: &[Source], reading: Reading) {
    let row = |[name, nodes, leaves, mv, value]: [&str; 5]| {
        format!("{name:10}{nodes:>12}{leaves:>12}  {mv:>8}{value:>8}")
    };
    inquiry.answer.push(row(["", "nodes", "leaves", "move", "value"]));
    let mut ideal = None;
    for source in sources {
        let Some((report, statistics)) = measure(inquiry, table, source) else { return };
        let name = source.name.split(',').next().unwrap_or_default();
        let (mv, value) = verdict(source, &report, reading);
        inquiry.answer.push(match report.stop {
            Stop::Nodes => row([name, &format!("> {}", figures::count(MOST_NODES as f64)), "", "", ""]),
            _ => row([name, &report.nodes.to_string(), &report.leaves.to_string(), &mv, &value]),
        });
        // Minimax comes last, and has seen every node's moves if it finished.
        let last =
            statistics.iterations().next_back().filter(|iteration| iteration.complete || ideal.is_none());
        ideal = last.and_then(|iteration| iteration.ideal_leaves().zip(iteration.mean_moves())).or(ideal);
    }
    if let Some((leaves, branching)) = ideal {
        inquiry.answer.push(row(["ideal", "", &format!("{leaves:.0}"), "", ""]));
        inquiry.answer.push("");
        inquiry.answer.push(format!(
            "Ideal is what alpha-beta needs when the best move always comes first, with {branching:.1} moves at every node. \
             An engine that deepens also counts its shallower iterations, and any quiescence."
        ));
    }
}

/// A worked search has said it all: at the node, on its return, or at the cut-off above it.
fn worked_why_not(inquiry: &mut Inquiry, table: &mut Table, source: &Source, path: &[Label]) {
    let voice = source.voice(Reading::MaxMin);
    let _ = source.follow(table, |tracker| {
        let (ply, children) = (tracker.ply(), tracker.children(tracker.ply()));
        let is_telling = match tracker.step {
            Step::Enter { .. } => {
                ply == path.len() || ply == 0 && voice.account.is_some_and(|own| own.has_cases)
            }
            Step::Update { .. } => {
                ply + 1 == path.len() && children.last().map(|child| &child.mv) == path.last()
            }
            Step::Cutoff { .. } => children.iter().all(|child| Some(&child.mv) != path.get(ply)),
            Step::Evaluate { .. } => ply < path.len(),
            Step::End { .. } => true,
            _ => false,
        };
        if is_telling && tracker.path().eq(path.iter().copied().take(ply)) {
            let node = tracker.current().map(|frame| Link::Node(frame.id));
            inquiry.answer.rows.extend([(sentence(tracker, voice), node), (String::new(), None)]);
        }
        Flow::Continue(())
    });
}

pub fn why_not(
    inquiry: &mut Inquiry,
    table: &mut Table,
    source: &Source,
    path: Vec<Label>,
    reading: Reading,
) {
    if source.voice(reading).account.is_some() {
        return worked_why_not(inquiry, table, source, &path);
    }
    let mut why_not = WhyNot::new(path);
    let followed = source.follow(table, |tracker| {
        why_not.watch(tracker);
        if matches!(tracker.step, Step::End { .. }) {
            for (text, node) in why_not.explain(tracker, source.voice(reading)) {
                inquiry.answer.rows.push((text, node.map(Link::Node)));
                inquiry.answer.push("");
            }
        }
        inquiry.watch(tracker)
    });
    followed.unwrap_or_else(|damage| inquiry.answer.push(damage.to_string()));
}

pub fn versus(inquiry: &mut Inquiry, table: &mut Table, sources: [&Source; 2], reading: Reading) {
    match compare(sources, table, |tracker| inquiry.watch(tracker)) {
        Ok(comparison) => {
            let rows = comparison.into_iter().flat_map(|comparison| comparison.rows(sources, reading));
            inquiry.answer.rows.extend(rows.map(|(text, node)| (text, node.map(Link::Node))));
        }
        Err(damage) => inquiry.answer.push(damage.to_string()),
    }
}

pub fn perft_by_move(inquiry: &mut Inquiry, history: &History<Position>, depth: u32) {
    let position = history.position();
    let after = |moves: &[Move]| {
        let mut other = History::new(history.start().clone());
        other.extend(moves.iter().copied());
        other
    };
    if let Some((_, earlier)) = history.moves().split_last() {
        inquiry.answer.rows.push((".. a move back".to_owned(), Some(Link::Perft(after(earlier), depth + 1))));
    }
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&mv| position.move_text(mv));
    let mut total = 0;
    for mv in moves {
        let before = total;
        if count(inquiry, &position.play(mv), depth - 1, &mut total).is_break() {
            return;
        }
        let link = (depth > 1).then(|| Link::Perft(after(&[history.moves(), &[mv]].concat()), depth - 1));
        inquiry.answer.rows.push((format!("{:8}{:>16}", position.move_text(mv), total - before), link));
    }
    inquiry.answer.title += &format!(": {total}");
}

fn count(inquiry: &mut Inquiry, position: &Position, depth: u32, total: &mut u64) -> Flow {
    if depth > QUICK_PERFT {
        return position
            .legal_moves()
            .into_iter()
            .try_for_each(|mv| count(inquiry, &position.play(mv), depth - 1, total));
    }
    *total += position.perft(depth);
    if inquiry.check_in(*total) == Pulse::Stop { Flow::Break(()) } else { Flow::Continue(()) }
}
