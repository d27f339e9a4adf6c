//! The tree that UCT grows, within a fixed amount of memory.

use std::ops::{AddAssign, Range};

use super::hints::Hints;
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
    #[inline(always)]
    pub fn reward(self, side: Side) -> f64 {
        if side == Side::First { self.first_side_reward } else { self.visits as f64 - self.first_side_reward }
    }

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

#[derive(Clone)]
struct Node<M> {
    mv: Option<M>,
    /// The side that moved here; at the root, the side to move.
    mover: Side,
    tally: Tally,
    children: Range<NodeIndex>,
}

impl<M> Node<M> {
    fn samples(&self) -> Samples {
        Samples { visits: self.tally.visits, win_rate: self.tally.win_rate(self.mover) }
    }
}

pub(super) struct Tree<M> {
    nodes: Vec<Node<M>>,
    /// Whoever expands a node adds those of its children.
    pub hints: Option<Hints>,
    most_nodes: usize,
}

impl<M: Copy + Eq> Tree<M> {
    pub fn new(bytes: usize, has_hints: bool) -> Self {
        let node_bytes = size_of::<Node<M>>() + usize::from(has_hints) * Hints::BYTES;
        let most_nodes = (bytes / node_bytes).clamp(1, NodeIndex::MAX as usize / 2);
        let (mut nodes, mut hints) =
            (Vec::with_capacity(most_nodes), has_hints.then(|| Hints::with_capacity(most_nodes)));
        nodes.push(Node { mv: None, mover: Side::First, tally: Tally::default(), children: 0..0 });
        hints.iter_mut().for_each(|hints| hints.extend(std::iter::once((0, 0.0))));
        Tree { nodes, hints, most_nodes }
    }

    /// Keeps only what lies below some moves from the root, if the tree reaches that far.
    pub fn descend(mut self, moves: &[M], side_to_move: Side) -> Option<Self> {
        let step = |index, &mv| self.children(index).find(|&child| self.move_to(child) == Some(mv));
        let (mut kept, mut nodes) = (vec![moves.iter().try_fold(ROOT, step)?], Vec::new());
        while let Some(&index) = kept.get(nodes.len()) {
            let first = kept.len() as NodeIndex;
            kept.extend(self.children(index));
            nodes.push(Node { children: first..kept.len() as NodeIndex, ..self.node(index).clone() });
        }
        (nodes[0].mv, nodes[0].mover) = (None, side_to_move);
        // The old memory is used again, since it has been paged in.
        self.nodes.splice(.., nodes);
        self.hints.iter_mut().for_each(|hints| hints.keep(&kept));
        Some(self)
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
        self.node(index).samples()
    }

    pub fn samples_of(&self, nodes: Range<NodeIndex>) -> impl Iterator<Item = Samples> {
        self.nodes[nodes.start as usize..nodes.end as usize].iter().map(Node::samples)
    }

    pub fn children(&self, index: NodeIndex) -> Range<NodeIndex> {
        self.node(index).children.clone()
    }

    /// The same, as places in the hints.
    pub fn places_below(&self, index: NodeIndex) -> Range<usize> {
        let Range { start, end } = self.children(index);
        start as usize..end as usize
    }

    pub fn has_room(&self, nodes: usize) -> bool {
        self.nodes.len() + nodes <= self.most_nodes
    }

    /// Adds a child for each move of `mover`.
    pub fn expand(&mut self, index: NodeIndex, mover: Side, moves: &[M]) {
        let first = self.nodes.len();
        if index == ROOT {
            self.nodes[0].mover = mover;
        }
        self.nodes.extend(moves.iter().map(|&mv| Node {
            mv: Some(mv),
            mover,
            tally: Tally::default(),
            children: 0..0,
        }));
        self.nodes[index as usize].children = first as NodeIndex..self.nodes.len() as NodeIndex;
    }

    pub fn back_up(&mut self, index: NodeIndex, tally: Tally) -> Samples {
        let node = &mut self.nodes[index as usize];
        node.tally += tally;
        if let Some(hints) = &mut self.hints {
            hints.set_own(index as usize, node.tally.visits as f32, node.tally.reward(node.mover) as f32);
        }
        self.samples(index)
    }

    pub fn fill(&self) -> f64 {
        (self.nodes.len() as f64 / self.most_nodes as f64).min(1.0)
    }

    pub fn most_visited_child(&self, index: NodeIndex) -> Option<NodeIndex> {
        let order = |&a: &NodeIndex, &b: &NodeIndex| {
            let (a, b) = (self.samples(a), self.samples(b));
            b.visits.cmp(&a.visits).then(b.win_rate.total_cmp(&a.win_rate))
        };
        self.children(index).filter(|&child| self.visits(child) > 0).min_by(order)
    }

    /// A line for each root move, each following the most visited moves.
    pub fn lines(&self) -> Vec<Line<M>> {
        let line = |first: NodeIndex| {
            let next = |&index: &NodeIndex| self.most_visited_child(index);
            let moves: Vec<M> =
                std::iter::successors(Some(first), next).filter_map(|index| self.move_to(index)).collect();
            let samples = self.samples(first);
            Line { samples: Some(samples), ..Line::new(samples.score(), moves.len() as u32, moves) }
        };
        self.children(ROOT).map(line).collect()
    }
}
