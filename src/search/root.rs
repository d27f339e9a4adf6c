//! The root of a search: iterative deepening, and keeping several lines.

use std::cmp::Reverse;

use super::crew::{Choice, Claims};
use super::depth::{Finding, Steering};
use super::endings::{follow, move_results};
use super::observer::Audience;
use super::pairs;
use super::searcher::{Searched, Searcher};
use super::{
    Event, Line, MAX_DEPTH, Node, Observer, Priority, Report, Request, Stop, Switch, Table, Visit, Window,
};
use crate::game::{Captures, Evaluator, Ground, Score};

/// Runs minimax, alpha-beta or PVS on a game that is not over.
pub(super) fn search<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut dyn Observer<G>,
) -> Report<G::Move> {
    if const { !G::COMPACT } && !observer.watches_nodes() {
        search_watched(request, evaluator, table, &mut Audience::<G, false>::new(observer))
    } else {
        search_watched(request, evaluator, table, &mut Audience::<G, true>::new(observer))
    }
}

fn search_watched<G: Captures>(
    request: &Request<G>,
    evaluator: &impl Evaluator<G>,
    table: &Table,
    observer: &mut impl Observer<G>,
) -> Report<G::Move> {
    let mut searcher = Searcher::new(request, evaluator, table, observer);
    let (position, mut moves) = (request.history.position(), request.root_moves());
    let results =
        request.options.has(Switch::Endings).then(|| move_results(request.history, evaluator)).flatten();
    if let Some(results) = &results {
        moves = results.iter().map(|result| result.mv).filter(|mv| moves.contains(mv)).collect();
    }
    if G::PAIRS {
        if request.options.has(Switch::Threats) {
            searcher.meter.nodes_per_pulse = pairs::NODES_PER_PULSE;
        }
        let is_narrowed = moves.len() < position.count_moves();
        searcher.shortlists.is_root_generous = is_narrowed || request.options.lines >= moves.len();
        let leading = searcher.list_turn(position, 0, false).to_vec();
        moves = if searcher.shortlists.is_root_generous { moves } else { leading };
    }
    let (wanted, is_in_table) = (request.options.lines.max(1), results.is_some());
    let mut root = Root {
        position,
        moves,
        lines: Vec::new(),
        wanted,
        finished_depth: 0,
        is_in_table,
        is_desperate: false,
        spent: Vec::new(),
    };
    let static_eval = searcher.static_eval(position, 0);
    let stop = searcher.deepen(&mut root, request);
    if root.lines.is_empty() {
        root.moves.truncate(1);
        root.lines.push(Line::new(static_eval, 0, root.moves));
    }
    for line in root.lines.iter_mut().filter(|_| is_in_table) {
        follow(request.history, evaluator, &mut line.moves);
    }
    let (meter, score) = (&searcher.meter, root.lines[0].score);
    let (nodes, leaves, elapsed) = (meter.nodes, meter.leaves, meter.elapsed());
    if request.options.has(Switch::Memory) {
        table.keep(searcher.moves.histories);
    }
    Report { lines: root.lines, depth: root.finished_depth, nodes, leaves, elapsed, stop, score }
}

struct Root<'a, G: Captures> {
    position: &'a G,
    /// The moves to search.
    moves: Vec<G::Move>,
    /// This iteration's lines, best first; then, until it has enough, those left from the iteration before.
    lines: Vec<Line<G::Move>>,
    wanted: usize,
    finished_depth: u32,
    /// Whether the end-game tables have it. They then give the order of `moves`, which decides between draws.
    is_in_table: bool,
    /// Whether its shortlist has been widened.
    is_desperate: bool,
    /// The nodes that this iteration has spent on each move.
    spent: Vec<(G::Move, u64)>,
}

