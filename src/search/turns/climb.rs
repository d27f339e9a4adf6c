//! Hill climbing over whole turns.
//!
//! DLMC throws each turn away, good or bad. This keeps the best, changes one move of it, and takes the change if
//! it does better under the same random numbers. A change that starts badly is dropped after a simulation or two.

use super::bench::{Bench, Stopped, Style, Trial};
use super::draft::Draft;
use crate::game::{Captures, Evaluator, mixed};
use crate::search::Stop;

const VARIATIONS_PER_FRESH_END: u32 = 4;

impl<G: Captures, E: Evaluator<G>> Bench<'_, G, E> {
    pub(super) fn climb(&mut self) -> Stopped<Stop> {
        let (options, turns) = (self.request.options, self.request.limits.depth);
        let (count, slack) = (options.trials.climb.get().into(), i32::from(options.trials.slack));
        let trial = Trial { count, turns, style: Style::Keen, seed: Some(mixed([options.sampling.seed])) };
        loop {
            let start = self.draft();
            let mut turn = self.finish_keenly(start);
            let (mut sums, mut failures) = (self.judge_in_full(&turn, trial, |_| true)?, 0);
            while failures <= options.trials.patience {
                let change = self.vary(&turn);
                let keeps_up =
                    |theirs: &[i32]| theirs.last().is_none_or(|sum| sum + slack >= sums[theirs.len() - 1]);
                let theirs = self.judge_in_full(&change, trial, keeps_up)?;
                failures += 1;
                if theirs.len() == count && theirs.last() > sums.last() {
                    (turn, sums, failures) = (change, theirs, 0);
                }
            }
        }
    }

    /// A turn that ends the game is judged once, and that counts for every simulation.
    fn judge_in_full(
        &mut self,
        turn: &Draft<G>,
        trial: Trial,
        goes_on: impl Fn(&[i32]) -> bool,
    ) -> Stopped<Vec<i32>> {
        let sums = self.judge(turn, trial, goes_on)?;
        let is_over = turn.position.outcome().is_some();
        Ok(if is_over { (1..=trial.count as i32).map(|times| times * sums[0]).collect() } else { sums })
    }

    fn finish_keenly(&mut self, draft: Draft<G>) -> Draft<G> {
        draft.finished(|position| self.evaluator.keen_move(position, |count| self.playouts.below(count)))
    }

    /// Puts a random move into a turn. The moves after it stay as far as they are legal, or now and then are
    /// chosen anew.
    fn vary(&mut self, turn: &Draft<G>) -> Draft<G> {
        let (before, after) = turn.moves.split_at(self.playouts.below(turn.moves.len() as u32) as usize);
        let mut draft = if before.is_empty() { self.draft() } else { Draft::new(self.root) };
        before.iter().for_each(|&mv| draft.push(mv));
        if !draft.is_whole() {
            let prefers_captures = self.playouts.below(2) == 0;
            draft.push(draft.position.random_move(prefers_captures, |count| self.playouts.below(count)));
        }
        if self.playouts.below(VARIATIONS_PER_FRESH_END) != 0 {
            draft.follow(after);
        }
        self.finish_keenly(draft)
    }
}
