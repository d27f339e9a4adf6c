//! The tree that UCT grows, within a fixed amount of memory.

use std::ops::{AddAssign, Range};

use crate::game::Side;
use crate::search::{Line, Samples};

pub(super) type NodeIndex = u32;
pub(super) const ROOT: NodeIndex = 0;

/// Some simulations, and what they brought.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub visits: u64,
    pub first_side_reward: f64,
}

impl Tally {
    pub fn win_rate(self, side: Side) -> f64 {
        match (self.visits, side) {
            (0, _) => 0.5,
            (visits, Side::First) => self.first_side_reward / visits as f64,
            (visits, Side::Second) => 1.0 - self.first_side_reward / visits as f64,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.visits += other.visits;
        self.first_side_reward += other.first_side_reward;
    }
}

struct Node<M> {
    mv: Option<M>,
    /// The side that moved here; at the root, the side to move.
    mover: Side,
    tally: Tally,
    children: Range<NodeIndex>,
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    most_nodes: usize,
}

impl<M: Copy> Tree<M> {
    pub fn new(mib: usize) -> Self {
        let most_nodes = ((mib << 20) / size_of::<Node<M>>()).clamp(1, NodeIndex::MAX as usize / 2);
        let mut nodes = Vec::with_capacity(most_nodes);
        nodes.push(Node { mv: None, mover: Side::First, tally: Tally::default(), children: 0..0 });
        Tree { nodes, most_nodes }
    }

    fn node(&self, index: NodeIndex) -> &Node<M> {
        &self.nodes[index as usize]
    }

    pub fn move_to(&self, index: NodeIndex) -> Option<M> {
        self.node(index).mv
    }

    pub fn mover(&self, index: NodeIndex) -> Side {
        self.node(index).mover
    }

    pub fn visits(&self, index: NodeIndex) -> u64 {
        self.node(index).tally.visits
    }

    pub fn samples(&self, index: NodeIndex) -> Samples {
        let node = self.node(index);
        Samples { visits: node.tally.visits, win_rate: node.tally.win_rate(node.mover) }
    }

    pub fn children(&self, index: NodeIndex) -> Range<NodeIndex> {
        self.node(index).children.clone()
    }

    /// Adds a child for each move of `mover`, unless memory is full. The root always gets its children.
    pub fn expand(&mut self, index: NodeIndex, mover: Side, moves: &[M]) -> bool {
        let first = self.nodes.len();
        if index == ROOT {
            self.nodes[0].mover = mover;
        } else if first + moves.len() > self.most_nodes {
            return false;
        }
        self.nodes.extend(moves.iter().map(|&mv| Node {
            mv: Some(mv),
            mover,
            tally: Tally::default(),
            children: 0..0,
        }));
        self.nodes[index as usize].children = first as NodeIndex..self.nodes.len() as NodeIndex;
        true
    }

    pub fn back_up(&mut self, index: NodeIndex, tally: Tally) -> Samples {
        self.nodes[index as usize].tally += tally;
        self.samples(index)
    }

    pub fn fill(&self) -> f64 {
        self.nodes.len() as f64 / self.most_nodes as f64
    }

    /// Visits are the surer guide to the best move: a win rate may rest on a few lucky playouts.
    fn ranked_children(&self, index: NodeIndex) -> Vec<NodeIndex> {
        let mut children: Vec<_> = self.children(index).collect();
        children.sort_by(|&a, &b| {
            let (a, b) = (self.samples(a), self.samples(b));
            b.visits.cmp(&a.visits).then(b.win_rate.total_cmp(&a.win_rate))
        });
        children
    }

    /// A line for each root move, best first, each following the most visited moves.
    pub fn lines(&self) -> Vec<Line<M>> {
        let line = |first: NodeIndex| {
            let next = |&index: &NodeIndex| {
                self.ranked_children(index).first().copied().filter(|&child| self.visits(child) > 0)
            };
            let moves: Vec<M> =
                std::iter::successors(Some(first), next).filter_map(|index| self.move_to(index)).collect();
            let samples = self.samples(first);
            Line { score: samples.score(), depth: moves.len() as u32, moves, samples: Some(samples) }
        };
        self.ranked_children(ROOT).into_iter().map(line).collect()
    }
}