impl<G: Captures> Root<'_, G> {
    /// The score that a move must beat to earn a line in the iteration to `depth`.
    fn threshold(&self, depth: u32) -> Score {
        let last = self.lines.get(self.wanted - 1).filter(|line| line.depth == depth);
        last.map_or(-Score::INFINITY, |line| line.score)
    }

    fn admit(&mut self, line: Line<G::Move>) {
        self.lines.retain(|old| old.moves[0] != line.moves[0]);
        self.lines.push(line);
        self.lines.sort_by_cached_key(|line| Reverse((line.depth, line.score)));
        self.lines.truncate(self.wanted);
    }

    /// The best move's share of the iteration. Further lines are left out, since one line would only refute them.
    fn best_share(&self) -> Option<f64> {
        let place = |mv| self.lines.iter().position(|line| line.moves[0] == mv);
        let nodes_of = |wanted| {
            self.spent.iter().filter(|&&(mv, _)| place(mv) == wanted).map(|(_, nodes)| nodes).sum::<u64>()
        };
        let [best, refuted] = [Some(0), None].map(nodes_of);
        (best > 0).then(|| best as f64 / (best + refuted) as f64)
    }

    fn is_solved(&self) -> bool {
        let is_proved = |line: &Line<_>| {
            line.score
                .proof()
                .is_some_and(|end| end.ground == Ground::End && (G::PAIRS || end.plies <= line.depth))
        };
        self.is_in_table || self.lines.iter().all(is_proved)
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Shallow iterations cost little, and what they learn orders the moves of the deep ones.
    fn deepen(&mut self, root: &mut Root<G>, request: &Request<G>) -> Stop {
        let limits = request.limits;
        let last_depth = limits.depth.clamp(1, MAX_DEPTH);
        let first_depth = if self.options.has(Switch::Deepening) { 1 } else { last_depth };
        let is_paced = self.options.has(Switch::Pacing) && self.meter.share_of_usual().is_some();
        let plain = (is_paced && request.steering.is_none()).then(Steering::plain);
        let (position, mut findings) = (root.position, Vec::new());
        for depth in first_depth..=last_depth {
            if request.is_helper && self.crew.is_some_and(|crew| crew.has_finished(depth)) {
                continue;
            }
            let node = Node { ply: 0, depth: depth as i32, window: Window::FULL };
            self.iteration = depth as usize;
            self.tell(position, node, Event::IterationStarted { depth });
            let iteration =
                self.visit(position, None, node, Visit::Plain, |searcher| searcher.search_root(root, node));
            self.tell(
                position,
                node,
                Event::IterationEnded { complete: iteration.is_ok(), progress: self.progress() },
            );
            if let Err(stop) = iteration {
                return stop;
            }
            root.finished_depth = depth;
            self.crew.inspect(|crew| crew.finish(depth));
            if !root.is_desperate
                && !self.shortlists.is_root_generous
                && self.is_desperate(position, 0, root.lines[0].score)
            {
                (root.moves, root.is_desperate) = (self.list_turn(position, 0, true).to_vec(), true);
                continue;
            }
            if root.is_solved() || request.ends_at_proof && !root.lines[0].score.is_estimate() {
                return Stop::Solved;
            }
            if let Some(steering) = request.steering.or(plain.as_ref())
                && let Err(stop) = self.steer(steering, root, node, &mut findings)
            {
                return stop;
            }
        }
        Stop::Depth
    }

    /// Asks the fuzzy policy whether to go on.
    #[cold]
    fn steer(
        &mut self,
        steering: &Steering,
        root: &Root<G>,
        node: Node,
        findings: &mut Vec<Finding<G::Move>>,
    ) -> Result<(), Stop> {
        let (best, clock) = (root.lines[0].moves[0], self.meter.share_of_usual());
        findings.push(Finding {
            depth: root.finished_depth,
            best,
            score: root.lines[0].score,
            share: root.best_share(),
            nodes: self.meter.nodes.div_ceil(root.lines.len() as u64),
            elapsed: self.meter.elapsed(),
            spent: clock.map(|(spent, _)| spent * 100.0 / f64::from(self.options.params.pacing_share)),
        });
        let pass = steering.judge(findings);
        self.tell(root.position, node, Event::Decided { pass: &pass, best });
        match clock {
            // The observer may want to hold the search at just this point.
            _ if !steering.is_binding => self.pulse(),
            Some((_, stop)) if root.moves.len() == 1 || !pass.continues => Err(stop),
            _ => pass.continues.then_some(()).ok_or(Stop::Depth),
        }
    }

    /// Like any other node, except that alpha is the score of the last line wanted, not of the best.
    fn search_root(&mut self, root: &mut Root<G>, node: Node) -> Searched {
        let (position, depth) = (root.position, node.depth as u32);
        if G::PAIRS
            && !self.shortlists.is_root_generous
            && let Some((score, moves)) = self.forced_line(position, node)
        {
            root.lines = vec![Line::new(score, depth, moves)];
            self.tell(position, node, Event::Lines { lines: &root.lines });
            return Ok(score);
        }
        let moves = self.order_root(root);
        self.tell(position, node, Event::Expanded { moves: moves.len(), quiescence: false });
        let mut window = node.window;
        root.spent.clear();
        let last_scores: Vec<_> = root.lines.iter().map(|line| line.score).collect();
        let mut fresh =
            moves.into_iter().enumerate().map(|(index, (mv, priority))| Choice { mv, index, priority });
        let mut claims = Claims::new(self.crew, node.depth);
        while let Some(choice @ Choice { mv, index, priority }) = claims.next(|| fresh.next()) {
            let (child, here, before) = (position.play(mv), Node { window, ..node }, self.meter.nodes);
            if index >= root.wanted && !claims.claim(choice, child.key()) {
                continue;
            }
            self.tell(position, node, Event::Chose { mv, index: root.spent.len(), priority });
            let reduction = self.reduction(position, here, (index + 1).saturating_sub(root.wanted), priority);
            let score = match last_scores.get(index) {
                Some(&last) if self.may_aspire(here, last) => {
                    self.search_aspiring(position, mv, here, last)?
                }
                _ if reduction > 0 => self.search_reduced(position, mv, &child, here, reduction)?,
                _ => self.search_move(position, mv, &child, here, index >= root.wanted)?,
            };
            claims.release();
            root.spent.push((mv, self.meter.nodes - before));
            if score > root.threshold(depth) {
                self.variations.adopt(0, mv);
                root.admit(Line::new(score, depth, self.variations.line(0)));
                window = self.narrowed(window, root.threshold(depth));
                self.tell(position, node, Event::Lines { lines: &root.lines });
            }
            self.tell(position, node, Event::Scored { mv, score, best: root.lines[0].score, window });
        }
        Ok(root.lines[0].score)
    }

    /// The earlier best moves go first, so an iteration that is cut short can only have improved on them.
    fn order_root(&mut self, root: &Root<G>) -> Vec<(G::Move, Priority)> {
        if root.is_in_table {
            return root.moves.iter().map(|&mv| (mv, Priority::Generated)).collect();
        }
        let mut ordered: Vec<_> =
            root.lines.iter().map(|line| (line.moves[0], Priority::EarlierBest)).collect();
        if G::PAIRS {
            self.list_turn(root.position, 0, root.is_desperate);
            let others = root.moves.iter().filter(|&&mv| root.lines.iter().all(|line| line.moves[0] != mv));
            ordered.extend(others.map(|&mv| (mv, Priority::Generated)));
            return ordered;
        }
        let (is_narrowed, earlier) = (root.moves.len() < root.position.count_moves(), ordered.len());
        let mut picker = self.moves.open(0, None, None);
        while self.advance(root.position, &mut picker) {
            while let Some((mv, priority)) = self.moves.pick(&mut picker) {
                let is_new = ordered[..earlier].iter().all(|&(other, _)| other != mv);
                ordered
                    .extend((is_new && (!is_narrowed || root.moves.contains(&mv))).then_some((mv, priority)));
            }
        }
        ordered
    }
}
