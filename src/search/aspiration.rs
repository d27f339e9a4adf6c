//! Aspiration windows: a move's score seldom changes much from one iteration to the next, and a narrow window
//! prunes more.

use super::searcher::{Searched, Searcher};
use super::{Algorithm, Bound, Node, Observer, Switch, Visit, Window};
use crate::game::{Captures, Evaluator, Score};

impl<G: Captures, E: Evaluator<G>, O: Observer<G>> Searcher<'_, G, E, O> {
    pub(super) fn may_aspire(&self, node: Node, last_score: Score) -> bool {
        self.options.has(Switch::Aspiration)
            && self.options.algorithm != Algorithm::Minimax
            && node.depth >= self.options.params.aspiration_depth
            && last_score.is_estimate()
    }

    /// The exact score of a root move. Whenever it falls outside the window, that side is widened.
    pub(super) fn search_aspiring(
        &mut self,
        position: &G,
        mv: G::Move,
        node: Node,
        last_score: Score,
    ) -> Searched {
        let (child, mut reach) = (position.play(mv), self.options.params.aspiration_window);
        let mut window = Window { alpha: last_score.plus(-reach), beta: last_score.plus(reach) };
        let mut visit = Visit::Aspired;
        loop {
            let score = self.search_child(position, Some(mv), &child, Node { window, ..node }, visit)?;
            (reach, visit) = (reach.saturating_mul(self.options.params.aspiration_growth), Visit::Research);
            let stays_narrow = reach <= self.options.params.aspiration_most && score.is_estimate();
            match window.bound(score) {
                Bound::Exact => return Ok(score),
                Bound::Upper => {
                    window.alpha = if stays_narrow { score.plus(-reach) } else { -Score::INFINITY }
                }
                Bound::Lower => window.beta = if stays_narrow { score.plus(reach) } else { Score::INFINITY },
            }
        }
    }
}
