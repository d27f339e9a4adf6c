//! Who comes out ahead when both sides go on capturing on one point.

use super::circuit::SLOTS;
use super::{Circuit, Move, Surakarta};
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
            for circuit in 0..Circuit::BOTH.len() {
                taker[circuit] ^= SLOTS[from.index()][circuit] | target[circuit];
                other[circuit] ^= target[circuit];
            }
            let mut reply = None;
            for (index, circuit) in Circuit::BOTH.into_iter().enumerate() {
                if reply.is_none() && target[index] != 0 {
                    reply = circuit.attacker(other[index], taker[index], capture.to);
                }
            }
            let Some(next) = reply else { return wins };
            (taker, other, from, wins) = (other, taker, next, !wins);
        }
    }
}
