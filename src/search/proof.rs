//! The exact solver of a [`Game::DECISIVE`] game: a position is won if some move leaves the other side lost.
//!
//! It can be stopped and started again at little cost, since its table keeps all that it has proven.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use multiversion::multiversion;

use super::crew::{Choice, Claims, Crew};
use super::memory::{prefetch, zeroed};
use super::{Line, MAX_PLY, Priority};
use crate::game::{Evaluator, Game, Gist, Outcome, Score};

/// The search was stopped.
pub(super) struct Unfinished;

pub(super) trait Overseer<G: Game> {
    /// It is asked at each node.
    fn goes_on(&mut self) -> bool;

    /// `place` is how many moves have been tried before this one, and how many there are.
    fn tries(&mut self, _position: &G, _ply: usize, _mv: G::Move, _place: [usize; 2]) {}
}

impl<G: Game, F: FnMut() -> bool> Overseer<G> for F {
    fn goes_on(&mut self) -> bool {
        self()
    }
}

/// Threads keep off each other's moves only where there are more than this many, as a sign of depth.
const FEW_MOVES: i32 = 4;
const BUCKET: usize = 4;
/// An entry is a key's low bits; then the logarithm of the nodes that it took, from 1; then whether the side to move wins.
const KEY_SHIFT: u32 = 7;

/// The results that are proven, which threads share. A bucket drops the one that was cheapest.
pub(super) struct Results(Box<[AtomicU64]>);

impl Results {
    pub fn new(bytes: usize) -> Arc<Results> {
        Arc::new(Results(zeroed((bytes / size_of::<u64>()).max(BUCKET))))
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64; BUCKET] {
        let buckets = self.0.as_chunks().0;
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn wins(&self, key: u64) -> Option<bool> {
        for slot in self.bucket(key) {
            let entry = slot.load(Relaxed);
            if (entry ^ key << KEY_SHIFT) >> KEY_SHIFT == 0 && entry != 0 {
                return Some(entry & 1 == 1);
            }
        }
        None
    }

    fn store(&self, key: u64, wins: bool, nodes: u64) {
        let cheapest = self.bucket(key).iter().min_by_key(|slot| slot.load(Relaxed) % (1 << KEY_SHIFT));
        let entry = key << KEY_SHIFT | u64::from(nodes.max(1).ilog2() + 1) << 1 | u64::from(wins);
        cheapest.inspect(|slot| slot.store(entry, Relaxed));
    }
}

/// A move that is still to be tried.
struct Child<G: Game> {
    mv: G::Move,
    key: u64,
    /// For the side that makes it.
    promise: i32,
    keeps_turn: bool,
}

pub(super) struct Solver<G: Game> {
    results: Arc<Results>,
    /// The children of each position on the path.
    pending: Vec<Child<G>>,
    nodes: u64,
    ply: usize,
}

impl<G: Game> Solver<G> {
    pub fn new(results: Arc<Results>) -> Self {
        Solver { results, pending: Vec::new(), nodes: 0, ply: 0 }
    }

    #[inline(always)]
    fn proven(&self, position: &G, key: u64) -> Option<Outcome> {
        let side = position.side_to_move();
        self.results.wins(key).map(|wins| Outcome::Win(if wins { side } else { !side }))
    }

    /// The result, if that needs no search.
    pub fn known(&self, position: &G, evaluator: &impl Evaluator<G>) -> Option<Outcome> {
        match evaluator.gist(position) {
            Gist::Decided(outcome) => Some(outcome),
            Gist::Open { key, .. } => self.proven(position, key),
        }
    }

    /// The result under best play.
    pub fn outcome(
        &mut self,
        position: &G,
        evaluator: &impl Evaluator<G>,
        overseer: &mut dyn Overseer<G>,
    ) -> Result<Outcome, Unfinished> {
        match evaluator.gist(position) {
            Gist::Decided(outcome) => Ok(outcome),
            Gist::Open { key, .. } => self.prove(position, key, evaluator, None, overseer),
        }
    }

