//! Checking a proof by the rules alone.
//!
//! It takes the winner's moves from the proof, and tries every legal answer. Past the proof's edge it searches to the
//! end of the game. It knows nothing of regions, and tells positions apart by their stones and not by a hash.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;
use multiversion::multiversion;

use crate::any::{Move, Position};
use crate::game::nogo::{NoGo, Point};
use crate::game::{Game, SPREAD, Side};
use crate::lab::{Claim, LabError, Moment, ProofChecker, Watcher, map_out};
use crate::search::{Observer, Progress, Pulse};

pub(super) const CHECKER: ProofChecker = ProofChecker(check);

/// A bit for each side's stone on each point, and two for a result, fill a word.
const MOST_POINTS: u32 = 31;
const IMAGES: usize = 8;

/// A position, with its stones as they lie in each of its mirror images.
#[derive(Clone, Copy)]
struct Board {
    position: NoGo,
    images: [u64; IMAGES],
}

impl Board {
    fn of(position: &NoGo) -> Board {
        let blank = Board { position: *position, images: [0; IMAGES] };
        position.all_stones().fold(blank, |board, (point, side)| board.marked(point, side))
    }

    #[inline(always)]
    fn marked(mut self, point: Point, side: Side) -> Board {
        let (columns, rows) = (self.position.size().columns(), self.position.size().rows());
        for (image, stones) in self.images.iter_mut().enumerate() {
            let x = if image & 1 == 0 { point.column() } else { columns - 1 - point.column() };
            let y = if image & 2 == 0 { point.row() } else { rows - 1 - point.row() };
            let (x, y) = if image & 4 != 0 && columns == rows { (y, x) } else { (x, y) };
            *stones |= 1 << (u32::from(y * columns + x) + side.index() as u32 * MOST_POINTS);
        }
        self
    }

    #[inline(always)]
    fn play(&self, point: Point) -> Board {
        Board { position: self.position.play(point), ..self.marked(point, self.position.side_to_move()) }
    }

    /// Below one root, the number of stones tells whose turn it is.
    #[inline(always)]
    fn stones(&self) -> u64 {
        self.images.into_iter().fold(u64::MAX, u64::min)
    }
}

/// Stones, then a bit that is set, then whether the side to move wins. Of two, the one with fewer stones stays.
struct Memory(Vec<[AtomicU64; 2]>);

impl Memory {
    #[inline(always)]
    fn slots(&self, stones: u64) -> &[AtomicU64; 2] {
        &self.0[((u128::from(stones.wrapping_mul(SPREAD)) * self.0.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn recall(&self, stones: u64) -> Option<bool> {
        let [first, second] = self.slots(stones).each_ref().map(|slot| slot.load(Relaxed));
        [first, second].into_iter().find(|entry| entry >> 1 == stones << 1 | 1).map(|entry| entry & 1 == 1)
    }

    fn keep(&self, stones: u64, wins: bool) {
        let [early, late] = self.slots(stones);
        let held = early.load(Relaxed);
        let slot = if held == 0 || stones.count_ones() <= (held >> 2).count_ones() { early } else { late };
        slot.store(stones << 2 | 2 | u64::from(wins), Relaxed);
    }
}

/// Whether the side to move wins, unless it is stopped.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn wins(board: &Board, memory: &Memory, goes_on: &mut dyn FnMut() -> bool) -> Option<bool> {
    let (side, mut children) =
        (board.position.side_to_move(), ArrayVec::<_, { MOST_POINTS as usize }>::new());
    if let Some(known) = memory.recall(board.stones()) {
        return Some(known);
    }
    goes_on().then_some(())?;
    for point in board.position.playable(side).iter() {
        let child = board.play(point);
        let [own, answers] = [child.position.playable(side).len(), child.position.playable(!side).len()];
        if answers == 0 {
            return Some(true);
        }
        children.push((2 * answers as i32 - own as i32, point, child.stones()));
    }
    children.sort_unstable_by_key(|&(doubt, ..)| doubt);
    let mut is_won = children.iter().any(|&(.., stones)| memory.recall(stones) == Some(false));
    for &(_, point, _) in &children {
        is_won = is_won || !wins(&board.play(point), memory, goes_on)?;
    }
    memory.keep(board.stones(), is_won);
    Some(is_won)
}

/// The positions at which the proof has no move for the winner, each with a line that leads there.
fn edge(claim: &Claim) -> Vec<(Board, Vec<Move>)> {
    let (mut edge, mut seen) = (Vec::new(), HashSet::new());
    let mut open = vec![(claim.proof.root().clone(), Vec::new())];
    while let Some((position, line)) = open.pop() {
        let (board, mut moves) = (Board::of(position.typed()), position.legal_moves());
        if !seen.insert(board.stones()) {
            continue;
        } else if position.side_to_move() == claim.winner {
            let named = moves.iter().copied().find(|&mv| claim.proof.place_of(&position.play(mv)).is_some());
            moves = named.into_iter().collect();
            edge.extend(named.is_none().then(|| (board, line.clone())));
        }
        open.extend(moves.into_iter().map(|mv| (position.play(mv), [&line[..], &[mv]].concat())));
    }
    edge
}

fn check(claim: &Claim, watch: Watcher) -> Result<usize, LabError> {
    let root = claim.proof.root();
    if root.typed::<NoGo>().size().area() > MOST_POINTS {
        return Err(LabError::Unfit(format!("only a board of up to {MOST_POINTS} points can be checked")));
    }
    let slots = (claim.hash_mib << 20) / size_of::<[AtomicU64; 2]>();
    let (edge, memory) = (edge(claim), Memory((0..slots).map(|_| Default::default()).collect()));
    let (mut done, mut is_refuted) = (0, false);
    let flow = map_out(
        &edge,
        claim.threads,
        |(board, _), _, halt| {
            wins(board, &memory, &mut || {
                Observer::<Position>::pulse(halt, Progress::default()) != Pulse::Stop
            })
        },
        |found| {
            is_refuted = found == Some(Some(false));
            done += usize::from(found == Some(Some(true)));
            match is_refuted {
                true => ControlFlow::Break(()),
                false => watch(Moment::Counted { done, total: edge.len(), unit: "positions" }),
            }
        },
    );
    if is_refuted {
        let (line, winner) = (root.line_text(&edge[done].1).join(" "), root.game().side(claim.winner));
        let place = if line.is_empty() { "from the start".to_owned() } else { format!("after {line}") };
        return Err(LabError::Unfit(format!("the proof is wrong: {winner} loses {place}")));
    }
    flow.is_continue().then_some(edge.len()).ok_or(LabError::Stopped)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::any::game_named;
    use crate::book::Book;
    use crate::games::SHIPPED;

    #[test]
    fn a_wrong_winner_and_a_losing_move_are_caught() {
        let root = game_named(&*SHIPPED, "nogo").unwrap().default_rules.parse_position("3 b").unwrap();
        let verdict = |winner, first: Option<&str>| {
            let links = Vec::from_iter(first.map(|text| (0, root.parse_move(text).unwrap())));
            let proof = &Book::of_proof(root.clone(), winner, &links);
            check(&Claim { proof, winner, threads: 1, hash_mib: 1 }, &mut |_| ControlFlow::Continue(()))
                .map_err(|cause| cause.to_string())
        };
        assert_eq!(verdict(Side::First, Some("b1")), Ok(0));
        assert_eq!(
            verdict(Side::First, Some("a1")),
            Err("the proof is wrong: Black loses after a1 c1".into())
        );
        assert_eq!(verdict(Side::Second, None), Err("the proof is wrong: White loses after b1".into()));
    }
}
