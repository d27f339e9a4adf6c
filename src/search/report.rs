//! What a search found.

use std::time::Duration;

use super::{Algorithm, Bound};
use crate::game::Score;

/// A root move, the play that search expects after it, and its score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<M> {
    /// For the side to move at the root.
    pub score: Score,
    /// The depth that the score comes from; 0 if the search stopped before it could finish one move.
    pub depth: u32,
    /// The principal variation. It is never empty.
    pub moves: Vec<M>,
    /// What a Monte-Carlo search's score rests on.
    pub samples: Option<Samples>,
    /// Whether the score is only a limit on the true one, as an outside engine's may be.
    pub bound: Bound,
    /// An outside engine's own figure, where that is beyond [`Score::MOST`].
    pub(crate) off_scale: Option<i64>,
    /// An outside engine's chances of a win, a draw and a loss.
    pub(crate) wdl: Option<[f64; 3]>,
}

impl<M> Line<M> {
    pub(crate) fn new(score: Score, depth: u32, moves: Vec<M>) -> Self {
        Line { score, depth, moves, samples: None, bound: Bound::Exact, off_scale: None, wdl: None }
    }

    /// The score, if there is one that can be written down with no sign beside it.
    pub(crate) fn plain_score(&self) -> Option<Score> {
        (self.is_scored() && self.bound == Bound::Exact && self.off_scale.is_none()).then_some(self.score)
    }

    /// With its figures for the other side.
    pub(crate) fn turned(self) -> Self {
        Line {
            score: -self.score,
            samples: self.samples.map(|samples| Samples { win_rate: 1.0 - samples.win_rate, ..samples }),
            bound: self.bound.flipped(),
            off_scale: self.off_scale.map(i64::saturating_neg),
            wdl: self.wdl.map(|[win, draw, loss]| [loss, draw, win]),
            ..self
        }
    }

    /// Such as `+0.20`, or `≥+9.00` for a bound.
    pub(crate) fn score_text(&self, write: impl Fn(Score) -> String) -> String {
        let sign = match self.bound {
            _ if !self.is_scored() => return crate::text::figures::NONE.to_owned(),
            Bound::Exact => "",
            Bound::Lower => "≥",
            Bound::Upper => "≤",
        };
        let figure = self
            .off_scale
            .map_or_else(|| write(self.score), |points| format!("{:+.2}", points as f64 / 100.0));
        format!("{sign}{figure}")
    }

    /// Such as `win 31% draw 60% loss 9%`.
    pub(crate) fn wdl_text(&self) -> Option<String> {
        let [win, draw, loss] = self.wdl?.map(|chance| (100.0 * chance).round());
        Some(format!("win {win}% draw {draw}% loss {loss}%"))
    }

    /// A move that came without a score.
    pub(crate) fn unscored(mv: M) -> Self {
        Line::new(Score::ZERO, 0, vec![mv])
    }

    pub(crate) fn is_scored(&self) -> bool {
        self.depth > 0 || self.score != Score::ZERO || self.samples.is_some() || self.bound != Bound::Exact
    }
}

/// The simulations through one move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Samples {
    /// How many there were.
    pub visits: u64,
    /// Their mean reward for the side that makes the move, from 0 to 1.
    pub win_rate: f64,
}

impl Samples {
    /// The points by which a score rises when the odds of winning grow e-fold.
    const POINTS_PER_LOGIT: f64 = 100.0;
    const SUREST: f64 = 0.999;

    /// The win rate on the scale of an evaluation, for programs that need a score.
    pub fn score(self) -> Score {
        let rate = self.win_rate.clamp(1.0 - Self::SUREST, Self::SUREST);
        Score::estimate((Self::POINTS_PER_LOGIT * (rate / (1.0 - rate)).ln()).round() as i32)
    }
}

/// A turn that the hybrid compares with another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// The search that proposed it.
    pub by: Algorithm,
    /// The turn.
    pub moves: Vec<M>,
    /// The playouts after it that its side won, drew and lost.
    pub results: [u32; 3],
}

impl<M> Candidate<M> {
    /// Its playouts, with a draw as half a win.
    pub fn samples(&self) -> Samples {
        let ([wins, draws, _], visits) = (self.results, self.results.iter().sum::<u32>());
        let win_rate = if visits == 0 { 0.5 } else { f64::from(2 * wins + draws) / f64::from(2 * visits) };
        Samples { visits: visits.into(), win_rate }
    }
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It finished the depth that it was asked for.
    Depth,
    /// The result is known, from the end of the game or a table, so more depth would change nothing.
    Solved,
    /// It was cut short by the time limit, or had used enough of a game clock.
    Time,
    /// It was cut short by the node limit.
    Nodes,
    /// Its observer cut it short.
    Cancelled,
    /// The game was over at the root.
    GameOver,
    /// An outside engine gave its move, and does not say why.
    Answered,
}

impl Stop {
    /// Whether the time or node limit cut the search short.
    pub(crate) fn is_limit(self) -> bool {
        matches!(self, Stop::Time | Stop::Nodes)
    }

    /// Whether the search's last iteration was finished.
    pub(crate) fn is_whole(self) -> bool {
        matches!(self, Stop::Depth | Stop::Solved)
    }

    /// One word, for programs.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A few words, for people.
    pub fn describe(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Stop::Depth => ("depth", "depth reached"),
            Stop::Solved => ("solved", "solved"),
            Stop::Time => ("time", "cut short by time"),
            Stop::Nodes => ("nodes", "node limit reached"),
            Stop::Cancelled => ("cancelled", "cancelled"),
            Stop::GameOver => ("over", "game over"),
            Stop::Answered => ("answered", "answered"),
        }
    }
}

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// The best lines, best first. Empty only if the game was over.
    pub lines: Vec<Line<M>>,
    /// The greatest depth that was finished. A line may come from the unfinished one after it.
    pub depth: u32,
    /// Positions entered, the root too; for UCT, simulations.
    pub nodes: u64,
    /// Positions evaluated.
    pub leaves: u64,
    /// Time spent searching.
    pub elapsed: Duration,
    /// Why it stopped.
    pub stop: Stop,
    pub(crate) score: Score,
}

impl<M: Copy> Report<M> {
    /// The result of a search that ran elsewhere. There must be a line.
    pub(crate) fn of_lines(lines: Vec<Line<M>>, nodes: u64, elapsed: Duration, stop: Stop) -> Self {
        Report { depth: lines[0].depth, score: lines[0].score, lines, nodes, leaves: 0, elapsed, stop }
    }

    /// The move to play, unless the game was over.
    pub fn best_move(&self) -> Option<M> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The node at which the clock stopped the search, if it did. That node limit repeats the search.
    pub(crate) fn timed_out_at(&self) -> Option<u64> {
        (self.stop == Stop::Time).then_some(self.nodes)
    }

    /// The score of the best line, or of the result if the game was over.
    pub fn score(&self) -> Score {
        self.score
    }
}
