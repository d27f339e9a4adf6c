//! The observer that measures the tree, iteration by iteration.

use std::time::Duration;

use super::depth::Pass;
use super::{Candidate, Event, Line, MAX_PLY, Observer, Progress, Pulse, Visit, mapping};
use crate::game::{Game, Score};

/// The leaves that alpha-beta needs when every move is perfectly ordered (Knuth and Moore, 1975).
///
/// ```
/// assert_eq!(plyscope::search::ideal_leaves(3.0, 4), 17.0);
/// ```
pub fn ideal_leaves(branching: f64, depth: u32) -> f64 {
    branching.powi(depth.div_ceil(2) as i32) + branching.powi(depth as i32 / 2) - 1.0
}

/// What one iteration spent on a root move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootMove<M> {
    /// The move.
    pub mv: M,
    /// Nodes below it, its own included.
    pub nodes: u64,
    /// Its score, once searched.
    pub score: Option<Score>,
    /// Whether the score is exact, not just an upper bound.
    pub exact: bool,
}

/// The measurements of one iteration. Cut-offs and branching leave quiescence out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Iteration<M> {
    /// The depth of the iteration.
    pub depth: u32,
    /// Whether it has reached its end.
    pub complete: bool,
    /// Time spent on it.
    pub elapsed: Duration,
    /// Nodes past the horizon.
    pub quiescence_nodes: u64,
    /// Nodes at the horizon: the leaves of the tree proper.
    pub horizon_nodes: u64,
    /// Nodes whose moves were generated.
    pub expanded: u64,
    /// The moves that those had in all.
    pub generated: u64,
    /// Cut-offs.
    pub cutoffs: u64,
    /// Cut-offs by the first move searched.
    pub first_move_cutoffs: u64,
    /// Looks into the transposition table.
    pub probes: u64,
    /// Those that found the position.
    pub hits: u64,
    /// The share of the table in use.
    pub table_fill: f64,
    /// The root moves reached so far, in the order searched.
    pub root_moves: Vec<RootMove<M>>,
    /// How many root moves there are.
    pub root_width: usize,
    /// Nodes entered to try a move cheaply, with a null window or less depth.
    pub scouts: u64,
    /// Those that had to be entered again.
    pub researches: u64,
    by_ply: [u64; MAX_PLY + 1],
}

fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl<M> Iteration<M> {
    fn new(depth: u32) -> Self {
        Iteration {
            depth,
            complete: false,
            elapsed: Duration::ZERO,
            quiescence_nodes: 0,
            horizon_nodes: 0,
            expanded: 0,
            generated: 0,
            cutoffs: 0,
            first_move_cutoffs: 0,
            probes: 0,
            hits: 0,
            table_fill: 0.0,
            root_moves: Vec::new(),
            root_width: 0,
            scouts: 0,
            researches: 0,
            by_ply: [0; MAX_PLY + 1],
        }
    }

    #[rustfmt::skip]
    fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Iteration<N> where M: Copy {
        let converted = |&RootMove { mv, nodes, score, exact }: &RootMove<M>| RootMove { mv: convert(mv), nodes, score, exact };
        let Iteration {
            depth, complete, elapsed, quiescence_nodes, horizon_nodes, expanded, generated, cutoffs,
            first_move_cutoffs, probes, hits, table_fill, ref root_moves, root_width, scouts, researches, by_ply,
        } = *self;
        Iteration {
            depth, complete, elapsed, quiescence_nodes, horizon_nodes, expanded, generated, cutoffs,
            first_move_cutoffs, probes, hits, table_fill, root_width, scouts, researches, by_ply,
            root_moves: root_moves.iter().map(converted).collect(),
        }
    }

    /// Nodes at each ply, from the root to the deepest reached.
    pub fn nodes_by_ply(&self) -> &[u64] {
        &self.by_ply[..self.by_ply.iter().take_while(|&&nodes| nodes > 0).count()]
    }

    /// The deepest ply reached, quiescence included.
    pub fn selective_depth(&self) -> usize {
        self.nodes_by_ply().len().saturating_sub(1)
    }

    /// The share of cheap tries that had to be searched again.
    pub fn research_share(&self) -> Option<f64> {
        share(self.researches, self.scouts)
    }

    /// Positions entered.
    pub fn nodes(&self) -> u64 {
        self.nodes_by_ply().iter().sum()
    }

    /// The branching of a uniform tree of this depth with as many leaves as this one has nodes.
    pub fn effective_branching(&self) -> f64 {
        (self.nodes() as f64).powf(1.0 / f64::from(self.depth))
    }

    /// The mean number of legal moves.
    pub fn mean_moves(&self) -> Option<f64> {
        share(self.generated, self.expanded)
    }

    /// The leaves of a perfectly ordered alpha-beta tree of this depth and mean number of moves.
    pub fn ideal_leaves(&self) -> Option<f64> {
        self.mean_moves().map(|branching| ideal_leaves(branching, self.depth))
    }

    /// Nodes at the horizon for each ideal leaf. A transposition table can bring it below 1.
    pub fn against_ideal(&self) -> Option<f64> {
        self.ideal_leaves().map(|ideal| self.horizon_nodes as f64 / ideal)
    }

    /// The share of cut-offs that the first move caused: how good the move ordering is.
    pub fn first_move_share(&self) -> Option<f64> {
        share(self.first_move_cutoffs, self.cutoffs)
    }

    /// The share of probes that found their position.
    pub fn hit_share(&self) -> Option<f64> {
        share(self.hits, self.probes)
    }

    /// The share of nodes that lie past the horizon.
    pub fn quiescence_share(&self) -> Option<f64> {
        share(self.quiescence_nodes, self.nodes())
    }
}

