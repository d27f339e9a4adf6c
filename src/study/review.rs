//! A game's moves, each judged by the positions before and after it.

use super::{Appraisal, Chance, Verdict, Yardstick};
use crate::any::{Move, Position};
use crate::game::{Game, History, Side};

/// A move that gives away this much winning chance has an accuracy of 1/e.
const ACCURACY_LOSS: f64 = 0.2;

pub struct Review {
    game: History<Position>,
    /// Before each move, and after the last.
    positions: Vec<Position>,
    appraisals: Vec<Option<Appraisal>>,
    yardstick: Yardstick,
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
    pub before: &'a Appraisal,
    pub after: &'a Appraisal,
    pub best_chance: Chance,
    pub chance: Chance,
    pub loss: f64,
    pub verdict: Verdict,
}

impl Judgement<'_> {
    pub fn side(&self) -> Side {
        self.position.side_to_move()
    }

    pub fn best(&self) -> Option<Move> {
        self.before.moves.first().copied()
    }

    /// It starts at the position before the move, and its score is the mover's.
    pub fn line(&self, lesson: Lesson) -> Appraisal {
        match lesson {
            Lesson::Better => self.before.clone(),
            Lesson::Refutation => self.after.preceded_by(self.position, self.played),
        }
    }
}

impl Review {
    /// A review with no position appraised yet.
    pub fn new(game: History<Position>, yardstick: Yardstick) -> Self {
        let positions = game.positions();
        Review { appraisals: vec![None; positions.len()], positions, game, yardstick }
    }

    pub fn game(&self) -> &History<Position> {
        &self.game
    }

    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// Takes in the appraisal of the position after `ply` moves.
    pub fn set(&mut self, ply: usize, appraisal: Appraisal) {
        self.appraisals[ply] = Some(appraisal);
    }

    pub fn position(&self, ply: usize) -> &Position {
        &self.positions[ply]
    }

    pub fn appraisal(&self, ply: usize) -> Option<&Appraisal> {
        self.appraisals.get(ply)?.as_ref()
    }

    /// The plies whose positions have yet to be appraised.
    pub fn missing(&self) -> impl Iterator<Item = usize> {
        (0..self.positions.len()).filter(|&ply| self.appraisals[ply].is_none())
    }

    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    pub fn chance(&self, ply: usize, side: Side) -> Option<Chance> {
        let chance = self.yardstick.chance(self.appraisal(ply)?.score);
        Some(chance.flipped_if(self.positions[ply].side_to_move() != side))
    }

    /// Of the move that is played after `ply` others.
    pub fn judgement(&self, ply: usize) -> Option<Judgement<'_>> {
        let (before, after) = (self.appraisal(ply)?, self.appraisal(ply + 1)?);
        let (position, played) = (&self.positions[ply], self.game.moves()[ply]);
        let side = position.side_to_move();
        let (best_chance, chance) = (self.chance(ply, side)?, self.chance(ply + 1, side)?);
        // If the engine's own move turns out worse than it thought, that is not the player's fault.
        let had_better = before.moves.first().is_some_and(|&best| best != played);
        let loss = if had_better { best_chance.loss_to(chance) } else { 0.0 };
        let verdict = self.yardstick.verdict(loss);
        Some(Judgement { ply, position, played, before, after, best_chance, chance, loss, verdict })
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
