//! Putting the scores of long turns on one scale.
//!
//! A planner perfects its own turn and only simulates the reply, so it flatters the side to move. Asked about the
//! reply, it flatters the other side as much. The fair score is the mean of the two.

use crate::any::{Move, Position};
use crate::game::{Game, History, Score};
use crate::search::Line;

/// Takes the flattery out of a search's lines, and returns its points. `search` scores a position for its side to move.
pub fn deflate<E>(
    lines: &mut [Line<Move>],
    history: &History<Position>,
    search: impl FnOnce(&History<Position>) -> Result<Score, E>,
) -> Result<i32, E> {
    let position = history.position();
    let Some(best) = lines.first().filter(|best| position.game().long_turns && best.score.is_estimate())
    else {
        return Ok(0);
    };
    let mut after = history.clone();
    after.extend(position.turn_in(&best.moves).iter().copied());
    if after.ending().is_some() {
        return Ok(0);
    }
    let reply = search(&after)?.flipped_if(after.position().side_to_move() != position.side_to_move());
    let flattery = if reply.is_estimate() { (best.score.points() - reply.points()) / 2 } else { 0 };
    for line in lines.iter_mut().filter(|line| line.score.is_estimate()) {
        line.score = line.score.plus(-flattery);
    }
    Ok(flattery)
}