/// An [`Observer`] that keeps the best lines and an [`Iteration`] for each depth.
#[derive(Clone, Debug)]
pub struct Statistics<M> {
    ended: Vec<Iteration<M>>,
    /// Apart from the others, so that counting a node needs no look-up.
    current: Iteration<M>,
    lines: Vec<Line<M>>,
    turns: (Vec<Line<M>>, u64),
    candidates: Vec<Candidate<M>>,
    passes: Vec<Pass>,
    /// That of each pass.
    best_moves: Vec<M>,
    progress: Progress,
    /// When the current iteration began.
    began: Duration,
    /// Nodes under the root move being searched.
    under_root_move: u64,
    root_alpha: Score,
}

impl<M> Default for Statistics<M> {
    fn default() -> Self {
        Statistics {
            ended: Vec::new(),
            current: Iteration::new(0),
            lines: Vec::new(),
            turns: (Vec::new(), 0),
            candidates: Vec::new(),
            passes: Vec::new(),
            best_moves: Vec::new(),
            progress: Progress::default(),
            began: Duration::ZERO,
            under_root_move: 0,
            root_alpha: -Score::INFINITY,
        }
    }
}

impl<M: Copy> Statistics<M> {
    /// These statistics with their moves in another type.
    pub(crate) fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Statistics<N> {
        let Statistics { progress, began, under_root_move, root_alpha, .. } = *self;
        Statistics {
            ended: self.ended.iter().map(|iteration| iteration.map(convert)).collect(),
            current: self.current.map(convert),
            lines: mapping::lines(&self.lines, convert),
            turns: (mapping::lines(&self.turns.0, convert), self.turns.1),
            candidates: self.candidates.iter().map(|candidate| candidate.map(convert)).collect(),
            passes: self.passes.clone(),
            best_moves: self.best_moves.iter().copied().map(convert).collect(),
            progress,
            began,
            under_root_move,
            root_alpha,
        }
    }

    /// Every iteration so far. The last may still be running.
    pub fn iterations(&self) -> impl DoubleEndedIterator<Item = &Iteration<M>> {
        self.ended.iter().chain(Some(&self.current).filter(|current| current.depth > 0))
    }

    /// The best lines so far.
    pub fn lines(&self) -> &[Line<M>] {
        &self.lines
    }

    /// The best of the whole turns that have been judged, and how many those are in all.
    pub fn turns(&self) -> (&[Line<M>], u64) {
        (&self.turns.0, self.turns.1)
    }

    /// The hybrid's two turns, once it has compared them.
    pub fn candidates(&self) -> &[Candidate<M>] {
        &self.candidates
    }

    /// What the fuzzy policy has decided after each iteration, if it has been asked.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// The pass that counts, with its best move.
    pub(crate) fn deciding(&self) -> Option<(&Pass, M)> {
        let pass = Pass::deciding(&self.passes)?;
        Some((pass, self.best_moves[self.passes.element_offset(pass)?]))
    }

