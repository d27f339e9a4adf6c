//! A game's moves, each judged by the positions before and after it, and if it looks bad then by a second look.

use super::{Appraisal, Chance, Comparison, Critic, Reason, Verdict, Yardstick};
use crate::any::{Move, Position};
use crate::engine::Fault;
use crate::game::{Game, History, Side};
use crate::search::{Observer, Table};

/// A move that gives away this much winning chance has an accuracy of 1/e.
const ACCURACY_LOSS: f64 = 0.2;

#[derive(Clone)]
pub struct Review {
    game: History<Position>,
    /// Before each move, and after the last.
    positions: Vec<Position>,
    appraisals: Vec<Option<Appraisal>>,
    second_looks: Vec<Option<Comparison>>,
    yardstick: Yardstick,
}

/// A search that a review needs: of the position after so many plies, or of the doubtful move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inquiry {
    Position(usize),
    Move(usize),
}

/// The answer to one.
#[derive(Clone)]
pub enum Finding {
    Position(usize, Appraisal),
    Move(usize, Comparison),
}

/// One of the two lines that explain a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Better,
    /// The move that was played, and the best play after it.
    Refutation,
}

/// One move. Chances are for the side that makes it.
pub struct Judgement<'a> {
    /// How many moves came before it.
    pub ply: usize,
    pub position: &'a Position,
    pub played: Move,
    pub comparison: Comparison,
    pub best_chance: Chance,
    pub chance: Chance,
    pub loss: f64,
    pub verdict: Verdict,
    yardstick: Yardstick,
}

impl Judgement<'_> {
    pub fn side(&self) -> Side {
        self.position.side_to_move()
    }

    pub fn best(&self) -> Option<Move> {
        self.comparison.better.moves.first().copied()
    }

    /// It starts at the position before the move, and its score is the mover's.
    pub fn line(&self, lesson: Lesson) -> &Appraisal {
        match lesson {
            Lesson::Better => &self.comparison.better,
            Lesson::Refutation => &self.comparison.tried,
        }
    }

    /// None for a good move.
    pub fn reason(&self) -> Option<Reason> {
        (self.verdict != Verdict::Ok).then(|| Reason::of(self.position, &self.comparison, self.yardstick))
    }
}

impl Review {
    /// A review with no position appraised yet.
    pub fn new(game: History<Position>, yardstick: Yardstick) -> Self {
        let positions = game.positions();
        let (appraisals, second_looks) = (vec![None; positions.len()], vec![None; game.moves().len()]);
        Review { appraisals, second_looks, positions, game, yardstick }
    }

    pub fn game(&self) -> &History<Position> {
        &self.game
    }

    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    pub fn position(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub fn appraisal(&self, ply: usize) -> Option<&Appraisal> {
        self.appraisals.get(ply)?.as_ref()
    }

    /// The searches that can be made now, in the game's order. Their findings may call for more.
    pub fn inquiries(&self) -> impl Iterator<Item = Inquiry> {
        (0..self.positions.len()).filter_map(|ply| match self.second_looks.get(ply) {
            _ if self.appraisals[ply].is_none() => Some(Inquiry::Position(ply)),
            Some(None) if self.is_doubtful(ply, &self.first_look(ply)?) => Some(Inquiry::Move(ply)),
            _ => None,
        })
    }

    pub fn inquire(
        &self,
        inquiry: Inquiry,
        critic: &Critic,
        table: &mut Table,
        observer: &mut dyn Observer<Position>,
    ) -> Result<Finding, Fault> {
        Ok(match inquiry {
            Inquiry::Position(ply) => {
                Finding::Position(ply, critic.appraise(&self.game.until(ply), table, observer)?)
            }
            Inquiry::Move(ply) => {
                let best = self.appraisal(ply).map_or(&[][..], |found| &found.moves[..1]);
                let turns = [best, &self.game.moves()[ply..=ply]];
                Finding::Move(ply, critic.look_again(&self.game.until(ply), turns, table, observer)?)
            }
        })
    }

    /// Returns whether it was news.
    pub fn take(&mut self, finding: Finding) -> bool {
        match finding {
            Finding::Position(ply, appraisal) => self.appraisals[ply].replace(appraisal).is_none(),
            Finding::Move(ply, comparison) => self.second_looks[ply].replace(comparison).is_none(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.inquiries().next().is_none()
    }

    /// After `ply` moves. If the last of them had a second look, it is that one's, as in its verdict.
    pub fn chance(&self, ply: usize, side: Side) -> Option<Chance> {
        let second =
            ply.checked_sub(1).and_then(|last| Some((last, &self.second_looks.get(last)?.as_ref()?.tried)));
        let (ply, appraisal) = second.or_else(|| Some((ply, self.appraisal(ply)?)))?;
        Some(self.yardstick.chance(appraisal.score).flipped_if(self.positions[ply].side_to_move() != side))
    }

    fn first_look(&self, ply: usize) -> Option<Comparison> {
        let (before, after) = (self.appraisal(ply)?, self.appraisal(ply + 1)?);
        Some(Comparison {
            better: before.clone(),
            tried: after.preceded_by(&self.positions[ply], self.game.moves()[ply]),
        })
    }

    fn is_doubtful(&self, ply: usize, comparison: &Comparison) -> bool {
        comparison.verdict(&self.positions[ply], 1, self.yardstick) != Verdict::Ok
    }

    /// Of the move that is played after `ply` others. A doubtful move has none until its second look.
    pub fn judgement(&self, ply: usize) -> Option<Judgement<'_>> {
        let second = self.second_looks.get(ply)?.clone();
        let comparison =
            second.or_else(|| self.first_look(ply).filter(|first| !self.is_doubtful(ply, first)))?;
        let yardstick = self.yardstick;
        Some(Judgement {
            ply,
            position: &self.positions[ply],
            played: self.game.moves()[ply],
            best_chance: yardstick.chance(comparison.better.score),
            chance: yardstick.chance(comparison.tried.score),
            loss: comparison.loss(1, yardstick),
            verdict: comparison.verdict(&self.positions[ply], 1, yardstick),
            comparison,
            yardstick,
        })
    }

    pub fn judgements(&self) -> impl Iterator<Item = Judgement<'_>> {
        (0..self.plies()).filter_map(|ply| self.judgement(ply))
    }

    /// The inaccuracies, mistakes and blunders.
    pub fn faults(&self) -> impl Iterator<Item = Judgement<'_>> {
        self.judgements().filter(|judged| judged.verdict != Verdict::Ok)
    }

    pub fn count(&self, side: Side, verdict: Verdict) -> usize {
        self.judgements().filter(|judged| judged.side() == side && judged.verdict == verdict).count()
    }

    /// From 0 to 1. The harmonic mean counts for half, so that many easy moves cannot hide a blunder.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let own = self.judgements().filter(|judged| judged.side() == side);
        let each: Vec<f64> = own.map(|judged| (-judged.loss / ACCURACY_LOSS).exp()).collect();
        let count = Some(each.len() as f64).filter(|&count| count > 0.0)?;
        let harmonic = count / each.iter().map(|accuracy| accuracy.recip()).sum::<f64>();
        Some((each.iter().sum::<f64>() / count + harmonic) / 2.0)
    }
}
