//! The search of one node: the algorithm itself.
//!
//! It is written as negamax: every score is for the side to move, so one routine serves both sides. It is
//! fail-soft: a node returns the best score that it saw, even outside its window.

use super::crew::{Choice, Claims};
use super::dispatch::search_node;
use super::ordering::Picker;
use super::searcher::{Searched, Searcher};
use super::singular::Singularity;
use super::{
    Algorithm, Bound, Entry, Event, Leaf, MAX_PLY, Node, Observer, Shortcut, Stop, Switch, Visit, Window,
};
use crate::game::{Captures, Evaluator, Outcome, Score};

/// The best that a node has found so far, and its window after that.
#[derive(Clone, Copy)]
pub(super) struct Best<M> {
    pub score: Score,
    pub mv: Option<M>,
    pub window: Window,
}

/// The score of a position below the root. All that a node does is inlined here; see [`search_node`].
#[inline(always)]
pub(super) fn score_node<G: Captures, E: Evaluator<G>, O: Observer<G>>(
    searcher: &mut Searcher<'_, G, E, O>,
    position: &G,
    node: Node,
) -> Searched {
    if let Some(score) = searcher.score_if_over(position, node) {
        Ok(score)
    } else if let Some(score) = searcher.score_if_known(position, node) {
        Ok(score)
    } else if node.depth <= 0 || G::PAIRS && node.ply >= MAX_PLY {
        match searcher.score_if_forced(position, node) {
            Some(score) => Ok(score),
            None => searcher.search_horizon(position, node),
        }
    } else {
        searcher.search_inner(position, node)
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The score of a position with depth left.
    #[inline(always)]
    fn search_inner(&mut self, position: &G, node: Node) -> Searched {
        // What needs no table comes first, to give the table's memory time to arrive.
        let static_eval = self.guide(position, node);
        if let Some(score) = self.reverse_futility_pruning(position, node, static_eval) {
            return Ok(score);
        }
        let entry = match self.probe(position, node) {
            Some((entry, true)) => return Ok(entry.score),
            found => found.map(|(entry, _)| entry),
        };
        if let Some(score) = self.score_if_forced(position, node) {
            return Ok(score);
        }
        if let Some(score) = self.forward_pruning(position, node, static_eval, entry)? {
            return Ok(score);
        }
        let remembered = entry.and_then(|entry| entry.best);
        let node =
            if remembered.is_none() { self.internal_iterative_reduction(position, node) } else { node };
        let table_move = remembered.and_then(
            #[inline(always)]
            |id| position.move_with_id(id),
        );
        let is_singular = match entry.zip(table_move).filter(|_| self.options.has(Switch::Singular)) {
            Some((entry, mv)) if !G::PAIRS => match self.singularity(position, node, entry, mv)? {
                Singularity::MultiCut(score) => {
                    return Ok(self.prune(position, node, Shortcut::MultiCut, score));
                }
                singularity => singularity == Singularity::Singular,
            },
            _ => false,
        };
        let mut picker = match G::PAIRS {
            true => self.open_paired(position, node, table_move, false),
            false => self.moves.open(node.ply, table_move, self.trail[node.ply].mv),
        };
        let mut best = self.search_moves(position, node, &mut picker, is_singular)?;
        if G::PAIRS && self.is_desperate(position, node.ply, best.score) {
            let mut picker = self.open_paired(position, node, best.mv, true);
            best = self.search_moves(position, node, &mut picker, false)?;
        }
        self.learn_correction(position, node, best);
        best.score = self.fail_hard_clamp(node, best.score);
        self.store(position, node, best, remembered);
        Ok(best.score)
    }

    /// Searches moves in turn, until one is so good that the other side would never allow this position.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &G,
        node: Node,
        picker: &mut Picker<G::Move>,
        is_first_singular: bool,
    ) -> Result<Best<G::Move>, Stop> {
        self.tell(
            position,
            node,
            Event::Expanded { moves: self.choices(position, picker), quiescence: false },
        );
        let mut best = Best { score: -Score::INFINITY, mv: None, window: node.window };
        let (mut claims, mut searched) = (Claims::new(self.crew, node.depth), 0);
        while let Some(choice @ Choice { mv, index, priority }) = claims.next(
            #[inline(always)]
            || self.choose(position, node, picker, &mut best),
        ) {
            let child = position.play(mv);
            if !claims.claim(choice, child.key()) {
                continue;
            }
            self.tell(position, node, Event::Chose { mv, index: searched, priority });
            let depth = node.depth + i32::from(is_first_singular && index == 0);
            let here = Node { window: best.window, depth, ..node };
            let score = match self.reduction(position, here, index, priority) {
                0 => self.search_move(position, mv, &child, here, index > 0)?,
                plies => self.search_reduced(position, mv, &child, here, plies)?,
            };
            claims.release();
            searched += 1;
            if self.absorb(position, node, &mut best, mv, score) {
                let skipped = self.choices(position, picker).saturating_sub(searched);
                self.tell(position, node, Event::Cutoff { searched, skipped, quiescence: false });
                self.moves.reward(picker, position, mv, node.depth);
                break;
            }
        }
        Ok(best)
    }

    /// The next move, unless the rest are pruned.
    #[inline(always)]
    fn choose(
        &mut self,
        position: &G,
        node: Node,
        picker: &mut Picker<G::Move>,
        best: &mut Best<G::Move>,
    ) -> Option<Choice<G::Move>> {
        while !self.prunes_quiets(position, node, picker, best) {
            let index = picker.picked;
            match self.moves.pick(picker) {
                Some((mv, priority)) => return Some(Choice { mv, index, priority }),
                None if self.advance(position, picker) => {}
                None => break,
            }
        }
        None
    }

    /// Lists a picker's next stage, and returns whether it had one.
    #[inline(always)]
    pub(super) fn advance(&mut self, position: &G, picker: &mut Picker<G::Move>) -> bool {
        let (has_more, params) = (self.moves.advance(picker, position), &self.options.params);
        if has_more
            && self.options.has(Switch::Head)
            && self.options.has(Switch::Network)
            && self.moves.has_listed_quiets(picker)
        {
            let head = self.evaluator.head(position);
            self.moves.favour(
                picker,
                #[inline(always)]
                |mv| head(mv) * params.head_weight,
            );
        }
        has_more
    }

    /// Takes in the score of a move, and returns whether that cuts the node off.
    #[inline(always)]
    pub(super) fn absorb(
        &mut self,
        position: &G,
        node: Node,
        best: &mut Best<G::Move>,
        mv: G::Move,
        score: Score,
    ) -> bool {
        if score > best.score {
            *best = Best { score, mv: Some(mv), window: self.narrowed(best.window, score) };
            if !self.is_scouting(node) {
                self.variations.adopt(node.ply, mv);
            }
        }
        self.tell(position, node, Event::Scored { mv, score, best: best.score, window: best.window });
        self.cuts_off(best.window.alpha, best.window.beta)
    }

    /// Fail-hard search keeps a score within the window.
    #[inline(always)]
    pub(super) fn fail_hard_clamp(&self, node: Node, score: Score) -> Score {
        if self.options.has(Switch::FailHard) {
            score.max(node.window.alpha).min(node.window.beta)
        } else {
            score
        }
    }

    /// Whether PVS asks this node only for a yes or a no. No line that is shown passes through it.
    #[inline(always)]
    fn is_scouting(&self, node: Node) -> bool {
        self.options.algorithm == Algorithm::Pvs && node.window.is_null() && !self.options.has(Switch::Strict)
    }

    /// Whether the side to move is sure of more than the other side need allow.
    #[inline(always)]
    pub(super) fn cuts_off(&self, sure_of: Score, beta: Score) -> bool {
        sure_of >= beta && (sure_of > beta || !self.options.has(Switch::Strict))
    }

    /// The window once the side to move is sure of `score`. Minimax never narrows it, so never prunes.
    #[inline(always)]
    pub(super) fn narrowed(&self, window: Window, score: Score) -> Window {
        match self.options.algorithm {
            Algorithm::Minimax => window,
            _ => Window { alpha: window.alpha.max(score), ..window },
        }
    }

    /// The score of one move, for the side that makes it.
    ///
    /// When a move is `expected_worse` than one already searched, PVS first asks only whether it beats
    /// alpha, which is cheaper than asking by how much.
    #[inline(always)]
    pub(super) fn search_move(
        &mut self,
        position: &G,
        mv: G::Move,
        child: &G,
        node: Node,
        expected_worse: bool,
    ) -> Searched {
        let scouts = expected_worse && self.options.algorithm == Algorithm::Pvs && !node.window.is_null();
        if !scouts {
            return self.search_child(position, Some(mv), child, node, Visit::Plain);
        }
        let scout = Node { window: node.window.scout(), ..node };
        let score = self.search_child(position, Some(mv), child, scout, Visit::Scout)?;
        match node.window.bound(score) {
            Bound::Exact => self.search_child(position, Some(mv), child, node, Visit::Research),
            Bound::Lower | Bound::Upper => Ok(score),
        }
    }

    /// Enters `child`, which `mv` or a pass leads to, and returns its score for the side that moved.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        position: &G,
        mv: Option<G::Move>,
        child: &G,
        node: Node,
        visit: Visit,
    ) -> Searched {
        let turn_passes = child.side_to_move() != position.side_to_move();
        let depth = node.depth - i32::from((turn_passes || !G::PAIRS) && !self.extends(child, node));
        let below = Node { ply: node.ply + 1, depth, window: node.window.flipped_if(turn_passes) };
        if below.depth > 0 || self.options.has(Switch::QuiescenceTable) {
            self.prefetch(child);
        }
        self.moves.follow(position, node.ply, mv);
        let searched = self.visit(
            child,
            mv,
            below,
            visit,
            #[inline(always)]
            |searcher| search_node(searcher, child, below),
        );
        searched.map(|score| score.flipped_if(turn_passes))
    }

    /// Check extension: a check has few answers, and what it leads to should not lie just past the horizon.
    #[inline(always)]
    fn extends(&self, child: &G, node: Node) -> bool {
        child.is_in_check()
            && self.options.has(Switch::Extensions)
            && node.depth > 0
            && node.ply + (node.depth as usize) < MAX_PLY
    }

    /// The score of a position at which the game has ended.
    #[inline(always)]
    fn score_if_over(&mut self, position: &G, node: Node) -> Option<Score> {
        if let Some(outcome) = position.outcome().or(position.is_dead().then_some(Outcome::Draw)) {
            let score = self.evaluator.final_score(position, outcome, node.ply);
            return Some(self.leaf(position, node, Leaf::GameOver, score));
        }
        if !self.options.has(Switch::Repetition) {
            return None;
        }
        let leaf = self.path.enter(position, node.ply)?;
        let score = Score::of_stall(position.stalled_outcome(), position.side_to_move(), node.ply);
        Some(self.leaf(position, node, leaf, score))
    }

    #[inline(always)]
    fn prefetch(&self, position: &G) {
        if self.options.has(Switch::Table) {
            self.table.prefetch(position.key());
        }
    }

    /// The table's entry for a position, and whether it settles the node.
    #[inline(always)]
    pub(super) fn probe(&mut self, position: &G, node: Node) -> Option<(Entry, bool)> {
        if !self.options.has(Switch::Table) {
            return None;
        }
        // PVS searches its few wide-window nodes anyway, so that its lines are whole.
        let keeps_line = self.options.algorithm == Algorithm::Pvs && !node.window.is_null();
        // The key leaves out the stall clock, so an entry knows nothing of a limit that is now in reach.
        let clock = position.stall_clock().filter(|_| self.options.has(Switch::Repetition));
        let entry = self.table.probe(position.key(), node.ply);
        let entry = entry.filter(|entry| entry.best.is_none_or(|id| usize::from(id) < G::MOVE_IDS));
        let settles = match (entry, clock) {
            (Some(entry), Some(clock)) if clock.runs_out_within(entry.reach(node)) => false,
            // Half-way through a turn, which moves are left to pair with depends on the way there.
            (Some(_), _) if G::PAIRS && position.is_mid_turn() => false,
            (Some(entry), _) => !keeps_line && entry.answers(node.depth, node.window),
            (None, _) => false,
        };
        self.tell(position, node, Event::Probed { entry, settles });
        entry.map(|entry| (entry, settles))
    }

    #[inline(always)]
    pub(super) fn store(&mut self, position: &G, node: Node, best: Best<G::Move>, remembered: Option<u16>) {
        // Strict cut-offs let a window close, and a score on it could then be either kind of bound.
        if !self.options.has(Switch::Table) || node.window.alpha >= node.window.beta {
            return;
        }
        let bound = node.window.bound(best.score);
        // When every move fails low none is known to be best, so the earlier one stands.
        let mv = if bound == Bound::Upper { remembered } else { best.mv.map(G::move_id) };
        let entry = Entry { score: best.score, bound, depth: node.depth.max(0) as u8, best: mv };
        self.meter.slots += u64::from(self.table.store(position.key(), node.ply, entry));
        self.tell(position, node, Event::Stored { entry });
    }
}
