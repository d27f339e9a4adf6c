//! Whether an engine values a position as it does the same one with the colours swapped.

use super::{Examiner, Samples};
use crate::any::Position;
use crate::check::{Rule, Severity};
use crate::engine::Fault;
use crate::game::{Captures, Game, History, Score};

const MOST_POSITIONS: usize = 200;
const MOST_FINDINGS: usize = 5;

/// A search of one ply.
struct Glance {
    score: Score,
    /// Whether nothing can be taken after its move, so that the score is an evaluation and nothing else.
    is_static: bool,
}

fn glance(examiner: &mut Examiner, position: &Position) -> Result<Option<Glance>, Fault> {
    let report = examiner.search_to(&History::new(position.clone()), 1)?;
    let line = &report.lines[0];
    let mut is_static = true;
    position.play(line.moves[0]).visit_captures(|_| is_static = false);
    Ok(line
        .plain_score()
        .filter(|score| report.depth == 1 && score.is_estimate())
        .map(|score| Glance { score, is_static }))
}

pub fn test(examiner: &mut Examiner, samples: &Samples) -> Result<(), Fault> {
    let (mut errors, mut doubts) = (0, Vec::new());
    for history in samples
        .positions
        .iter()
        .take(MOST_POSITIONS)
        .filter(|_| examiner.protocol().sets_up())
        .collect::<Vec<_>>()
    {
        let (position, flips) = (history.position(), history.position().colour_flips());
        if flips.is_empty() || errors == MOST_FINDINGS || !examiner.has_time() {
            break;
        }
        let Some(own) = glance(examiner, position)? else { continue };
        let mut others = Vec::new();
        for flip in &flips {
            match glance(examiner, flip)?.filter(|other| other.score != own.score) {
                Some(other) => others.push(other),
                None => break,
            }
        }
        if others.is_empty() {
            continue;
        }
        // Pruning in quiescence may turn on the order of moves. But what one colour gets by a quiet move, the other can.
        let is_proven =
            |other: &Glance| if own.score > other.score { own.is_static } else { other.is_static };
        let [score, other] = [&own, &others[0]].map(|glance| glance.score.points());
        let text = format!(
            "At depth 1 it gives {score}, but {other} with the colours swapped, in {}.",
            flips[0].position_text()
        );
        if others.len() == flips.len() && others.iter().all(is_proven) && examiner.is_repeatable {
            errors += 1;
            examiner.turn_to(&History::new(position.clone()));
            examiner.find(Rule::Symmetry, Severity::Error, text);
        } else {
            let remark = if others.len() < flips.len() {
                " It agrees if the board is turned another way, as a learnt evaluation may."
            } else {
                ""
            };
            doubts.push((History::new(position.clone()), text + remark));
        }
    }
    for (history, text) in doubts.into_iter().take(if errors == 0 { MOST_FINDINGS } else { 0 }) {
        examiner.turn_to(&history);
        examiner.find(Rule::Symmetry, Severity::Warning, text);
    }
    Ok(())
}
