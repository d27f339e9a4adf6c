//! Futility pruning: near the horizon, too few plies are left to move a score very far.

use crate::game::{Captures, Evaluator, Score};
use crate::search::node::Best;
use crate::search::ordering::Picker;
use crate::search::searcher::Searcher;
use crate::search::{Event, Node, Observer, Shortcut, Switch};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// The static evaluation less what may yet be lost, if even that reaches beta.
    #[inline(always)]
    pub(in crate::search) fn reverse_futility_pruning(
        &mut self,
        position: &G,
        node: Node,
        static_eval: Option<Score>,
    ) -> Option<Score> {
        let worst = static_eval?.plus(-self.options.params.rfp_margin * node.depth);
        let holds = worst >= node.window.beta && self.is_near_horizon(node);
        if holds { Some(self.prune(position, node, Shortcut::Surplus, worst)) } else { None }
    }

    #[inline(always)]
    fn is_near_horizon(&self, node: Node) -> bool {
        self.options.has(Switch::Futility)
            && node.depth <= self.options.params.futility_depth
            && self.may_prune(node)
    }

    /// Whether the quiet moves that remain are skipped: none is likely to reach alpha.
    #[inline(always)]
    pub(in crate::search) fn prunes_quiets(
        &mut self,
        position: &G,
        node: Node,
        picker: &Picker<G::Move>,
        best: &mut Best<G::Move>,
    ) -> bool {
        if position.is_in_check() || !self.is_near_horizon(node) || !self.moves.is_down_to_quiets(picker) {
            return false;
        }
        let params = &self.options.params;
        let hope = self.trail[node.ply]
            .static_eval
            .plus(params.futility_margin + params.futility_per_ply * node.depth);
        let enough = (params.lmp_moves + params.lmp_growth * node.depth * node.depth)
            >> i32::from(!self.is_improving(node.ply));
        let (shortcut, score) = if hope <= best.window.alpha {
            (Shortcut::Futility, hope)
        } else if picker.picked >= enough as usize && best.score.is_estimate() {
            (Shortcut::LateMoves, best.score)
        } else {
            return false;
        };
        // The skipped moves may be worth that much, so the node must not claim to be worth less.
        best.score = best.score.max(score);
        let skipped = self.choices(position, picker).saturating_sub(picker.picked);
        self.tell(position, node, Event::Pruned { shortcut, score, mv: None, skipped });
        true
    }
}
