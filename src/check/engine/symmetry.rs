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
    /// The position after its move, if nothing more is to be searched there, so that the score is an evaluation.
    evaluated: Option<Position>,
}

fn glance(examiner: &mut Examiner, position: &Position) -> Result<Option<Glance>, Fault> {
    let report = examiner.search_to(&History::new(position.clone()), 1)?;
    let line = &report.lines[0];
    let after = position.play(line.moves[0]);
    let mut is_static = line.moves.len() == 1 && !after.is_in_check();
    after.visit_captures(|_| is_static = false);
    Ok(line
        .plain_score()
        .filter(|score| report.depth == 1 && score.is_estimate())
        .map(|score| Glance { score, evaluated: is_static.then_some(after) }))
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
        // Pruning turns on the order of moves, even at one ply. So only two values of one position prove a fault.
        let images = own.evaluated.iter().flat_map(|after| after.colour_flips()).map(|image| image.key());
        let images: Vec<_> = images.collect();
        let is_proven =
            |other: &Glance| other.evaluated.as_ref().is_some_and(|after| images.contains(&after.key()));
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
