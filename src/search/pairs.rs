//! Turns of two moves whose order is of no matter, searched among a shortlist.
//!
//! A first move is paired only with those that have not been a first move at the same node. So each pair
//! comes up once, however the moves are ordered.

use super::ordering::Picker;
use super::searcher::Searcher;
use super::{Leaf, MAX_PLY, Node, Observer, Options, Switch};
use crate::game::{Captures, Evaluator, Game, Outcome, Score, Sieve};

/// The positions that the threat search may look at for a node, by the turns of depth that it has left.
const EFFORTS: [u32; 5] = [0, 60, 250, 1_000, 4_000];
/// With that, a node can take so long that the clock must be read this often.
pub(super) const NODES_PER_PULSE: u64 = 16;

pub(super) struct Shortlists<G: Game> {
    /// For each ply: the moves that are still to be paired.
    unpaired: Vec<Vec<G::Move>>,
    /// Whether each root move gets every partner, so that it has a true score of its own.
    pub is_root_generous: bool,
}

impl<G: Game> Shortlists<G> {
    pub fn new() -> Self {
        let rows = if G::PAIRS { MAX_PLY + 1 } else { 0 };
        Shortlists {
            unpaired: (0..rows).map(|_| Vec::with_capacity(G::MOST_MOVES)).collect(),
            is_root_generous: false,
        }
    }
}

impl Options {
    /// What is let through so many turns below the root.
    pub(crate) fn candidate_filter(&self, turns: usize) -> Sieve {
        let shrunk = |width: usize| {
            width.saturating_sub(turns * self.shrink).max(width.min(self.params.least_width as usize))
        };
        Sieve { width: self.width.map(shrunk), keeps_forced: self.has(Switch::Threats) }
    }
}

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Draws up the shortlist of a node at which a turn starts, and returns the moves to start it with.
    pub(super) fn list_turn(&mut self, position: &G, ply: usize, is_desperate: bool) -> &[G::Move] {
        let (list, mut filter) =
            (&mut self.shortlists.unpaired[ply], self.options.candidate_filter(ply.div_ceil(2)));
        filter.width = filter.width.map(|width| {
            if is_desperate { width.max(self.options.params.desperate_width as usize) } else { width }
        });
        list.clear();
        let leading = if filter.width.is_some() || filter.keeps_forced || self.options.has(Switch::Ordering) {
            self.evaluator.shortlist(position, filter, list)
        } else {
            position.visit_moves(|mv| list.push(mv));
            list.len()
        };
        // The last would find no partner left.
        let needs_partner = list.len() > 1 && (ply > 0 || position.play(list[0]).is_mid_turn());
        &list[..leading.min(list.len() - usize::from(needs_partner))]
    }

    pub(super) fn open_paired(
        &mut self,
        position: &G,
        node: Node,
        table_move: Option<G::Move>,
        is_desperate: bool,
    ) -> Picker<G::Move> {
        let ply = node.ply;
        if !position.is_mid_turn() {
            let leading = self.list_turn(position, ply, is_desperate).len();
            return self.moves.open_listed(
                position,
                ply,
                table_move,
                self.shortlists.unpaired[ply][..leading].iter().copied(),
            );
        }
        let (first, partners) = (self.trail[ply].mv, &mut self.shortlists.unpaired[ply - 1]);
        if ply > 1 || !self.shortlists.is_root_generous {
            partners.retain(|&mv| Some(mv) != first);
        }
        if partners.iter().all(|&mv| Some(mv) == first) {
            position.visit_moves(|mv| partners.push(mv));
        }
        self.moves.open_listed(
            position,
            ply,
            table_move,
            partners.iter().copied().filter(|&mv| Some(mv) != first),
        )
    }

    /// Whether every turn of a shortlist has lost. The ranking is then no guide, and a wider list is tried.
    pub(super) fn is_desperate(&self, position: &G, ply: usize, best: Score) -> bool {
        let is_lost = best.proof().is_some_and(|proof| !proof.winning);
        let is_narrow = || {
            self.options
                .candidate_filter(ply.div_ceil(2))
                .width
                .is_some_and(|width| width < self.options.params.desperate_width as usize)
        };
        G::PAIRS
            && is_lost
            && self.options.has(Switch::Threats)
            && (ply == 0 || !position.is_mid_turn())
            && is_narrow()
    }

    /// The score of a position from which the side to move wins by force, if the threat search sees that.
    #[inline(always)]
    pub(super) fn score_if_forced(&mut self, position: &G, node: Node) -> Option<Score> {
        if !G::PAIRS || !self.options.has(Switch::Threats) || position.is_mid_turn() {
            return None;
        }
        let (effort, mut end) = (EFFORTS[(node.depth.max(0) as usize).min(EFFORTS.len() - 1)], node.ply);
        let effort = effort * self.options.params.threat_effort as u32 / 100;
        let is_won = effort > 0 && self.evaluator.prove(position, effort, &mut |_| end += 1);
        is_won.then(|| self.leaf(position, node, Leaf::Threats, win_at(position, end)))
    }

    /// The same at the root, with its line.
    pub(super) fn forced_line(&mut self, position: &G, node: Node) -> Option<(Score, Vec<G::Move>)> {
        let params = &self.options.params;
        let effort = (params.threat_root as u32)
            .saturating_mul((params.threat_growth as u32).saturating_pow(node.depth as u32 - 1))
            .min(params.threat_most as u32);
        let mut line = Vec::new();
        let is_won = self.options.has(Switch::Threats)
            && self.evaluator.prove(position, effort, &mut |mv| line.push(mv));
        is_won.then(|| (self.leaf(position, node, Leaf::Threats, win_at(position, line.len())), line))
    }
}

pub(super) fn win_at<G: Game>(position: &G, ply: usize) -> Score {
    Score::of_outcome(Outcome::Win(position.side_to_move()), position.side_to_move(), ply)
}
