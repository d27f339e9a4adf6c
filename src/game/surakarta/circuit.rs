//! The two circuits, and finding every capture along one with a few word operations.
//!
//! A circuit is four straight *lanes* of six points, joined by loops. It is laid out as a ring of
//! *slots* in a `u32`, a byte to a lane, in the order of travel. A point where the circuit crosses itself
//! has two slots, its *twins*. A capture joins two pieces that are neighbours on the ring, provided that
//! the attacker has passed a loop on the way.

use std::hint::select_unpredictable;

use super::Square;

/// One of the two closed tracks along which pieces capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Circuit {
    /// Ranks 2 and 5, files b and e.
    Inner,
    /// Ranks 3 and 4, files c and d.
    Outer,
}

/// A set of slots of one circuit.
pub(super) type Ring = u32;

pub(super) const LANES: u32 = 4;
pub(super) const LANE_BITS: u32 = 8;
/// The first slot of each lane.
const LANE_STARTS: Ring = 0x0101_0101;
/// An unused bit at the end of each lane, which keeps a borrow from spilling into the next.
const LANE_GUARDS: Ring = 0x8080_8080;

/// For each circuit, the point at each slot.
const POINTS: [[Square; 32]; 2] = [Circuit::Inner.lay_out(), Circuit::Outer.lay_out()];

/// For each point, its slots on the two circuits.
pub(super) const SLOTS: [[Ring; 2]; Square::INDICES] = {
    let mut slots = [[0; 2]; Square::INDICES];
    let mut each = 0;
    while each < 64 {
        let (circuit, slot) = (each / 32, each % 32);
        if slot % (LANE_BITS as usize) < Square::SIDE as usize {
            slots[POINTS[circuit][slot].index()][circuit] |= 1 << slot;
        }
        each += 1;
    }
    slots
};

impl Circuit {
    /// Both circuits, from the inside out.
    pub const BOTH: [Circuit; 2] = [Circuit::Inner, Circuit::Outer];

    /// How many points lie between its lanes and the edge of the board.
    pub(crate) const fn inset(self) -> u8 {
        self as u8 + 1
    }

    /// East along the lower rank, up the right file, west along the upper rank, down the left file.
    const fn lay_out(self) -> [Square; 32] {
        let last = Square::SIDE - 1;
        let (near, far) = (self.inset(), last - self.inset());
        let mut points = [Square::at(0, 0); 32];
        let mut along = 0;
        while along <= last {
            let slot = along as usize;
            points[slot] = Square::at(along, near);
            points[8 + slot] = Square::at(far, along);
            points[16 + slot] = Square::at(last - along, far);
            points[24 + slot] = Square::at(near, last - along);
            along += 1;
        }
        points
    }

    #[inline(always)]
    pub(super) fn point(self, slot: u32) -> Square {
        POINTS[self as usize][slot as usize % 32]
    }

    /// A piece of `own` that can take the enemy piece at `target` on this circuit.
    #[inline(always)]
    pub(super) fn attacker(self, own: Ring, enemy: Ring, target: Square) -> Option<Square> {
        let (occupied, slots) = (own | enemy, SLOTS[target.index()][self as usize]);
        let (victims, attackers) = self.contacts(own, enemy);
        let (hit, ahead) = (victims & slots, attackers & next_occupied(slots, occupied));
        if ahead != 0 {
            Some(self.point(ahead.trailing_zeros()))
        } else {
            (hit != 0).then(|| self.point(slot_behind(hit.trailing_zeros(), occupied)))
        }
    }

    /// The enemy slots that can be taken forwards, and the own slots that can take backwards. In both
    /// cases the other piece is the one just behind on the ring.
    #[inline(always)]
    pub(super) fn contacts(self, own: Ring, enemy: Ring) -> (Ring, Ring) {
        let occupied = own | enemy;
        let next = |slots| next_occupied(slots, occupied);
        // The first piece of a lane has a loop between itself and the piece behind it.
        let after_loop = occupied & !((occupied | LANE_GUARDS) - LANE_STARTS);

        // A piece that meets its own twin has been round a loop, so it may take whatever comes next.
        // Each crossing is met late in one lane and early in the following one.
        let early = LANE_STARTS << self.inset();
        let twin_gap = LANE_BITS - u32::from(Square::SIDE - 1 - 2 * self.inset());
        let own_early = own & early;
        let own_late = own_early.rotate_right(twin_gap);
        let the_short_way = next(own_late) & own_early;
        // The long way round passes the other three crossings, so they must be empty.
        let alone = (occupied & early) & (occupied & early).wrapping_sub(1) == 0;
        let the_long_way = if alone { next(own_early) & own_late } else { 0 };
        let looped_forwards = the_short_way | the_long_way;
        let looped_backwards = the_short_way.rotate_right(twin_gap) | the_long_way.rotate_left(twin_gap);

        let victims = enemy & (next(own) & after_loop | next(looped_forwards));
        let attackers = next(enemy) & (own & after_loop | looped_backwards);
        (victims, attackers)
    }
}

/// Calls `visit(from, to)` for each way that `own` can take a piece of `enemy`. Both have a ring a circuit.
#[inline(always)]
pub(super) fn visit_captures(own: [Ring; 2], enemy: [Ring; 2], mut visit: impl FnMut(Square, Square)) {
    // One loop serves both circuits, since the end of each loop is a branch that is hard to predict.
    let (inner, outer) =
        (Circuit::Inner.contacts(own[0], enemy[0]), Circuit::Outer.contacts(own[1], enemy[1]));
    let both = |inner: Ring, outer: Ring| u64::from(inner) | u64::from(outer) << Ring::BITS;
    let (victims, occupied) = (both(inner.0, outer.0), both(own[0] | enemy[0], own[1] | enemy[1]));
    let mut contacts = victims | both(inner.1, outer.1);
    while contacts != 0 {
        let bit = contacts.trailing_zeros();
        contacts &= contacts - 1;
        let (circuit, slot) = (bit / Ring::BITS % 2, bit % Ring::BITS);
        let behind = slot_behind(slot, (occupied >> (circuit * Ring::BITS)) as Ring);
        let (here, there) =
            (POINTS[circuit as usize][slot as usize], POINTS[circuit as usize][behind as usize]);
        let (from, to) = select_unpredictable(victims >> bit & 1 == 1, (there, here), (here, there));
        visit(from, to);
    }
}

/// For each of `slots`, which are occupied, the next occupied slot round the ring.
///
/// Adding 1 just past a slot sends a carry through the empty slots to the next occupied one. The ring is
/// laid out twice, so that the carry can wrap.
#[inline(always)]
fn next_occupied(slots: Ring, occupied: Ring) -> Ring {
    let twice = |ring: Ring| u64::from(ring) << 32 | u64::from(ring);
    (twice(!occupied).wrapping_add(twice(slots) << 1) >> 32) as Ring & occupied
}

/// The occupied slot before an occupied one.
#[inline(always)]
fn slot_behind(slot: u32, occupied: Ring) -> u32 {
    (slot + (occupied.rotate_right(slot) | 1).ilog2()) % 32
}
