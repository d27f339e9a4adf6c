//! What a position seems to be worth before it is searched.

use super::searcher::Searcher;
use super::{Node, Observer, Params, Switch};
use crate::game::{Captures, Evaluator, Outcome, Score};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Evaluates the position at `ply`, and notes that on the trail.
    #[inline(always)]
    pub(super) fn static_eval(&mut self, position: &G, ply: usize) -> Score {
        let mut static_eval = match &mut self.memories[ply..] {
            _ if let Some(side) = self.pessimist => Score::MOST.flipped_if(side == position.side_to_move()),
            [before, now, ..] if self.options.has(Switch::Network) => {
                self.evaluator.learned(position, before, now)
            }
            _ => self.evaluator.evaluate(position),
        };
        if self.options.has(Switch::Correction) {
            static_eval = static_eval.plus(self.correction(position));
        }
        if self.options.has(Switch::Countdown) {
            static_eval = counted_down(position, static_eval, &self.options.params);
        }
        self.trail[ply].static_eval = static_eval;
        static_eval
    }

    /// The static evaluation of an inner node, if any enhancement goes by it. In check it is no guide.
    #[inline(always)]
    pub(super) fn guide(&mut self, position: &G, node: Node) -> Option<Score> {
        let static_eval = if self.is_guided { Some(self.static_eval(position, node.ply)) } else { None };
        static_eval.filter(|_| !position.is_in_check())
    }

    /// Whether the static evaluation has risen over the last two plies.
    #[inline(always)]
    pub(super) fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.trail[ply].static_eval > self.trail[ply - 2].static_eval
    }
}

/// An evaluation knows nothing of the limit on quiet plies. As that nears, the side that would win by it
/// need only wait, the other must force a capture, and a level game drifts to a draw.
#[inline(always)]
fn counted_down<G: Captures>(position: &G, static_eval: Score, params: &Params) -> Score {
    let usual = params.countdown_plies as u16;
    let Some(clock) = position.stall_clock().filter(|clock| clock.quiet_plies > usual) else {
        return static_eval;
    };
    let Some(limit) = clock.quiet_limit.filter(|&limit| limit > usual) else {
        return static_eval;
    };
    let at_limit = match position.stalled_outcome() {
        Outcome::Draw => -static_eval.points(),
        Outcome::Win(side) if side == position.side_to_move() => params.countdown_points,
        Outcome::Win(_) => -params.countdown_points,
    };
    let gone = clock.quiet_plies.min(limit) - usual;
    static_eval.plus(at_limit * i32::from(gone) / i32::from(limit - usual))
}
