//! The moves between a book's positions: their minimax values, and the cheapest ways out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::any::Move;
use crate::book::{Book, Node};
use crate::game::{Game, Score};
use crate::lab::Shard;

/// A line in which a side leads by this many pieces is not followed further.
const DECIDED_PIECES: f64 = 2.0;
/// A line belongs to a shard by its position after so many plies. Every shard grows what comes before.
const SHARD_PLY: u32 = 4;

#[derive(Clone, Copy)]
struct Edge {
    mv: Move,
    child: usize,
    /// Whether the other side is then to move.
    flips: bool,
}

/// For each position, its moves that stay in the book.
pub struct Graph(Vec<Vec<Edge>>);

impl Graph {
    pub fn of(book: &Book) -> Graph {
        let edges = |Node { position, .. }: &Node| {
            let edge = |mv| {
                let child = position.play(mv);
                Some(Edge {
                    mv,
                    child: book.place_of(&child)?,
                    flips: child.side_to_move() != position.side_to_move(),
                })
            };
            position.legal_moves().into_iter().filter_map(edge).collect()
        };
        Graph(book.nodes().iter().map(edges).collect())
    }

    pub fn stays_in(&self, place: usize, mv: Move) -> bool {
        self.0[place].iter().any(|edge| edge.mv == mv)
    }

    pub fn minimax(&self, book: &mut Book) {
        let exits: Vec<_> = book.nodes().iter().map(|node| node.exit.map(|exit| exit.score)).collect();
        book.nodes_mut().iter_mut().zip(self.values(&exits)).for_each(|(node, value)| node.value = value);
    }

    /// Lines can go round in circles, so each position gets two bounds: what its side to move can force if endless
    /// play is a loss, and if it is a win. Its value is the one between them that is nearest to a draw.
    fn values(&self, exits: &[Option<Score>]) -> Vec<Score> {
        let (mut bounds, mut has_changed) = (vec![[-Score::INFINITY, Score::INFINITY]; exits.len()], true);
        while std::mem::take(&mut has_changed) {
            for (place, edges) in self.0.iter().enumerate().rev() {
                let best = |end: usize| {
                    let of = |edge: &Edge| {
                        bounds[edge.child][end ^ usize::from(edge.flips)].flipped_if(edge.flips)
                    };
                    edges.iter().map(of).chain(exits[place]).max().unwrap_or(Score::ZERO)
                };
                let narrowed = [best(0), best(1)];
                has_changed |= std::mem::replace(&mut bounds[place], narrowed) != narrowed;
            }
        }
        bounds.into_iter().map(|[least, most]| Score::ZERO.max(least).min(most)).collect()
    }

    /// The exits that are worth taking in, the cheapest first, by Dijkstra's algorithm.
    pub fn cheapest_exits(&self, book: &Book, ply_cost: u32, shard: Option<Shard>) -> Vec<(usize, Move)> {
        let (nodes, mut exits) = (book.nodes(), Vec::new());
        let decided = (DECIDED_PIECES * book.root().game().piece_points) as i32;
        let mut is_reached = vec![false; nodes.len()];
        let mut queue = BinaryHeap::from([Reverse((0_u64, 0_u32, 0_usize))]);
        while let Some(Reverse((cost, ply, place))) = queue.pop() {
            let node = &nodes[place];
            let is_theirs =
                |shard: Shard| ply == SHARD_PLY && !shard.has(node.position.canonical_key() as u32);
            if std::mem::replace(&mut is_reached[place], true) || shard.is_some_and(is_theirs) {
                continue;
            }
            let after =
                |score: Score| cost + u64::from(ply_cost + node.value.points().abs_diff(score.points()));
            for edge in &self.0[place] {
                queue.push(Reverse((
                    after(nodes[edge.child].value.flipped_if(edge.flips)),
                    ply + 1,
                    edge.child,
                )));
            }
            let Some(exit) = node.exit else { continue };
            let child = node.position.play(exit.mv);
            // Every first move gets a value of its own, however bad it is.
            if (place == 0 || exit.score.points().abs() < decided)
                && child.outcome().is_none()
                && !child.is_dead()
            {
                exits.push((if place == 0 { 0 } else { after(exit.score) }, place, exit.mv));
            }
        }
        exits.sort_unstable_by_key(|&(cost, place, _)| (cost, place));
        exits.into_iter().map(|(_, place, mv)| (place, mv)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::any::GameSettings;

    /// The first two positions lead to each other, and each has an exit.
    fn circle(exits: [i32; 2]) -> Vec<i32> {
        let mv = GameSettings::default().new_game().legal_moves()[0];
        let graph = Graph([1, 0].map(|child| vec![Edge { mv, child, flips: true }]).to_vec());
        graph
            .values(&exits.map(|points| Some(Score::estimate(points))))
            .iter()
            .map(|value| value.points())
            .collect()
    }

    #[test]
    fn a_circle_is_a_draw_unless_a_side_does_better_to_leave_it() {
        assert_eq!(circle([-30, -50]), [0, 0]);
        assert_eq!(circle([30, -50]), [30, -30]);
        assert_eq!(circle([30, -10]), [30, -10]);
        assert_eq!(circle([-30, 20]), [-20, 20]);
    }
}