    /// The totals over all iterations.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    fn catch_up(&mut self, progress: Progress) {
        self.progress = progress;
        self.current.elapsed = progress.elapsed.saturating_sub(self.began);
        self.current.table_fill = progress.table_fill;
        self.count_root_move();
    }

    fn count_root_move(&mut self) {
        if let Some(root_move) = self.current.root_moves.last_mut() {
            root_move.nodes = self.under_root_move;
        }
    }

    #[inline(always)]
    pub(crate) fn note(&mut self, ply: usize, event: Event<'_, M>) {
        let iteration = &mut self.current;
        match event {
            Event::Enter { node, visit, .. } => {
                iteration.scouts += u64::from(matches!(visit, Visit::Scout | Visit::Reduced));
                iteration.researches += u64::from(visit == Visit::Research);
                iteration.by_ply[ply] += 1;
                iteration.horizon_nodes += u64::from(node.depth == 0);
                iteration.quiescence_nodes += u64::from(node.depth < 0);
                self.under_root_move += 1;
            }
            Event::Probed { entry, .. } => {
                iteration.probes += 1;
                iteration.hits += u64::from(entry.is_some());
            }
            Event::Expanded { moves, quiescence: false } => {
                iteration.expanded += 1;
                iteration.generated += moves as u64;
            }
            Event::Cutoff { searched, quiescence: false, .. } => {
                iteration.cutoffs += 1;
                iteration.first_move_cutoffs += u64::from(searched == 1);
            }
            _ => {}
        }
        if ply == 0 {
            self.observe_root(event);
        }
    }

    #[cold]
    fn observe_root(&mut self, event: Event<'_, M>) {
        match event {
            Event::IterationStarted { depth } => {
                let last = std::mem::replace(&mut self.current, Iteration::new(depth));
                self.ended.extend(Some(last).filter(|last| last.depth > 0));
                (self.began, self.root_alpha) = (self.progress.elapsed, -Score::INFINITY);
            }
            Event::Expanded { moves, .. } => self.current.root_width = moves,
            Event::Chose { mv, .. } => {
                self.under_root_move = 0;
                self.current.root_moves.push(RootMove { mv, nodes: 0, score: None, exact: false });
            }
            Event::Scored { score, window, .. } => {
                self.count_root_move();
                if let Some(root_move) = self.current.root_moves.last_mut() {
                    (root_move.score, root_move.exact) = (Some(score), score > self.root_alpha);
                }
                self.root_alpha = window.alpha;
            }
            Event::Decided { pass, best } => {
                // An outside engine may tell of one depth more than once.
                let earlier = self.passes.partition_point(|other| other.depth < pass.depth);
                self.passes.splice(earlier.., [pass.clone()]);
                self.best_moves.splice(earlier.., [best]);
            }
            Event::Lines { lines } => self.lines = lines.to_vec(),
            Event::Judged { turns, all } => self.turns = (turns.to_vec(), all),
            Event::Compared { candidates } => self.candidates = candidates.to_vec(),
            Event::IterationEnded { complete, progress } => {
                self.catch_up(progress);
                self.current.complete = complete;
            }
            _ => {}
        }
    }

    /// Replaces measured times with ones that follow from the node counts, for repeatable pictures.
    #[cfg(test)]
    pub(crate) fn fix_speed(&mut self, per_node: Duration) {
        self.progress.elapsed = per_node * self.progress.nodes as u32;
        for iteration in self.ended.iter_mut().chain([&mut self.current]) {
            iteration.elapsed = per_node * iteration.nodes() as u32;
        }
        for pass in &mut self.passes {
            let so_far =
                self.ended.iter().chain([&self.current]).filter(|iteration| iteration.depth <= pass.depth);
            pass.elapsed = so_far.map(|iteration| iteration.elapsed).sum();
        }
    }
}

impl<G: Game> Observer<G> for Statistics<G::Move> {
    #[inline(always)]
    fn observe(&mut self, _position: &G, ply: usize, event: Event<'_, G::Move>) {
        self.note(ply, event);
    }

    fn watches_weighing(&self) -> bool {
        false
    }

    fn pulse(&mut self, progress: Progress) -> Pulse {
        self.catch_up(progress);
        Pulse::Go
    }
}
