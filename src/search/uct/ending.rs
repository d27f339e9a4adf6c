//! The exact solver at work beside the playouts. They say which root move to try to prove next.

use super::tree::{NodeIndex, ROOT, Tree};
use crate::game::{Evaluator, Game, Outcome};
use crate::search::proof::Solver;
use crate::search::{Line, Samples};

/// The solver's nodes at each pulse, which take about as long as the simulations between two.
const EFFORT: u32 = 400;

pub(super) struct Ending<G: Game> {
    solver: Solver<G>,
    /// The root's children whose results are proven.
    proven: Vec<(NodeIndex, Outcome)>,
}

impl<G: Game> Ending<G> {
    pub fn new(solver: Solver<G>) -> Self {
        Ending { solver, proven: Vec::new() }
    }

    pub fn proven(&self) -> impl Iterator<Item = NodeIndex> {
        self.proven.iter().map(|&(child, _)| child)
    }

    /// Works on the most visited open move. Returns whether so many moves are proven to win, or all are proven.
    pub fn advance(
        &mut self,
        tree: &Tree<G::Move>,
        root: &G,
        evaluator: &impl Evaluator<G>,
        wanted: usize,
    ) -> bool {
        let (win, mut effort) = (Outcome::Win(root.side_to_move()), 0..EFFORT);
        while self.proven.iter().filter(|&&(_, outcome)| outcome == win).count() < wanted
            && let Some(child) = tree
                .children(ROOT)
                .filter(|&child| self.proven().all(|proven| proven != child))
                .max_by_key(|&child| tree.visits(child))
            && let Some(mv) = tree.move_to(child)
        {
            match self.solver.outcome(&root.play(mv), evaluator, &mut || effort.next().is_some()) {
                Ok(outcome) => self.proven.push((child, outcome)),
                Err(_) => return false,
            }
        }
        true
    }

    /// Puts what is proven in the place of what was sampled. The lines are those of the root's children, in order.
    pub fn correct(
        &self,
        lines: &mut [Line<G::Move>],
        first: NodeIndex,
        root: &G,
        evaluator: &impl Evaluator<G>,
    ) {
        for &(child, outcome) in &self.proven {
            let line = &mut lines[(child - first) as usize];
            let win_rate = (outcome == Outcome::Win(root.side_to_move())).into();
            let samples = line.samples.map(|samples| Samples { win_rate, ..samples });
            *line = Line { samples, ..self.solver.line(root, line.moves[0], outcome, evaluator) };
        }
    }
}
