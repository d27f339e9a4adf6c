//! A position together with the moves that led to it, which the repetition rule needs.

use super::{Game, Outcome};

/// A start position and the moves played from it.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    start: G,
    position: G,
    moves: Vec<G::Move>,
    earlier_keys: Vec<u64>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// Who won.
    pub outcome: Outcome,
    /// Which rule ended it.
    pub reason: EndReason,
}

/// The rule that ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EndReason {
    /// There is no legal move.
    NoMoves,
    /// The position has occurred this many times.
    Repetition(u16),
    /// This many plies have passed without progress.
    NoProgress(u16),
    /// Neither side can win any longer.
    Dead,
}

impl Ending {
    /// Such as "White wins: the position has occurred 3 times".
    pub fn describe<G: Game>(&self) -> String {
        self.text(G::SIDES, G::why_over, G::PROGRESS)
    }

    pub(crate) fn text(
        &self,
        sides: [&str; 2],
        why_over: fn(Outcome) -> &'static str,
        progress: &str,
    ) -> String {
        let result = self.outcome.text(sides);
        match self.reason {
            EndReason::NoMoves => format!("{result}: {}", why_over(self.outcome)),
            EndReason::Repetition(times) => format!("{result}: the position has occurred {times} times"),
            EndReason::NoProgress(plies) => format!("{result}: {plies} plies without {progress}"),
            EndReason::Dead => format!("{result}: neither side has the pieces to win"),
        }
    }
}

impl<G: Game> History<G> {
    /// A history with no moves yet.
    pub fn new(start: G) -> Self {
        History { position: start.clone(), start, moves: Vec::new(), earlier_keys: Vec::new() }
    }

    /// Plays a legal move. Play may go on past a stall limit, as it does in some imported games.
    pub fn play(&mut self, mv: G::Move) {
        self.earlier_keys.push(self.position.key());
        self.moves.push(mv);
        self.position = self.position.play(mv);
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The moves played.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// The position before each move, and then the current one.
    pub fn positions(&self) -> Vec<G> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), |position| Some(position.play(*moves.next()?)))
            .collect()
    }

    /// The same game as it stood after `plies` moves.
    pub fn until(&self, plies: usize) -> History<G> {
        let mut history = History::new(self.start.clone());
        history.extend(self.moves.iter().copied().take(plies));
        history
    }

    /// The keys of the positions before the current one, oldest first.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    /// Whether the game is over at the current position, and why.
    pub fn ending(&self) -> Option<Ending> {
        self.ending_at(&self.position)
    }

    /// Whether a legal move would end the game, and why.
    pub fn ending_after(&self, mv: G::Move) -> Option<Ending> {
        self.ending_at(&self.position.play(mv))
    }

    /// Whether some position needs to occur only once more to end the game.
    pub(crate) fn is_near_repetition(&self) -> bool {
        let Some(clock) = self.position.stall_clock() else { return false };
        let recent = &self.earlier_keys[self.earlier_keys.len().saturating_sub(clock.quiet_plies.into())..];
        let occurrences = |key| recent.iter().filter(|&other| other == key).count();
        clock
            .repetition_limit
            .is_some_and(|limit| recent.iter().any(|key| occurrences(key) + 1 >= limit.into()))
    }

    /// `position` is the current one, or follows it.
    fn ending_at(&self, position: &G) -> Option<Ending> {
        if let Some(outcome) = position.outcome() {
            return Some(Ending { outcome, reason: EndReason::NoMoves });
        } else if position.is_dead() {
            return Some(Ending { outcome: Outcome::Draw, reason: EndReason::Dead });
        }
        let (clock, key) = (position.stall_clock()?, position.key());
        let occurrences = 1 + self.earlier_keys.iter().filter(|&&earlier| earlier == key).count();
        let reason = match clock.repetition_limit {
            Some(limit) if occurrences >= usize::from(limit) => EndReason::Repetition(occurrences as u16),
            _ if clock.runs_out_within(0) => EndReason::NoProgress(clock.quiet_plies),
            _ => return None,
        };
        Some(Ending { outcome: position.stalled_outcome(), reason })
    }
}

impl<G: Game> Extend<G::Move> for History<G> {
    fn extend<I: IntoIterator<Item = G::Move>>(&mut self, moves: I) {
        moves.into_iter().for_each(|mv| self.play(mv));
    }
}
