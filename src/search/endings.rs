//! Taking results from end-game tables.

use super::searcher::Searcher;
use super::{Leaf, MAX_PLY, Node, Observer, Switch};
use crate::game::{Captures, Evaluator, History, Outcome, Score, StallClock};

/// How far a line is followed through the tables.
const LINE_PLIES: usize = 24;

/// What a move leads to under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveResult<M> {
    /// The move.
    pub mv: M,
    /// The result.
    pub outcome: Outcome,
    /// The plies, this one included, until the capture that the result needs, or until the game ends at once.
    /// None if the result needs no capture.
    pub plies: Option<u16>,
}

/// The result of every move, best first, if the end-game tables have the position.
///
/// Among equal results, a side that must force a capture takes the shortest way, and the other the longest.
pub fn move_results<G: Captures>(
    history: &History<G>,
    evaluator: &impl Evaluator<G>,
) -> Option<Vec<MoveResult<G::Move>>> {
    let (position, side) = (history.position(), history.position().side_to_move());
    if history.ending().is_some() || evaluator.look_up(position).is_none() {
        return None;
    }
    let result = |mv| {
        let child = position.play(mv);
        if let Some(ending) = history.ending_after(mv) {
            return Some(MoveResult { mv, outcome: ending.outcome, plies: Some(1) });
        }
        let verdict = evaluator.look_up(&child)?;
        let plies =
            if position.is_capture(mv) { Some(1) } else { verdict.forced_within.map(|plies| plies + 1) };
        Some(MoveResult { mv, outcome: verdict.outcome, plies })
    };
    let mut results = position.legal_moves().into_iter().map(result).collect::<Option<Vec<_>>>()?;
    let worth = |outcome| Score::of_outcome(outcome, side, 0);
    results.sort_by_cached_key(|result| {
        let plies = result.plies.map_or(i32::MAX, i32::from);
        let is_losing_ground = result.outcome == Outcome::Win(!side)
            || worth(result.outcome) < worth(position.stalled_outcome());
        (-worth(result.outcome), if is_losing_ground { -plies } else { plies })
    });
    Some(results)
}

/// Makes a line longer with the tables' best moves.
pub(super) fn follow<G: Captures>(
    history: &History<G>,
    evaluator: &impl Evaluator<G>,
    line: &mut Vec<G::Move>,
) {
    let mut history = history.clone();
    history.extend(line.iter().copied());
    while line.len() < LINE_PLIES
        && let Some(results) = move_results(&history, evaluator)
    {
        line.push(results[0].mv);
        history.play(results[0].mv);
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The score of a position that is in a table.
    #[inline(always)]
    pub(super) fn score_if_known(&mut self, position: &G, node: Node) -> Option<Score> {
        if !self.options.has(Switch::Endings) {
            return None;
        }
        let score = table_score(self.evaluator, position, node.ply)?;
        Some(self.leaf(position, node, Leaf::Ending, score))
    }
}

/// The value by the tables of a position `ply` plies below the root.
///
/// A win counts the plies to the next capture, so that the winner makes progress and never repeats. If a
/// capture led here, that is the one.
#[inline(always)]
fn table_score<G: Captures>(evaluator: &impl Evaluator<G>, position: &G, ply: usize) -> Option<Score> {
    let verdict = evaluator.look_up(position)?;
    let waiting = match (position.stall_clock(), verdict.forced_within) {
        (None | Some(StallClock { quiet_plies: 0, .. }), _) => 0,
        (_, Some(plies)) => plies.into(),
        (Some(StallClock { quiet_plies, quiet_limit, .. }), None) => {
            usize::from(quiet_limit.unwrap_or(u16::MAX).saturating_sub(quiet_plies)).min(MAX_PLY)
        }
    };
    Some(Score::of_table(verdict.outcome, position.side_to_move(), ply + waiting))
}
