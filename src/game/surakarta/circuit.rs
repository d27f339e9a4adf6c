//! The two circuits, and finding every capture along them with a few word operations.
//!
//! A circuit is four straight *lanes* of six points, joined by loops. It is laid out as a ring of
//! *slots* in half a word, a byte to a lane, in the order of travel. A point where the circuit crosses itself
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

/// A set of slots: the inner ring in the low half and the outer in the high, so that one operation serves both.
pub(super) type Rings = u64;

pub(super) const LANES: u32 = 4;
pub(super) const LANE_BITS: u32 = 8;
const RING_BITS: u32 = LANES * LANE_BITS;
/// The first slot of each lane, and of each ring.
const LANE_STARTS: Rings = 0x0101_0101_0101_0101;
const RING_STARTS: Rings = both(1, 1);
/// An unused bit at the end of each lane, and of each ring, which keeps a carry or a borrow from spilling over.
const LANE_GUARDS: Rings = LANE_STARTS << (LANE_BITS - 1);
const RING_GUARDS: Rings = RING_STARTS << (RING_BITS - 1);
/// Each crossing is met late in one lane and early in the following one. These are the early twins.
const EARLY_TWINS: Rings =
    both((LANE_STARTS as u32) << Circuit::Inner.inset(), (LANE_STARTS as u32) << Circuit::Outer.inset());

/// For each circuit, the point at each slot.
const POINTS: [[Square; 32]; 2] = [Circuit::Inner.lay_out(), Circuit::Outer.lay_out()];

/// For each point, its slots.
pub(super) const SLOTS: [Rings; Square::INDICES] = {
    let (mut slots, mut bit) = ([0; Square::INDICES], 0);
    while bit < Rings::BITS {
        if bit % LANE_BITS < Square::SIDE as u32 {
            slots[point_at(bit).index()] |= 1 << bit;
        }
        bit += 1;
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

    pub(super) fn point(self, slot: u32) -> Square {
        point_at(self as u32 * RING_BITS + slot % RING_BITS)
    }

    /// Its half of a set of slots.
    #[inline(always)]
    pub(super) fn ring(self, slots: Rings) -> u32 {
        (slots >> (self as u32 * RING_BITS)) as u32
    }

    /// How far the early twin of a crossing lies past the late one.
    #[inline(always)]
    fn twin_gap(self) -> u32 {
        LANE_BITS - u32::from(Square::SIDE - 1 - 2 * self.inset())
    }
}

/// The slots at which one side can capture. The other piece is always the one just behind on the ring.
#[derive(Clone, Copy)]
pub(super) struct Contacts {
    /// The enemy slots that can be taken forwards.
    victims: Rings,
    /// The own slots that can take backwards.
    attackers: Rings,
    occupied: Rings,
}

impl Contacts {
    #[inline(always)]
    pub fn of(own: Rings, enemy: Rings) -> Contacts {
        let occupied = own | enemy;
        let next = |slots| next_occupied(slots, occupied);
        // The first piece of a lane has a loop between itself and the piece behind it.
        let after_loop = occupied & !((occupied | LANE_GUARDS) - LANE_STARTS);

        // A piece that meets its own twin has been round a loop, so it may take whatever comes next.
        let own_early = own & EARLY_TWINS;
        let own_late = twins(own_early, u32::rotate_right);
        let the_short_way = next(own_late) & own_early;
        // The long way round passes the other three crossings, so they must be empty.
        let the_long_way = next(own_early) & own_late & !crowded(occupied & EARLY_TWINS);
        let looped_forwards = the_short_way | the_long_way;
        let looped_backwards =
            twins(the_short_way, u32::rotate_right) | twins(the_long_way, u32::rotate_left);

        Contacts {
            victims: enemy & (next(own) & after_loop | next(looped_forwards)),
            attackers: next(enemy) & (own & after_loop | looped_backwards),
            occupied,
        }
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.victims | self.attackers == 0
    }

    /// For each circuit: a bit for each lane that has a victim, and then one for each that has an attacker.
    #[inline(always)]
    pub fn lanes(self) -> [u8; 2] {
        // Multiplying by this brings the guard of each lane into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let gathered =
            |slots: Rings| (((slots + !LANE_GUARDS) & LANE_GUARDS).wrapping_mul(GATHER) >> 56) as u8;
        let (victims, attackers) = (gathered(self.victims), gathered(self.attackers));
        [victims & 0x0f | attackers << 4, victims >> 4 | attackers & 0xf0]
    }

    /// Calls `visit(from, to)` for each way to capture.
    #[inline(always)]
    pub fn visit(self, mut visit: impl FnMut(Square, Square)) {
        let mut contacts = self.victims | self.attackers;
        while contacts != 0 {
            let bit = contacts.trailing_zeros();
            contacts &= contacts - 1;
            let (here, there) = (point_at(bit), self.point_behind(bit));
            let (from, to) = select_unpredictable(self.victims >> bit & 1 == 1, (there, here), (here, there));
            visit(from, to);
        }
    }

    /// A piece that can take the enemy piece at `target`. The inner circuit is preferred, and on one circuit a
    /// capture backwards.
    #[inline(always)]
    pub fn attacker(self, target: Square) -> Option<Square> {
        let slots = SLOTS[target.index()];
        let (hit, ahead) = (self.victims & slots, self.attackers & next_occupied(slots, self.occupied));
        let (hit, ahead) = (hit.trailing_zeros(), ahead.trailing_zeros());
        if hit / RING_BITS < ahead / RING_BITS {
            Some(self.point_behind(hit))
        } else {
            (ahead < Rings::BITS).then(|| point_at(ahead))
        }
    }

    /// The point of the occupied slot before an occupied one.
    #[inline(always)]
    fn point_behind(self, bit: u32) -> Square {
        let start = bit & RING_BITS;
        let ring = (self.occupied >> start) as u32;
        point_at(start + (bit + (ring.rotate_right(bit) | 1).ilog2()) % RING_BITS)
    }
}

#[inline(always)]
const fn both(inner: u32, outer: u32) -> Rings {
    inner as Rings | (outer as Rings) << RING_BITS
}

#[inline(always)]
const fn point_at(bit: u32) -> Square {
    POINTS.as_flattened()[(bit % Rings::BITS) as usize]
}

/// The twins of early slots, by rotating right, or of late ones, by rotating left.
#[inline(always)]
fn twins(slots: Rings, rotate: impl Fn(u32, u32) -> u32) -> Rings {
    let on = |circuit: Circuit| rotate(circuit.ring(slots), circuit.twin_gap());
    both(on(Circuit::Inner), on(Circuit::Outer))
}

/// All the slots of each ring on which `slots` has more than one.
#[inline(always)]
fn crowded(slots: Rings) -> Rings {
    let all_but_first = slots & ((slots | RING_GUARDS) - RING_STARTS);
    let guards = (all_but_first + !RING_GUARDS) & RING_GUARDS;
    guards - (guards >> (RING_BITS - 1))
}

/// For each of `slots`, which are occupied, the next occupied slot round its ring.
///
/// Adding 1 just past a slot sends a carry through the empty slots to the next occupied one. A carry that
/// reaches the ring's guard is sent on from its start.
#[inline(always)]
fn next_occupied(slots: Rings, occupied: Rings) -> Rings {
    let carried = !(occupied | RING_GUARDS) + (slots << 1);
    (carried + (carried >> (RING_BITS - 1) & RING_STARTS)) & occupied
}
