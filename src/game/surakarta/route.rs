//! The way that a capture travels, found by walking the circuits point by point.

use super::circuit::{LANE_BITS, LANES, SLOTS};
use super::{Circuit, Move, Square, Surakarta};

/// The whole path of a capture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The circuit that it follows.
    pub circuit: Circuit,
    /// Its legs, from the attacker to the victim.
    pub legs: Vec<Leg>,
}

/// The stretch of a [`Route`] between two points that follow each other on a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leg {
    /// Where the leg starts.
    pub from: Square,
    /// Where it ends.
    pub to: Square,
    /// Whether it is a loop round a corner, not a straight line.
    pub is_loop: bool,
}

const LANE_POINTS: u32 = Square::SIDE as u32;
const STOPS: u32 = LANES * LANE_POINTS;

fn slot_of(stop: u32) -> u32 {
    stop / LANE_POINTS * LANE_BITS + stop % LANE_POINTS
}

impl Route {
    /// The number of loops passed.
    pub fn loops(&self) -> usize {
        self.legs.iter().filter(|leg| leg.is_loop).count()
    }
}

impl Surakarta {
    /// Every route by which `mv` captures, shortest first. A step has none.
    pub fn routes(&self, mv: Move) -> Vec<Route> {
        let mut routes = Vec::new();
        if self.side_at(mv.from).zip(self.side_at(mv.to)).is_none_or(|(attacker, victim)| attacker == victim)
        {
            return routes;
        }
        for circuit in Circuit::BOTH {
            let slots = circuit.ring(SLOTS[mv.from.index()]);
            for stop in (0..STOPS).filter(|&stop| slots >> slot_of(stop) & 1 == 1) {
                routes.extend([1, STOPS - 1].map(|stride| self.walk(circuit, stop, stride)));
            }
        }
        routes.retain(|route| route.loops() > 0 && route.legs.last().is_some_and(|leg| leg.to == mv.to));
        routes.sort_by_key(|route| route.legs.len());
        routes
    }

    /// Follows a circuit from a stop to the first other piece, or all the way round.
    fn walk(&self, circuit: Circuit, mut stop: u32, stride: u32) -> Route {
        let origin = circuit.point(slot_of(stop));
        let mut legs = Vec::new();
        for _ in 0..STOPS {
            let next = (stop + stride) % STOPS;
            let (from, to) = (circuit.point(slot_of(stop)), circuit.point(slot_of(next)));
            legs.push(Leg { from, to, is_loop: stop / LANE_POINTS != next / LANE_POINTS });
            if to != origin && self.side_at(to).is_some() {
                break;
            }
            stop = next;
        }
        Route { circuit, legs }
    }
}
