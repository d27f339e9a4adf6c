//! Attack Action Search: every order and target of a turn's captures, with the other moves made by rule.
//!
//! The orders are too many to finish in a large battle, so it widens: first the best-looking capture at each step,
//! then the best two, and so on.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::bench::{Bench, Stopped, Style, Trial};
use super::draft::Draft;
use crate::game::{Captures, Evaluator};
use crate::search::Stop;

/// A turn is valued as it stands.
const AS_IT_STANDS: Trial = Trial { count: 1, turns: 0, style: Style::Random, seed: None };
/// What a key costs in a hash set, with its share of the spare room.
const BYTES_PER_KEY: usize = 32;

/// One iteration.
struct Sweep {
    width: usize,
    /// The positions that other orders have reached.
    seen: HashSet<u64>,
    has_left_out: bool,
}

impl<G: Captures, E: Evaluator<G>> Bench<'_, G, E> {
    pub(super) fn search_attacks(&mut self) -> Stopped<Stop> {
        let mut sweep = Sweep { width: 1, seen: HashSet::new(), has_left_out: true };
        while std::mem::take(&mut sweep.has_left_out) {
            self.extend(&Draft::new(self.root), &mut sweep)?;
            sweep.seen.clear();
            sweep.width += sweep.width.div_ceil(2);
        }
        Ok(Stop::Depth)
    }

    /// Tries each further capture, and then making none.
    fn extend(&mut self, draft: &Draft<G>, sweep: &mut Sweep) -> Stopped<()> {
        let mut longer = Vec::new();
        if !draft.is_whole() {
            draft.position.visit_captures(|capture| {
                if !draft.moves.is_empty() || self.may_start(capture) {
                    let mut next = draft.clone();
                    next.push(capture);
                    longer.push(next);
                }
            });
        }
        longer.sort_by_cached_key(|next| {
            let is_theirs = next.position.side_to_move() != self.root.side_to_move();
            Reverse(self.evaluator.evaluate(&next.position).flipped_if(is_theirs))
        });
        sweep.has_left_out |= longer.len() > sweep.width;
        for next in longer.iter().take(sweep.width) {
            if sweep.seen.len() * BYTES_PER_KEY * self.request.options.threads
                > self.request.options.hash_mib << 20
            {
                sweep.seen.clear();
            }
            if sweep.seen.insert(next.position.key()) {
                self.extend(next, sweep)?;
            }
        }
        let start = if draft.moves.is_empty() { self.draft() } else { draft.clone() };
        let turn = start.finished(|position| self.evaluator.steady_move(position));
        self.judge(&turn, AS_IT_STANDS, |_| true).map(drop)
    }
}
