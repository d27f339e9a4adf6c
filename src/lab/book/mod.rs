//! Growing an opening book by drop-out expansion (Lincke, 2000).
//!
//! Each position keeps its *exit*: the best move that leaves the book, by a search. The exits that are cheapest to reach
//! are taken into the book, where a line costs its length and all that its moves give away.

mod graph;

use std::ops::ControlFlow;
use std::path::Path;

use super::{LabError, Moment, Shard, Watcher, map_out};
use crate::any::Move;
use crate::book::{Book, Exit};
use crate::engine::Engine;
use crate::game::{Game, History};
use graph::Graph;

/// A round adds this share of the book, so that minimax and saving cost little beside its searches.
const ROUNDS_PER_SIZE: usize = 50;
const LEAST_ROUND: usize = 8;

pub struct Growth<'a> {
    pub engine: &'a Engine,
    pub positions: usize,
    /// The points that a ply counts for.
    pub ply_cost: u32,
    pub shard: Option<Shard>,
    pub threads: usize,
}

impl Growth<'_> {
    /// Grows a book until it is large enough or has no line left open, and saves it after each round.
    pub fn run(&self, book: &mut Book, path: &Path, watch: Watcher) -> Result<(), LabError> {
        loop {
            let graph = Graph::of(book);
            self.find_exits(book, &graph, watch)?;
            graph.minimax(book);
            book.write(path).map_err(LabError::at(path))?;
            let size = book.nodes().len();
            let wanted = (size / ROUNDS_PER_SIZE).max(LEAST_ROUND).min(self.positions.saturating_sub(size));
            let exits = graph.cheapest_exits(book, self.ply_cost, self.shard);
            exits.into_iter().take(wanted).for_each(|(place, mv)| _ = book.add(place, mv));
            if book.nodes().len() == size {
                return Ok(());
            }
        }
    }

    /// Searches the new positions, and those whose exit has been taken in, without the moves that stay in the book.
    fn find_exits(&self, book: &mut Book, graph: &Graph, watch: Watcher) -> Result<(), LabError> {
        let mut open: Vec<(usize, Vec<Move>)> = Vec::new();
        for (place, node) in book.nodes_mut().iter_mut().enumerate() {
            node.exit.take_if(|exit| graph.stays_in(place, exit.mv));
            if node.exit.is_none() {
                let mut moves = node.position.legal_moves();
                moves.retain(|&mv| !graph.stays_in(place, mv));
                open.extend((!moves.is_empty()).then_some((place, moves)));
            }
        }
        let (mut exits, size) = (Vec::new(), book.nodes().len());
        let flow = map_out(
            &open,
            self.threads,
            |(place, moves), table, halt| {
                let history = History::new(book.nodes()[*place].position.clone());
                let report =
                    self.engine.run(table, &history, &self.engine.plan_to_play(&history, 1, moves), halt);
                report.best_move().map(|mv| Exit { mv, score: report.score() })
            },
            |exit| {
                exits.extend(exit);
                watch(Moment::Counted { done: size, total: self.positions.max(size), unit: "positions" })
            },
        );
        if flow == ControlFlow::Break(()) {
            return Err(LabError::Interrupted);
        }
        open.iter().zip(exits).for_each(|(&(place, _), exit)| book.nodes_mut()[place].exit = exit);
        Ok(())
    }
}
