//! What a search tells and finds, with its moves in another type.

use super::{Candidate, Event, Line, Report, Solution};

impl<M: Copy> Line<M> {
    pub(crate) fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Line<N> {
        let Line { score, depth, samples, bound, off_scale, wdl, .. } = *self;
        Line {
            moves: self.moves.iter().copied().map(convert).collect(),
            score,
            depth,
            samples,
            bound,
            off_scale,
            wdl,
        }
    }
}

impl<M: Copy> Candidate<M> {
    pub(super) fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Candidate<N> {
        Candidate {
            by: self.by,
            moves: self.moves.iter().copied().map(convert).collect(),
            results: self.results,
        }
    }
}

pub(super) fn lines<M: Copy, N>(lines: &[Line<M>], convert: &dyn Fn(M) -> N) -> Vec<Line<N>> {
    lines.iter().map(|line| line.map(convert)).collect()
}

impl<M: Copy> Report<M> {
    pub(crate) fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Report<N> {
        let Report { depth, nodes, leaves, elapsed, stop, score, .. } = *self;
        Report { lines: lines(&self.lines, convert), depth, nodes, leaves, elapsed, stop, score }
    }
}

impl<M: Copy> Solution<M> {
    pub(crate) fn map<N>(&self, convert: &dyn Fn(M) -> N) -> Solution<N> {
        let Solution { outcome, depth, nodes, elapsed, .. } = *self;
        Solution { line: self.line.as_ref().map(|line| line.map(convert)), outcome, depth, nodes, elapsed }
    }
}

impl<M: Copy> Event<'_, M> {
    /// Passes the converted event to `tell`. Only one that has lines in it allocates.
    pub(crate) fn map<N>(self, convert: &dyn Fn(M) -> N, tell: impl FnOnce(Event<'_, N>)) {
        use Event::*;
        let (owned, compared): (Vec<_>, Vec<_>);
        tell(match self {
            IterationStarted { depth } => IterationStarted { depth },
            Enter { mv, node, visit } => Enter { mv: mv.map(convert), node, visit },
            Evaluated { score, leaf } => Evaluated { score, leaf },
            Probed { entry, settles } => Probed { entry, settles },
            Expanded { moves, quiescence } => Expanded { moves, quiescence },
            Chose { mv, index, priority } => Chose { mv: convert(mv), index, priority },
            Scored { mv, score, best, window } => Scored { mv: convert(mv), score, best, window },
            Cutoff { searched, skipped, quiescence } => Cutoff { searched, skipped, quiescence },
            Pruned { shortcut, score, mv, skipped } => {
                Pruned { shortcut, score, mv: mv.map(convert), skipped }
            }
            Stored { entry } => Stored { entry },
            Exit { score } => Exit { score },
            Weighed { mv, samples, bonus } => Weighed { mv: convert(mv), samples, bonus },
            Grew { children } => Grew { children },
            Rolled { mv } => Rolled { mv: convert(mv) },
            PlayedOut { reward } => PlayedOut { reward },
            BackedUp { samples } => BackedUp { samples },
            IterationEnded { complete, progress } => IterationEnded { complete, progress },
            Decided { pass, best } => Decided { pass, best: convert(best) },
            Lines { lines: best } => {
                owned = lines(best, convert);
                Lines { lines: &owned }
            }
            Judged { turns, all } => {
                owned = lines(turns, convert);
                Judged { turns: &owned, all }
            }
            Compared { candidates } => {
                compared = candidates.iter().map(|candidate| candidate.map(convert)).collect();
                Compared { candidates: &compared }
            }
        })
    }
}
