//! The root of a search: iterative deepening, and keeping several lines.

use std::cmp::Reverse;

use super::searcher::{Searched, Searcher};
use super::{
    Event, Line, MAX_DEPTH, Node, Observer, Priority, Report, Request, Stop, Switch, Table, Visit, Window,
};
use crate::game::{Captures, Evaluator, Score};

/// Runs minimax, alpha-beta or PVS on a game that is not over.
pub(super) fn search<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &mut Table,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let mut searcher = Searcher::new(request, evaluator, table, observer);
    let (position, moves) = (request.history.position(), request.root_moves());
    let mut root =
        Root { position, moves, lines: Vec::new(), wanted: request.options.lines.max(1), finished_depth: 0 };
    let stop = searcher.deepen(&mut root, request.limits.depth.clamp(1, MAX_DEPTH));
    if root.lines.is_empty() {
        root.moves.truncate(1);
        root.lines.push(Line {
            score: evaluator.evaluate(position),
            depth: 0,
            moves: root.moves,
            samples: None,
        });
    }
    let (meter, score) = (&searcher.meter, root.lines[0].score);
    let (nodes, leaves, elapsed) = (meter.nodes, meter.leaves, meter.elapsed());
    Report { lines: root.lines, depth: root.finished_depth, nodes, leaves, elapsed, stop, score }
}

struct Root<'a, G: Captures> {
    position: &'a G,
    /// The moves to search.
    moves: Vec<G::Move>,
    /// This pass's lines, best first; then, until it has enough, those left from the pass before.
    lines: Vec<Line<G::Move>>,
    wanted: usize,
    finished_depth: u32,
}

impl<G: Captures> Root<'_, G> {
    /// The score that a move must beat to earn a line in the pass to `depth`.
    fn threshold(&self, depth: u32) -> Score {
        let last = self.lines.get(self.wanted - 1).filter(|line| line.depth == depth);
        last.map_or(-Score::INFINITY, |line| line.score)
    }

    fn admit(&mut self, line: Line<G::Move>) {
        self.lines.retain(|old| old.moves[0] != line.moves[0]);
        self.lines.push(line);
        self.lines.sort_by_key(|line| Reverse((line.depth, line.score)));
        self.lines.truncate(self.wanted);
    }

    fn is_solved(&self) -> bool {
        let is_proved =
            |line: &Line<_>| line.score.proof().is_some_and(|end| !end.stalled && end.plies <= line.depth);
        self.lines.iter().all(is_proved)
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Shallow passes cost little, and what they learn orders the moves of the deep ones.
    fn deepen(&mut self, root: &mut Root<G>, last_depth: u32) -> Stop {
        let first_depth = if self.options.has(Switch::Deepening) { 1 } else { last_depth };
        let position = root.position;
        for depth in first_depth..=last_depth {
            let node = Node { ply: 0, depth: depth as i32, window: Window::FULL };
            self.tell(position, node, Event::IterationStarted { depth });
            let pass =
                self.visit(position, None, node, Visit::Plain, |searcher| searcher.search_root(root, node));
            self.tell(
                position,
                node,
                Event::IterationEnded { complete: pass.is_ok(), progress: self.progress() },
            );
            if let Err(stop) = pass {
                return stop;
            }
            root.finished_depth = depth;
            if root.is_solved() {
                return Stop::Solved;
            }
        }
        Stop::Depth
    }

    /// Like any other node, except that alpha is the score of the last line wanted, not of the best.
    fn search_root(&mut self, root: &mut Root<G>, node: Node) -> Searched {
        let (position, depth) = (root.position, node.depth as u32);
        let moves = self.order_root(root);
        self.tell(position, node, Event::Expanded { moves: moves.len(), quiescence: false });
        let mut window = node.window;
        for (index, (mv, priority)) in moves.into_iter().enumerate() {
            self.tell(position, node, Event::Chose { mv, index, priority });
            let score = self.search_move(position, mv, Node { window, ..node }, index >= root.wanted)?;
            if score > root.threshold(depth) {
                self.variations.adopt(0, mv);
                root.admit(Line { score, depth, moves: self.variations.line(0), samples: None });
                window = self.narrowed(window, root.threshold(depth));
                self.tell(position, node, Event::Lines { lines: &root.lines });
            }
            self.tell(position, node, Event::Scored { mv, score, best: root.lines[0].score, window });
        }
        Ok(root.lines[0].score)
    }

    /// The earlier best moves go first, so a pass that is cut short can only have improved on them.
    fn order_root(&mut self, root: &Root<G>) -> Vec<(G::Move, Priority)> {
        let earlier: Vec<_> = root.lines.iter().map(|line| line.moves[0]).collect();
        let moves = self.moves.push_all(root.position, 0, None);
        let is_wanted = |mv: &G::Move| root.moves.len() == moves.len() || root.moves.contains(mv);
        let others = moves
            .clone()
            .map(|next| self.moves.pick(next..moves.end))
            .filter(|(mv, _)| !earlier.contains(mv) && is_wanted(mv));
        let ordered = earlier.iter().map(|&mv| (mv, Priority::EarlierBest)).chain(others).collect();
        self.moves.pop(moves);
        ordered
    }
}
