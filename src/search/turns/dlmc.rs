//! Depth-limited Monte-Carlo (Fujiki, 2016).
//!
//! A playout to the end of the game drowns what one turn gains. A short simulation shows it, and so finds the
//! formations that stand up to the next attack.

use super::bench::{Bench, Stopped, Style, Trial};
use crate::game::{Captures, Evaluator};
use crate::search::Stop;

impl<G: Captures, E: Evaluator<G>> Bench<'_, G, E> {
    pub(super) fn sample_turns(&mut self) -> Stopped<Stop> {
        let (count, turns) = (self.request.options.trials.dlmc.get().into(), self.request.limits.depth);
        loop {
            let turn = self
                .draft()
                .finished(|position| position.random_move(false, |count| self.playouts.below(count)));
            self.judge(&turn, Trial { count, turns, style: Style::Random, seed: None }, |_| true)?;
        }
    }
}
