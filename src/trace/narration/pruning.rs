//! The sentences of forward pruning, and of what goes into a static evaluation.

use super::Narrator;
use crate::any::Position;
use crate::game::Game;
use crate::game::Score;
use crate::search::{Leaf, Shortcut, Switch};
use crate::text::counted;
use crate::trace::Label;

/// Why moves were left out, as a clause.
pub fn reason(shortcut: Shortcut) -> &'static str {
    match shortcut {
        Shortcut::Surplus => {
            "reverse futility pruning cut that node off, as its static evaluation was far beyond the window"
        }
        Shortcut::NullMove => "null-move pruning cut that node off, as even a pass was good enough",
        Shortcut::ProbCut => {
            "ProbCut cut that node off, as a shallow search of a capture was more than enough"
        }
        Shortcut::Futility => {
            "futility pruning skipped the quiet moves, as the static evaluation was far short of the window"
        }
        Shortcut::LateMoves => "late move pruning skipped the last quiet moves, so near the horizon",
        Shortcut::MultiCut => "multi-cut pruning cut that node off, as two of its moves seemed good enough",
        Shortcut::Exchange | Shortcut::EvenTrade => "the capture stood to gain too little",
        Shortcut::Unfamiliar => {
            "internal iterative reduction took a ply off that node, as the transposition table had no move for it"
        }
    }
}

impl Narrator<'_> {
    pub(super) fn pruned(
        &self,
        shortcut: Shortcut,
        score: Score,
        mv: Option<Label>,
        skipped: Option<usize>,
    ) -> String {
        let (me, other, score) = (self.me(), self.other(), self.score(score));
        let (alpha, beta) = (self.score(self.frame.window.alpha), self.score(self.frame.window.beta));
        let (left, rest) = (counted(self.frame.depth.max(0) as usize, "ply"), super::moves(skipped));
        let mv = mv.map_or("a capture".to_owned(), |mv| mv.text(self.frame.position.as_ref()));
        match shortcut {
            Shortcut::Surplus => format!(
                "Reverse futility pruning: less what {left} could cost {me}, the evaluation is still {score}, which reaches {beta}. {other} will avoid this. Skipped: {rest}."
            ),
            Shortcut::NullMove => format!(
                "Null move: even after passing {me} gets {score}, which reaches {beta}. A real move should do no worse. Skipped: {rest}."
            ),
            Shortcut::ProbCut => format!(
                "ProbCut: less a safety margin, {} gives {score}, which reaches {beta}. A deep search would very likely agree, so none is made.",
                self.last_move()
            ),
            Shortcut::MultiCut => format!(
                "Multi-cut: both the table's move and {} reach {score}, which reaches {beta}. One would very likely hold in a deep search, so none is made.",
                self.last_move()
            ),
            Shortcut::Unfamiliar => format!(
                "Internal iterative reduction: the table knows no best move here, so this position is seldom important. It is searched a ply less, with {left}."
            ),
            Shortcut::Futility => format!(
                "Futility pruning: with {left} left, a quiet move could bring {me} to about {score}, no better than {alpha}. Skipped: {rest}."
            ),
            Shortcut::LateMoves => format!(
                "Late move pruning: the likeliest moves have failed to beat {alpha}, and the horizon is {left} away. Skipped: {rest}."
            ),
            Shortcut::Exchange => format!(
                "Static exchange evaluation: after the recaptures, {mv} could bring {me} to about {score}, no better than {alpha}. It is skipped."
            ),
            Shortcut::EvenTrade => format!(
                "Exchange: {mv} would only start another even trade, this far past the horizon. It is skipped."
            ),
        }
    }

    /// What else went into the evaluation at a leaf, as a sentence with a space before it.
    pub(super) fn evaluation_remark(&self, leaf: Leaf) -> String {
        let has = |switch| matches!(leaf, Leaf::Horizon | Leaf::StandPat) && self.voice.options.has(switch);
        let is_counted = has(Switch::Countdown);
        let clock = self.frame.position.as_ref().and_then(Position::stall_clock).filter(|_| is_counted);
        match clock.and_then(|clock| Some((clock.quiet_plies, clock.quiet_limit?))) {
            Some((quiet, limit)) if i32::from(quiet) > self.voice.options.params.countdown_plies => {
                format!(" That leans to the stalled result: {quiet} of {limit} quiet plies are gone.")
            }
            _ if has(Switch::Correction) => {
                " Correction history has adjusted that for its errors in like positions.".to_owned()
            }
            _ => String::new(),
        }
    }
}