    fn prove(
        &mut self,
        position: &G,
        key: u64,
        evaluator: &impl Evaluator<G>,
        crew: Option<&Crew>,
        overseer: &mut dyn Overseer<G>,
    ) -> Result<Outcome, Unfinished> {
        if let Some(outcome) = self.proven(position, key) {
            return Ok(outcome);
        }
        let (before, side) = (self.nodes, position.side_to_move());
        let wins = self.winning_move(position, evaluator, crew, overseer)?.is_some();
        self.results.store(key, wins, self.nodes - before);
        Ok(Outcome::Win(if wins { side } else { !side }))
    }

    /// A move that wins, in a game that is not over; none if all lose.
    pub fn winning_move(
        &mut self,
        position: &G,
        evaluator: &impl Evaluator<G>,
        crew: Option<&Crew>,
        overseer: &mut dyn Overseer<G>,
    ) -> Result<Option<G::Move>, Unfinished> {
        if !overseer.goes_on() {
            return Err(Unfinished);
        }
        self.nodes += 1;
        let first = self.pending.len();
        let found = match list_children(self, position, evaluator) {
            None => self.try_children(position, first, evaluator, crew, overseer),
            known => Ok(known),
        };
        self.pending.truncate(first);
        found
    }

    fn try_children(
        &mut self,
        position: &G,
        first: usize,
        evaluator: &impl Evaluator<G>,
        crew: Option<&Crew>,
        overseer: &mut dyn Overseer<G>,
    ) -> Result<Option<G::Move>, Unfinished> {
        let (win, count) = (Outcome::Win(position.side_to_move()), self.pending.len() - first);
        let mut claims = Claims::new(crew, count as i32 - FEW_MOVES);
        let mut places =
            (0..count).map(|index| Choice { mv: first + index, index, priority: Priority::Generated });
        let mut tried = 0;
        while let Some(choice) = claims.next(|| places.next()) {
            let Child { mv, key, .. } = self.pending[choice.mv];
            if claims.claim(choice, key) {
                overseer.tries(position, self.ply, mv, [tried, count]);
                (self.ply, tried) = (self.ply + 1, tried + 1);
                let outcome = self.prove(&position.play(mv), key, evaluator, crew, overseer);
                self.ply -= 1;
                claims.release();
                if outcome? == win {
                    return Ok(Some(mv));
                }
            }
        }
        Ok(None)
    }

    /// A move whose `outcome` is proven, and the play after it as far as that is known.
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
                .filter(|&mv| self.known(&position.play(mv), evaluator) == Some(outcome));
            kept.max_by_key(|&mv| promise(position, &position.play(mv), evaluator))
        };
        while let Some(mv) = keeps(&position).filter(|_| moves.len() < MAX_PLY) {
            moves.push(mv);
            position = position.play(mv);
        }
        Line::new(Score::of_table(outcome, root.side_to_move(), 1), moves.len() as u32, moves)
    }
}

/// Lists the children that are open, the most promising first; or returns a move that is known to win.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn list_children<G: Game, E: Evaluator<G>>(
    solver: &mut Solver<G>,
    position: &G,
    evaluator: &E,
) -> Option<G::Move> {
    let (side, first, mut found) = (position.side_to_move(), solver.pending.len(), None);
    evaluator.sift(
        position,
        #[inline(always)]
        |mv, _| {
            if found.is_none() {
                let child = position.play(mv);
                match evaluator.gist(&child) {
                    Gist::Decided(outcome) => found = (outcome == Outcome::Win(side)).then_some(mv),
                    Gist::Open { key, promise } => {
                        prefetch(solver.results.bucket(key));
                        let keeps_turn = child.side_to_move() == side;
                        let promise = if keeps_turn { promise } else { -promise };
                        solver.pending.push(Child { mv, key, promise, keeps_turn });
                    }
                }
            }
        },
    );
    // The table is asked only now, when its memory has had time to arrive.
    let children = &mut solver.pending[first..];
    children.sort_by_key(|child| -child.promise);
    let wins = |child: &&Child<G>| solver.results.wins(child.key) == Some(child.keeps_turn);
    found.or_else(|| Some(children.iter().find(wins)?.mv))
}

/// What a child looks worth to the side that moves there.
#[inline(always)]
pub(super) fn promise<G: Game>(parent: &G, child: &G, evaluator: &impl Evaluator<G>) -> Score {
    evaluator.evaluate(child).flipped_if(child.side_to_move() != parent.side_to_move())
}
