//! Generating moves and choosing which to search next. Alpha-beta prunes most when the best comes first.

use std::ops::Range;

use super::{MAX_PLY, Options, Switch};
use crate::game::Captures;

/// Why a move is searched where it is. Each reason outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Priority {
    /// It is next in generated order.
    Generated,
    /// It has earned this much by causing cut-offs elsewhere.
    History(u32),
    /// It has just caused a cut-off in a sibling position.
    Killer,
    /// It takes a piece.
    Capture,
    /// The hash table remembers it as best here.
    TableMove,
    /// At the root: it was among the best in the pass before.
    EarlierBest,
}

/// Ranks are plain numbers so that picking the highest is a tight loop. History scores lie below these.
const KILLER: u32 = 1 << 28;
const CAPTURE: u32 = 1 << 29;
const TABLE_MOVE: u32 = 1 << 30;

/// The moves of every node on the current path, in one buffer, and what past cut-offs say of them.
pub(super) struct MoveStack<G: Captures> {
    moves: Vec<G::Move>,
    ranks: Vec<u32>,
    /// Whether to rank by anything but the table move.
    ordering: bool,
    reverse: bool,
    killers: [[Option<G::Move>; 2]; MAX_PLY + 1],
    /// By side and move id.
    history: [Vec<u32>; 2],
}

impl<G: Captures> MoveStack<G> {
    pub fn new(options: &Options) -> Self {
        let room = G::MOST_MOVES * MAX_PLY;
        MoveStack {
            moves: Vec::with_capacity(room),
            ranks: Vec::with_capacity(room),
            ordering: options.has(Switch::Ordering),
            reverse: options.has(Switch::Reverse),
            killers: [[None; 2]; MAX_PLY + 1],
            history: [vec![0; G::MOVE_IDS], vec![0; G::MOVE_IDS]],
        }
    }

    /// Pushes every legal move, and returns where they are.
    pub fn push_all(&mut self, position: &G, ply: usize, table_move: Option<u16>) -> Range<usize> {
        let start = self.moves.len();
        position.visit_moves(|mv| self.moves.push(mv));
        if self.reverse {
            self.moves[start..].reverse();
        }
        let (history, killers) = (&self.history[position.side_to_move().index()], self.killers[ply]);
        self.ranks.extend(self.moves[start..].iter().map(|&mv| {
            let id = G::move_id(mv);
            if table_move == Some(id) {
                TABLE_MOVE
            } else if !self.ordering {
                0
            } else if position.is_capture(mv) {
                CAPTURE
            } else if killers.contains(&Some(mv)) {
                KILLER + u32::from(killers[0] == Some(mv))
            } else {
                history[usize::from(id)]
            }
        }));
        start..self.moves.len()
    }

    /// Pushes the captures alone.
    #[inline]
    pub fn push_captures(&mut self, position: &G) -> Range<usize> {
        let start = self.moves.len();
        position.visit_captures(|mv| {
            self.moves.push(mv);
            self.ranks.push(CAPTURE);
        });
        start..self.moves.len()
    }

    /// Drops a node's moves when it is left.
    #[inline]
    pub fn pop(&mut self, moves: Range<usize>) {
        self.moves.truncate(moves.start);
        self.ranks.truncate(moves.start);
    }

    /// Brings the highest-ranked of the `remaining` moves to their front. Most nodes need only their
    /// first move, so this beats sorting.
    #[inline]
    pub fn pick(&mut self, remaining: Range<usize>) -> (G::Move, Priority) {
        let (moves, ranks) = (&mut self.moves[remaining.clone()], &mut self.ranks[remaining]);
        let (mut best, mut rank) = (0, ranks[0]);
        for (index, &other) in ranks.iter().enumerate() {
            if other > rank {
                (best, rank) = (index, other);
            }
        }
        if self.ordering {
            moves.swap(0, best);
        } else if best > 0 {
            // The others must stay in generated order.
            moves[..=best].rotate_right(1);
        }
        ranks.swap(0, best);
        let priority = match rank {
            0 => Priority::Generated,
            1..KILLER => Priority::History(rank),
            KILLER..CAPTURE => Priority::Killer,
            CAPTURE..TABLE_MOVE => Priority::Capture,
            TABLE_MOVE.. => Priority::TableMove,
        };
        (moves[0], priority)
    }

    /// A quiet move that refutes one position often refutes its siblings, and others like it.
    #[inline]
    pub fn reward(&mut self, position: &G, mv: G::Move, ply: usize, depth: i32) {
        if !self.ordering || position.is_capture(mv) {
            return;
        }
        let killers = &mut self.killers[ply];
        if killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        // Deep cut-offs are rarer and save more, so they weigh more.
        let earned = &mut self.history[position.side_to_move().index()][usize::from(G::move_id(mv))];
        *earned = (*earned + (depth * depth) as u32).min(KILLER - 1);
    }
}
