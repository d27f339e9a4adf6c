//! The exact solver of a [`Game::DECISIVE`] game: a position is won if some move leaves the other side lost.
//!
//! It can be stopped and started again at little cost, since its table keeps all that it has proven.

use super::{Line, MAX_PLY};
use crate::game::{Evaluator, Game, Outcome, Score};

/// The search was stopped.
pub(super) struct Unfinished;

pub(super) struct Solver<G: Game> {
    /// A key with the result for the side to move in its lowest bit; 0 in an empty slot.
    slots: Vec<u64>,
    /// The children of each position on the path that are still to be tried, each with its promise.
    pending: Vec<(Score, G::Move)>,
}

impl<G: Game> Solver<G> {
    pub fn new(bytes: usize) -> Self {
        Solver { slots: vec![0; (bytes / size_of::<u64>()).max(1)], pending: Vec::new() }
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    /// The result, if the game is over or the table has it.
    #[inline(always)]
    pub fn known(&self, position: &G) -> Option<Outcome> {
        let (key, side) = (position.key(), position.side_to_move());
        let found = Some(self.slots[self.slot(key)]).filter(|&entry| entry != 0 && entry | 1 == key | 1);
        position.outcome().or(found.map(|entry| Outcome::Win(if entry & 1 == 1 { side } else { !side })))
    }

    /// The result under best play. `goes_on` is asked at each node.
    pub fn outcome(
        &mut self,
        position: &G,
        evaluator: &impl Evaluator<G>,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Unfinished> {
        if let Some(outcome) = self.known(position) {
            return Ok(outcome);
        }
        let (wins, side) =
            (self.winning_move(position, evaluator, goes_on)?.is_some(), position.side_to_move());
        let (key, slot) = (position.key(), self.slot(position.key()));
        self.slots[slot] = key & !1 | u64::from(wins);
        Ok(Outcome::Win(if wins { side } else { !side }))
    }

    /// A move that wins, in a game that is not over; none if all lose.
    pub fn winning_move(
        &mut self,
        position: &G,
        evaluator: &impl Evaluator<G>,
        goes_on: &mut dyn FnMut() -> bool,
    ) -> Result<Option<G::Move>, Unfinished> {
        if !goes_on() {
            return Err(Unfinished);
        }
        let (win, first) = (Outcome::Win(position.side_to_move()), self.pending.len());
        let mut found = Ok(None);
        position.visit_moves(|mv| {
            if matches!(found, Ok(None)) {
                let child = position.play(mv);
                match self.known(&child) {
                    Some(outcome) => found = Ok((outcome == win).then_some(mv)),
                    None => self.pending.push((promise(position, &child, evaluator), mv)),
                }
            }
        });
        self.pending[first..].sort_by_key(|&(promise, _)| -promise);
        for index in first..self.pending.len() {
            if !matches!(found, Ok(None)) {
                break;
            }
            let mv = self.pending[index].1;
            found = self
                .outcome(&position.play(mv), evaluator, goes_on)
                .map(|outcome| (outcome == win).then_some(mv));
        }
        self.pending.truncate(first);
        found
    }

    /// A move whose `outcome` is proven, and the play after it as far as the table has that.
    pub fn line(
        &self,
        root: &G,
        first: G::Move,
        outcome: Outcome,
        evaluator: &impl Evaluator<G>,
    ) -> Line<G::Move> {
        let (mut moves, mut position) = (vec![first], root.play(first));
        let keeps = |position: &G| {
            let kept = position
                .legal_moves()
                .into_iter()
                .filter(|&mv| self.known(&position.play(mv)) == Some(outcome));
            kept.max_by_key(|&mv| promise(position, &position.play(mv), evaluator))
        };
        while let Some(mv) = keeps(&position).filter(|_| moves.len() < MAX_PLY) {
            moves.push(mv);
            position = position.play(mv);
        }
        Line::new(Score::of_table(outcome, root.side_to_move(), 1), moves.len() as u32, moves)
    }
}

/// What a child looks worth to the side that moves there.
#[inline(always)]
pub(super) fn promise<G: Game>(parent: &G, child: &G, evaluator: &impl Evaluator<G>) -> Score {
    evaluator.evaluate(child).flipped_if(child.side_to_move() != parent.side_to_move())
}
