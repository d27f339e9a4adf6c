//! Which child a simulation follows.

use std::ops::Range;

use super::Uct;
use super::tree::{NodeIndex, ROOT};
use crate::game::{Captures, Evaluator};
use crate::search::{Algorithm, Event, Observer, Switch};

/// The place of the first of the greatest values.
fn greatest(values: &[f32]) -> usize {
    let mut best = (f32::MIN, 0);
    for (place, &value) in values.iter().enumerate() {
        if value > best.0 {
            std::hint::cold_path();
            best = (value, place);
        }
    }
    best.1
}

/// How many moves progressive widening allows after so many simulations, as in the player M3Lee.
fn widened(simulations: u64) -> NodeIndex {
    let count = simulations as f64;
    let width = match simulations {
        ..=1 => 1.0,
        2..3000 => (count / 40.0).log(1.4) + 2.0,
        _ => ((count + 2000.0) / 45.0).log(1.2) - 11.0,
    };
    if width < 1.0 { 2 } else { width as NodeIndex }
}

impl<G: Captures, E: Evaluator<G>> Uct<'_, G, E> {
    /// The child with the most win rate plus a bonus. In flat Monte-Carlo, the next in turn.
    pub(super) fn select(&mut self, index: NodeIndex, position: &G, ply: usize) -> NodeIndex {
        let mut children = self.tree.children(index);
        if self.options.algorithm == Algorithm::Flat {
            return children.start + (self.tree.visits(index) % children.len() as u64) as NodeIndex;
        }
        let turn = self.commitment.as_ref().filter(|_| G::LONG_TURNS);
        if let Some(chosen) = turn.and_then(|turn| turn.chosen_at(ply)) {
            return chosen;
        }
        if self.options.has(Switch::Widening) && self.is_decided_here(index) {
            children.end = children.end.min(children.start + widened(self.tree.visits(index)));
        }
        let is_watched = self.observer.watches_weighing();
        // The root is always weighed, since its proven moves are passed over.
        if !is_watched
            && index != ROOT
            && let Some(untried) = self.untried(children.clone())
        {
            return untried;
        }
        self.weigh(index, children.clone());
        if is_watched {
            self.tell_weights(children.clone(), position, ply);
        }
        children.start + greatest(&self.values) as NodeIndex
    }

    /// The child that plain UCT takes whatever its siblings are worth. They are tried in order, so the last tells
    /// whether there is one.
    fn untried(&self, mut children: Range<NodeIndex>) -> Option<NodeIndex> {
        let is_untried = |&child: &NodeIndex| self.tree.visits(child) == 0;
        let has_one = self.tree.hints.is_none() && is_untried(&(children.end - 1));
        has_one.then(|| children.find(is_untried)).flatten()
    }

    /// Fills `values`, one for each of the first `children` of a node.
    fn weigh(&mut self, index: NodeIndex, children: Range<NodeIndex>) {
        let sampling = self.options.sampling;
        let bonus = sampling.exploration * (2.0 * (self.tree.visits(index).max(1) as f64).ln()).sqrt();
        if let Some(hints) = &self.tree.hints {
            hints.weigh(self.tree.places_below(index), sampling, bonus as f32, &mut self.values);
        } else {
            // Plain UCT: the bonus is for being seldom tried, and an untried move comes first.
            self.values.clear();
            self.values.extend(self.tree.samples_of(children.clone()).map(|samples| match samples.visits {
                0 => f32::INFINITY,
                visits => (samples.win_rate + bonus / (visits as f64).sqrt()) as f32,
            }));
        }
        self.values.truncate(children.len());
        for proven in self.ending.iter().filter(|_| index == ROOT).flat_map(|ending| ending.proven()) {
            if let Some(value) = self.values.get_mut((proven - children.start) as usize) {
                *value = f32::MIN;
            }
        }
    }

    fn tell_weights(&mut self, children: Range<NodeIndex>, position: &G, ply: usize) {
        for (child, &value) in children.zip(&self.values).filter(|&(_, &value)| value > f32::MIN) {
            let (Some(mv), samples) = (self.tree.move_to(child), self.tree.samples(child)) else {
                continue;
            };
            let bonus = f64::from(value) - samples.win_rate;
            self.observer.observe(position, ply, Event::Weighed { mv, samples, bonus });
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn widening_follows_the_published_schedule() {
        assert_eq!([1, 2, 30, 40, 500, 2999, 3000, 50_000].map(super::widened), [1, 2, 1, 2, 9, 14, 14, 27]);
    }
}
