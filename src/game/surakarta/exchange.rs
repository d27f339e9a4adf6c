//! Who comes out ahead when both sides go on capturing on one point.

use super::circuit::{Contacts, SLOTS};
use super::{Move, Surakarta};
use crate::game::Game;

impl Surakarta {
    /// Whether the side that starts with `capture` also makes the last one on that point.
    ///
    /// All pieces are equal and captures are optional, so an exchange either wins a piece or is even.
    #[inline(always)]
    pub(super) fn wins_exchange(&self, capture: Move) -> bool {
        let (mut taker, mut other) = (self.rings(self.side_to_move()), self.rings(!self.side_to_move()));
        let (target, mut from, mut wins) = (SLOTS[capture.to.index()], capture.from, true);
        loop {
            taker ^= SLOTS[from.index()] | target;
            other ^= target;
            let Some(next) = Contacts::of(other, taker).attacker(capture.to) else { return wins };
            (taker, other, from, wins) = (other, taker, next, !wins);
        }
    }
}
