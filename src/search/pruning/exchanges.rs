//! Exchange-aware quiescence. Even trades are nearly always on offer, and following them all, in every
//! order, would take most of a search.

use crate::game::{Captures, Evaluator};
use crate::search::node::Best;
use crate::search::searcher::Searcher;
use crate::search::{Algorithm, Event, Node, Observer, Shortcut, Switch};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    /// Whether a capture past the horizon is skipped. Taking back is only if it loses more than it gains.
    #[inline(always)]
    pub(in crate::search) fn gives_up_capture(
        &mut self,
        position: &G,
        node: Node,
        mv: G::Move,
        best: &mut Best<G::Move>,
    ) -> bool {
        let here = self.trail[node.ply];
        if !self.options.has(Switch::Exchanges) || self.options.algorithm == Algorithm::Minimax {
            return false;
        }
        let params = &self.options.params;
        let (even, winning) =
            (here.static_eval.plus(params.delta_even), here.static_eval.plus(params.delta_winning));
        let is_trade_worth_it = even > best.window.alpha && node.depth > -params.trading_plies;
        let (shortcut, score) = if let Some(loss) = position.exchange_loss(mv) {
            (Shortcut::Exchange, here.static_eval.plus(-loss))
        } else if here.mv.is_some_and(|earlier| G::takes_back(mv, earlier)) {
            return false;
        } else if winning <= best.window.alpha {
            (Shortcut::Exchange, winning)
        } else if is_trade_worth_it || position.exchange(mv) > 0 {
            return false;
        } else if even <= best.window.alpha {
            (Shortcut::Exchange, even)
        } else {
            (Shortcut::EvenTrade, here.static_eval)
        };
        best.score = best.score.max(score);
        self.tell(position, node, Event::Pruned { shortcut, score, mv: Some(mv), skipped: 1 });
        true
    }
}
