//! What speaks for a move besides its own simulations: RAVE, and a model's rating as a prior.
//!
//! RAVE credits a move with every simulation in which its side made it, however late. That tells much after a few
//! simulations, but is biased, so it gives way to the move's own as those add up.

use std::ops::Range;

use crate::game::Side;
use crate::search::Sampling;

/// Each move starts as if so many simulations had won with it, so that all get a first look.
const HEAD_START: f32 = 2.0;

/// The hints of a tree's nodes. Each figure has a column, so that siblings are weighed several at a time.
#[derive(Default)]
pub(super) struct Hints {
    /// The move's side and id, as [`Played`] numbers them.
    marks: Vec<u32>,
    /// The simulations through the move, and its side's reward from them; the same for those that made it at any
    /// time; its rating less the mean of its siblings'; and 1/√(1 + visits).
    columns: [Vec<f32>; 6],
}

impl Hints {
    pub const BYTES: usize = 7 * size_of::<f32>();

    pub fn with_capacity(nodes: usize) -> Hints {
        Hints {
            marks: Vec::with_capacity(nodes),
            columns: std::array::from_fn(|_| Vec::with_capacity(nodes)),
        }
    }

    /// Adds the hints of new siblings, each a mark and a rating.
    pub fn extend(&mut self, siblings: impl Iterator<Item = (u32, f32)>) {
        let ([visits, rewards, rave_visits, rave_rewards, priors, fadings], first) =
            (&mut self.columns, self.marks.len());
        for (mark, rating) in siblings {
            self.marks.push(mark);
            priors.push(rating);
        }
        let mean = priors[first..].iter().sum::<f32>() / (priors.len() - first) as f32;
        priors[first..].iter_mut().for_each(|prior| *prior -= mean);
        for (column, start) in [
            (visits, 0.0),
            (rewards, 0.0),
            (rave_visits, HEAD_START),
            (rave_rewards, HEAD_START),
            (fadings, 1.0),
        ] {
            column.resize(self.marks.len(), start);
        }
    }

    /// Keeps those of some nodes, in a new order.
    pub fn keep(&mut self, nodes: &[u32]) {
        fn keep<T: Copy>(column: &mut Vec<T>, nodes: &[u32]) {
            let kept: Vec<_> = nodes.iter().map(|&node| column[node as usize]).collect();
            column.splice(.., kept);
        }
        keep(&mut self.marks, nodes);
        self.columns.iter_mut().for_each(|column| keep(column, nodes));
    }

    #[inline(always)]
    pub fn set_own(&mut self, node: usize, own_visits: f32, reward: f32) {
        let [visits, rewards, .., fadings] = &mut self.columns;
        (visits[node], rewards[node], fadings[node]) =
            (own_visits, reward, (1.0 + own_visits).sqrt().recip());
    }

    /// Credits those of some siblings that were made.
    pub fn credit(&mut self, siblings: Range<usize>, played: &Played, reward: f32) {
        let [_, _, visits, rewards, ..] = &mut self.columns;
        let totals = visits[siblings.clone()].iter_mut().zip(&mut rewards[siblings.clone()]);
        // With the mask the compiler checks no bounds, and takes several siblings at a time.
        let Some(mask) = played.0.len().checked_sub(1) else { return };
        for ((visits, total), &mark) in totals.zip(&self.marks[siblings]) {
            let was_made = played.0[mark as usize & mask];
            (*visits, *total) = (*visits + was_made, *total + was_made * reward);
        }
    }

    /// The value of each of some siblings: Gelly and Silver's blend of its two win rates, plus its prior and a
    /// `bonus` for exploring, which both fade.
    pub fn weigh(&self, siblings: Range<usize>, sampling: Sampling, bonus: f32, values: &mut Vec<f32>) {
        let count = siblings.end - siblings.start;
        let [visits, rewards, rave_visits, rave_rewards, priors, fadings] = &self.columns;
        let (visits, rewards, priors) =
            (&visits[siblings.clone()], &rewards[siblings.clone()], &priors[siblings.clone()]);
        let (rave_visits, rave_rewards, fadings) =
            (&rave_visits[siblings.clone()], &rave_rewards[siblings.clone()], &fadings[siblings]);
        values.resize(count, 0.0);
        for (child, value) in (0..count).zip(values) {
            let weight = 1.0 + sampling.rave_bias * rave_visits[child];
            let blend = (rave_rewards[child] + weight * rewards[child])
                / (rave_visits[child] + weight * visits[child]);
            *value = blend + (bonus + sampling.prior_weight * priors[child]) * fadings[child];
        }
    }
}

/// By side and move: 1 if it has been made below the current node in this simulation, else 0. Half have, so a
/// branch on that would be mispredicted.
pub(super) struct Played(Vec<f32>);

impl Played {
    pub fn new(move_ids: usize) -> Played {
        Played(vec![0.0; (Side::BOTH.len() * move_ids).next_power_of_two()])
    }

    #[inline(always)]
    pub fn mark(side: Side, move_id: u16) -> u32 {
        2 * u32::from(move_id) + side.index() as u32
    }

    pub fn clear(&mut self) {
        self.0.fill(0.0);
    }

    #[inline(always)]
    pub fn add(&mut self, side: Side, move_id: u16) {
        self.0[Self::mark(side, move_id) as usize] = 1.0;
    }
}
