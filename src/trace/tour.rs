//! The nodes that a search enters, and those that it never sees, in a tree that is written out.

use std::collections::HashSet;

use super::{Flow, Source, Step};
use crate::any::{Move, Position};
use crate::game::Game;
use crate::search::Table;

pub struct Tour {
    /// By name, in order.
    pub visited: Vec<String>,
    /// The paths to the leaves, and to the nodes at the depth limit, that the last iteration never reached.
    pub pruned: Vec<Vec<Move>>,
    /// How many of either there are in all.
    pub leaves: usize,
    root: Position,
}

impl Tour {
    /// None for an engine that samples, and in any other game.
    pub fn of(source: &Source, table: &mut Table) -> Option<Tour> {
        let (root, (_, plan, _)) = source.root().zip(source.planned())?;
        root.extent().filter(|_| !source.options.algorithm.samples())?;
        let (mut visited, mut reached) = (Vec::new(), HashSet::new());
        let followed = source.follow(table, |tracker| {
            match (&tracker.step, tracker.current().and_then(|frame| frame.position.as_ref())) {
                (Step::Iteration { .. }, _) => reached.clear(),
                (Step::Enter { .. }, Some(node)) => {
                    reached.insert(node.key());
                    visited.push(tracker.move_text().unwrap_or_else(|| name_of(node)));
                }
                _ => {}
            }
            Flow::Continue(())
        });
        let mut tour = Tour { visited, pruned: Vec::new(), leaves: 0, root: root.clone() };
        tour.add_unreached(root, &mut Vec::new(), plan.limits.depth, &reached);
        followed.ok().map(|()| tour)
    }

    fn add_unreached(&mut self, node: &Position, path: &mut Vec<Move>, depth: u32, reached: &HashSet<u64>) {
        if depth == 0 || node.outcome().is_some() {
            self.leaves += 1;
            return self
                .pruned
                .extend((!path.is_empty() && !reached.contains(&node.key())).then(|| path.clone()));
        }
        for mv in node.legal_moves() {
            path.push(mv);
            self.add_unreached(&node.play(mv), path, depth - 1, reached);
            path.pop();
        }
    }

    pub fn name(&self, path: &[Move]) -> String {
        name_of(&self.node(path))
    }

    fn node(&self, path: &[Move]) -> Position {
        path.iter().fold(self.root.clone(), |node, &mv| node.play(mv))
    }

    /// As `I=4`, for a reader who has no picture with the names.
    pub fn pruned_with_values(&self) -> Vec<String> {
        let portraits = self.pruned.iter().filter_map(|path| self.node(path).portrait());
        portraits
            .map(
                |leaf| {
                    if leaf.given.is_empty() { leaf.name } else { format!("{}={}", leaf.name, leaf.given) }
                },
            )
            .collect()
    }

    /// From left to right.
    pub fn pruned_leaves(&self) -> Vec<String> {
        self.pruned.iter().map(|path| self.name(path)).collect()
    }

    /// It names no more than `most` leaves.
    pub fn sentence(&self, most: usize) -> String {
        match &self.pruned_leaves()[..] {
            [] => "No leaf was pruned.".to_owned(),
            names if names.len() > most => {
                format!("Pruned leaves: {}, and {} more.", names[..most].join(", "), names.len() - most)
            }
            names => format!("Pruned leaves: {}.", names.join(", ")),
        }
    }
}

fn name_of(node: &Position) -> String {
    node.portrait().map(|portrait| portrait.name).unwrap_or_default()
}
