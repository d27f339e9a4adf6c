//! The exact solver of a game with [`Game::plies_left`]: null-window searches close in on the value.
//!
//! A value is 0 for a draw, and for a win one more than the plies that were left at the end. So it belongs to a
//! position however that was reached, and a quicker win is worth more.

use std::cmp::Ordering;

use super::meter::Meter;
use super::{Limits, Line, Observer, Progress, Solution, Stop};
use crate::game::{Evaluator, Game, Outcome, Score};

/// A slot has a key's low bits, above two bounds of a byte each. The high bits are its index, so no bit is lost.
const BOUND_BITS: u32 = 16;

struct Solver<'a, G: Game, E> {
    evaluator: &'a E,
    observer: &'a mut dyn Observer<G>,
    meter: Meter,
    slots: Vec<u64>,
    /// The moves of each position on the path, each with its figure.
    pending: Vec<(i32, G::Move, G)>,
}

/// The greatest value that a position which is not over can have.
fn ceiling(position: &impl Game) -> i8 {
    position.plies_left().unwrap_or(0) as i8
}

impl<G: Game, E: Evaluator<G>> Solver<'_, G, E> {
    fn slot(&self, key: u64) -> usize {
        (key >> (u64::BITS - self.slots.len().trailing_zeros())) as usize
    }

    /// The least and the most that a position is known to be worth.
    #[inline(always)]
    fn known(&self, position: &G) -> (i8, i8) {
        let (key, most) = (position.key(), ceiling(position));
        match (position.outcome(), self.slots[self.slot(key)]) {
            (Some(Outcome::Draw), _) => (0, 0),
            (Some(Outcome::Win(side)), _) if side == position.side_to_move() => (most + 1, most + 1),
            (Some(_), _) => (-most - 1, -most - 1),
            (None, slot) if (slot ^ key << BOUND_BITS) >> BOUND_BITS == 0 => ((slot >> 8) as i8, slot as i8),
            (None, _) => (-most, most),
        }
    }

    /// A bound on the value: a lower one if it is above `bar`, and else an upper one.
    fn test(&mut self, position: &G, bar: i8) -> Result<i8, Stop> {
        let (least, most) = self.known(position);
        if least > bar || most <= bar {
            return Ok(if least > bar { least } else { most });
        }
        let (value, _) = self.test_moves(position, bar)?;
        let (least, most) = if value > bar { (value, most) } else { (least, value) };
        let (key, slot) = (position.key(), self.slot(position.key()));
        self.slots[slot] = key << BOUND_BITS | u64::from(least as u8) << 8 | u64::from(most as u8);
        Ok(value)
    }

    /// The same by its moves, with the one that passes the bar.
    fn test_moves(&mut self, position: &G, bar: i8) -> Result<(i8, Option<G::Move>), Stop> {
        if self.meter.pulse_is_due() {
            let progress =
                Progress { nodes: self.meter.nodes, elapsed: self.meter.elapsed(), table_fill: 0.0 };
            self.meter.check(self.observer.pulse(progress))?;
        }
        self.meter.nodes += 1;
        let (first, side) = (self.pending.len(), position.side_to_move());
        self.evaluator.sift(position, |mv, figure| self.pending.push((figure, mv, position.play(mv))));
        // A child that the table settles is cheaper than any search.
        for index in first..self.pending.len() {
            let (_, mv, ref child) = self.pending[index];
            let (least, most) = self.known(child);
            let sure = if child.side_to_move() == side { least } else { -most };
            if sure > bar {
                self.pending.truncate(first);
                return Ok((sure, Some(mv)));
            }
        }
        self.pending[first..].sort_by_key(|&(figure, ..)| -figure);
        let mut best = (i8::MIN, None);
        for index in first..self.pending.len() {
            let (_, mv, child) = self.pending[index].clone();
            let value = if child.side_to_move() == side {
                self.test(&child, bar)?
            } else {
                -self.test(&child, -bar - 1)?
            };
            best = (best.0.max(value), (value > bar).then_some(mv));
            if value > bar {
                break;
            }
        }
        self.pending.truncate(first);
        Ok(best)
    }

    /// The play that keeps a position's `value`, as far as the limits allow.
    fn line(&mut self, mut position: G, mut value: i8) -> Vec<G::Move> {
        let mut moves = Vec::new();
        while position.outcome().is_none()
            && let Ok((_, Some(mv))) = self.test_moves(&position, value - 1)
        {
            let side = position.side_to_move();
            position.apply(mv);
            value *= if position.side_to_move() == side { 1 } else { -1 };
            moves.push(mv);
        }
        moves
    }
}

pub(super) fn solve<G: Game>(
    position: &G,
    evaluator: &impl Evaluator<G>,
    hash_mib: usize,
    limits: &Limits,
    observer: &mut dyn Observer<G>,
) -> Solution<G::Move> {
    let slots = vec![0; 1 << ((hash_mib << 20) / size_of::<u64>()).max(1 << BOUND_BITS).ilog2()];
    let mut solver = Solver { evaluator, observer, meter: Meter::start(*limits), slots, pending: Vec::new() };
    let (top, side) = (ceiling(position), position.side_to_move());
    let (mut least, mut most, mut best) = (-top, top, position.legal_moves()[0]);
    // A quick win or loss is cheap to rule out. Then comes who wins, and only then how soon.
    let mut bars = [top / 2, -top / 2, 0, -1].into_iter();
    while least < most {
        let bar = bars.find(|bar| (least..most).contains(bar)).unwrap_or(least + (most - least) / 2);
        match solver.test_moves(position, bar) {
            Ok((value, Some(mv))) => (least, best) = (value, mv),
            Ok((value, None)) => most = value,
            Err(_) => break,
        }
    }
    let outcome = (least.signum() == most.signum()).then(|| match least.cmp(&0) {
        Ordering::Greater => Outcome::Win(side),
        Ordering::Equal => Outcome::Draw,
        Ordering::Less => Outcome::Win(!side),
    });
    let plies = (top + 1 - least.abs()).min(top) as usize;
    let line = match outcome {
        Some(outcome) if least == most => {
            let moves = Some(solver.line(position.clone(), least)).filter(|moves| !moves.is_empty());
            Line::new(Score::of_outcome(outcome, side, plies), plies as u32, moves.unwrap_or(vec![best]))
        }
        Some(outcome) => Line::new(Score::of_table(outcome, side, 1), 1, vec![best]),
        None => Line::unscored(best),
    };
    let (nodes, elapsed) = (solver.meter.nodes, solver.meter.elapsed());
    Solution { outcome, depth: line.depth, line: Some(line), nodes, elapsed }
}
