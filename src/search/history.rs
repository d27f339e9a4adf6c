//! What past cut-offs say of a quiet move: by itself, and after the two moves before it.

use super::correction::Corrections;
use super::{Options, Switch};
use crate::game::{CONTINUATION_IDS, Game};

/// A history score stays within this of zero.
pub(super) const MOST_HISTORY: i32 = 8192;
pub(super) const NO_MOVE: u16 = u16::MAX;

/// A move as the start of a continuation: its side and its id.
#[derive(Clone, Copy)]
pub(super) struct Context(u16);

impl Context {
    /// At the root, and after a pass.
    pub const NONE: Context = Context(2 * CONTINUATION_IDS as u16);
    const COUNT: usize = Self::NONE.0 as usize + 1;

    #[inline(always)]
    pub fn of<G: Game>(position: &G, mv: G::Move) -> Context {
        Context((position.side_to_move().index() * CONTINUATION_IDS + column(position, mv)) as u16)
    }
}

/// Of the last move, and of the one before it.
pub(super) type Contexts = [Context; 2];

/// All that a search learns as it goes, but for the transposition table.
pub(super) struct Histories {
    /// By side and move id.
    pub plain: Vec<i16>,
    /// By side and the id of the move answered.
    pub counters: Vec<u16>,
    /// By how far back the earlier move lies, its context, and the later move. It is empty unless it is used.
    continuations: Vec<i16>,
    pub corrections: Corrections,
}

#[inline(always)]
pub(super) fn slot<G: Game>(position: &G, mv: G::Move) -> usize {
    position.side_to_move().index() * G::MOVE_IDS + usize::from(G::move_id(mv))
}

#[inline(always)]
fn column<G: Game>(position: &G, mv: G::Move) -> usize {
    usize::from(position.continuation_id(mv)).min(CONTINUATION_IDS - 1)
}

#[inline(always)]
fn places<G: Game>(contexts: Contexts, position: &G, mv: G::Move) -> [usize; 2] {
    let place = |back: usize| {
        (back * Context::COUNT + usize::from(contexts[back].0)) * CONTINUATION_IDS + column(position, mv)
    };
    [place(0), place(1)]
}

impl Histories {
    /// Those that an earlier search has left, if they are for such a game and such switches; or else blank ones.
    pub fn new<G: Game>(options: &Options, kept: Option<Histories>) -> Histories {
        let has_continuations = options.has(Switch::Continuation) && options.has(Switch::History);
        let corrects = options.has(Switch::Correction);
        let sizes = [2 * G::MOVE_IDS, usize::from(has_continuations) * 2 * Context::COUNT * CONTINUATION_IDS];
        let kept = kept.filter(|kept| {
            [kept.plain.len(), kept.continuations.len()] == sizes && kept.corrections.is_used() == corrects
        });
        kept.unwrap_or_else(|| Histories {
            plain: vec![0; sizes[0]],
            counters: vec![NO_MOVE; sizes[0]],
            continuations: vec![0; sizes[1]],
            corrections: Corrections::new(corrects),
        })
    }

    #[inline(always)]
    pub fn has_continuations(&self) -> bool {
        !self.continuations.is_empty()
    }

    #[inline(always)]
    pub fn continuation<G: Game>(&self, contexts: Contexts, position: &G, mv: G::Move) -> i32 {
        let [last, earlier] = places(contexts, position, mv);
        i32::from(self.continuations[last]) + i32::from(self.continuations[earlier])
    }

    /// A reward for a cut-off, or below 0 for failing to make one.
    #[inline(always)]
    pub fn credit<G: Game>(&mut self, contexts: Contexts, position: &G, mv: G::Move, reward: i32) {
        earn(&mut self.plain[slot(position, mv)], reward);
        if self.has_continuations() {
            for place in places(contexts, position, mv) {
                earn(&mut self.continuations[place], reward);
            }
        }
    }
}

/// The higher a score, the less it rises: so it stays in bounds, and old evidence fades.
#[inline(always)]
fn earn(score: &mut i16, reward: i32) {
    *score += (reward - i32::from(*score) * reward.abs() / MOST_HISTORY) as i16;
}
