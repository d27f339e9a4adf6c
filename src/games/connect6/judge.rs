//! All that a Connect6 engine judges a position by.

use std::sync::Arc;

use crate::game::connect6::network::{Network, inputs};
use crate::game::connect6::{Connect6, Crossings, Point, RoadCounter, certain_winner};
use crate::game::{Evaluator, Score, Sieve, Term};

#[derive(Clone, Debug)]
pub struct Judge {
    pub roads: RoadCounter,
    pub network: Arc<Network>,
}

impl Evaluator<Connect6> for Judge {
    type Memory = Crossings;

    #[inline(always)]
    fn evaluate(&self, position: &Connect6) -> Score {
        self.roads.evaluate(position)
    }

    #[inline(always)]
    fn learned(&self, position: &Connect6, before: &Crossings, now: &mut Crossings) -> Score {
        match certain_winner(position) {
            Some(_) => self.roads.evaluate(position),
            None => self.network.score(&inputs(position, before, now)),
        }
    }

    fn terms(&self, position: &Connect6) -> Vec<Term> {
        self.roads.terms(position)
    }

    fn shortlist(&self, position: &Connect6, filter: Sieve, list: &mut Vec<Point>) -> usize {
        // The network has never seen an empty board, on which only the centre makes sense.
        if position.placed() == 0 && filter.keeps_forced {
            list.push(Point::CENTRE);
            return list.len();
        }
        self.roads.shortlist(position, filter, list)
    }

    fn promise(&self, position: &Connect6) -> Vec<(Point, i32)> {
        self.roads.promise(position)
    }

    fn prove(&self, position: &Connect6, effort: u32, line: &mut dyn FnMut(Point)) -> bool {
        self.roads.prove(position, effort, line)
    }

    fn defences(
        &self,
        position: &Connect6,
        effort: u32,
        is_beaten: &mut dyn FnMut([Point; 2]) -> bool,
    ) -> bool {
        self.roads.defences(position, effort, is_beaten)
    }
}
