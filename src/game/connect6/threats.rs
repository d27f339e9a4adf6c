//! The search for a win by continuous threats.
//!
//! Each turn of the attacker makes threats that take both of the defender's stones to block, so there are
//! only a few defences, and all are tried. If one makes a threat of its own, the attacker must block that
//! in the same turn as it goes on. So a win that is found is a proof. It does not find one that
//! needs a quiet turn, or attacks in two places that owe nothing to each other.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::roads::{LIVE, Road, THREAT};
use super::zone::Zone;
use super::{Connect6, Point};
use crate::game::Game;

/// The numbers of attacking turns that are tried, so that a short win is found first.
const HORIZONS: [u8; 7] = [1, 2, 3, 4, 6, 9, MOST_TURNS];
const MOST_TURNS: u8 = 14;
/// Of a position's attacks, only so many of the most promising are followed.
const MOST_ATTACKS: usize = 64;
/// A search with more effort than this remembers its failures, which takes memory.
const EFFORT_WITHOUT_MEMORY: u32 = 5_000;
const MOST_REMEMBERED: usize = 1 << 16;

/// The stones of both sides to the end, backwards.
pub type Win = ArrayVec<Point, { 4 * MOST_TURNS as usize + 2 }>;

/// Some of a web's roads, a bit each.
type RoadSet = u128;
/// The place of a point in a web.
type Spot = usize;
const MOST_SPOTS: usize = 128;
const NO_SPOT: u8 = u8::MAX;

/// The attacker's live roads and the defender's threats, with their empty points. On these few, a turn is
/// tried out by a handful of bit operations.
struct Web {
    /// Each with the roads through it.
    spots: ArrayVec<(Point, RoadSet), MOST_SPOTS>,
    roads: ArrayVec<ArrayVec<u8, THREAT>, { RoadSet::BITS as usize }>,
    /// The attacker's roads that need one more stone to be a threat, or none; and those that need two.
    short_of_none: RoadSet,
    short_of_one: RoadSet,
    short_of_two: RoadSet,
    dangers: RoadSet,
    /// The roads through the stones of the last attack; at the first, all.
    fresh: RoadSet,
}

#[inline(always)]
fn has_several(roads: RoadSet) -> bool {
    roads & roads.wrapping_sub(1) != 0
}

#[derive(Clone, Copy)]
struct Attack {
    stones: [Spot; 2],
    threats: RoadSet,
}

impl Web {
    /// Roads that do not fit are left out. That can only hide an attack, or add a defence.
    fn of(position: &Connect6, last: Option<[Point; 2]>) -> Option<Web> {
        let (side, roads) = (position.side_to_move(), &position.roads);
        let mut web = Web {
            spots: ArrayVec::new(),
            roads: ArrayVec::new(),
            short_of_none: 0,
            short_of_one: 0,
            short_of_two: 0,
            dangers: 0,
            fresh: 0,
        };
        let mut places = [NO_SPOT; Point::COUNT];
        for road in roads.with_at_least(!side, THREAT) {
            web.dangers |= web.add(position, road, &mut places)?;
        }
        for road in roads.with_at_least(side, LIVE) {
            let Some(bit) = web.add(position, road, &mut places) else { break };
            if last.is_none_or(|stones| road.points().iter().any(|point| stones.contains(point))) {
                web.fresh |= bit;
            }
            match roads.stones(road, side) {
                LIVE => web.short_of_two |= bit,
                THREAT.. => web.short_of_none |= bit,
                _ => web.short_of_one |= bit,
            }
        }
        Some(web)
    }

    fn add(&mut self, position: &Connect6, road: Road, places: &mut [u8; Point::COUNT]) -> Option<RoadSet> {
        if self.roads.is_full() || self.spots.remaining_capacity() < THREAT {
            return None;
        }
        let (bit, mut spots) = (1 << self.roads.len(), ArrayVec::new());
        for point in position.gaps(road) {
            if places[point.index()] == NO_SPOT {
                places[point.index()] = self.spots.len() as u8;
                self.spots.push((point, 0));
            }
            self.spots[usize::from(places[point.index()])].1 |= bit;
            spots.push(places[point.index()]);
        }
        self.roads.push(spots);
        Some(bit)
    }

    fn through(&self, spot: Spot) -> RoadSet {
        self.spots[spot].1
    }

    /// The points at which the first of some roads can still be blocked.
    fn blocks(&self, roads: RoadSet, attack: Attack) -> impl Iterator<Item = Spot> {
        let spots = self.roads[roads.trailing_zeros() as usize].iter().map(|&spot| Spot::from(spot));
        spots.filter(move |spot| !attack.stones.contains(spot))
    }

    /// The turn of these two stones, or of one twice over, if it is safe and takes two stones to block.
    #[inline(always)]
    fn attack(&self, stones: [Spot; 2]) -> Option<Attack> {
        let [first, second] = stones.map(|spot| self.through(spot));
        let doubled = if stones[0] == stones[1] { 0 } else { first & second };
        let threats = self.short_of_none | self.short_of_one & (first | second) | self.short_of_two & doubled;
        let attack = Attack { stones, threats };
        let is_forcing = has_several(threats)
            && self.dangers & !(first | second) == 0
            && self.blocks(threats, attack).all(|block| threats & !self.through(block) != 0);
        is_forcing.then_some(attack)
    }

    /// Every pair of stones that blocks all of an attack's threats.
    fn defences(&self, attack: Attack) -> impl Iterator<Item = [Spot; 2]> {
        self.blocks(attack.threats, attack).flat_map(move |first| {
            let rest = attack.threats & !self.through(first);
            let is_repeat = move |second| {
                second < first && self.blocks(attack.threats, attack).any(|block| block == second)
            };
            let seconds = self
                .blocks(rest, attack)
                .filter(move |&second| rest & !self.through(second) == 0 && !is_repeat(second));
            seconds.map(move |second| [first, second])
        })
    }

    /// The roads that an attack strengthens without using them up, from which the next can come.
    fn promise(&self, attack: Attack) -> u32 {
        let strengthened = |spot| (self.through(spot) & self.short_of_two & !attack.threats).count_ones();
        attack.stones.into_iter().map(strengthened).sum()
    }

    /// The position after an attack and a defence.
    fn play(
        &self,
        position: &Connect6,
        Attack { stones: [first, second], .. }: Attack,
        defence: [Spot; 2],
    ) -> Connect6 {
        let mut after = position.clone();
        let stones = [first].into_iter().chain((first != second).then_some(second)).chain(defence);
        stones.for_each(|spot| after.advance(self.spots[spot].0));
        after
    }

    /// The spots in three classes, and where the first two end. One of the first class blocks a danger or makes
    /// a threat alone, and may go with any other. Two of the second can make two threats together.
    fn order(&self) -> (ArrayVec<u8, MOST_SPOTS>, [usize; 2]) {
        let class = |spot: Spot| match self.through(spot) {
            roads if self.dangers != 0 => 2 * usize::from(roads & self.dangers == 0),
            roads if roads & self.short_of_one != 0 || self.short_of_none != 0 => 0,
            roads => 1 + usize::from(!has_several(roads & self.short_of_two)),
        };
        let mut classes: [ArrayVec<u8, MOST_SPOTS>; 3] = Default::default();
        (0..self.spots.len()).for_each(|spot| classes[class(spot)].push(spot as u8));
        let ends = [classes[0].len(), classes[0].len() + classes[1].len()];
        (classes.iter().flatten().copied().collect(), ends)
    }

    fn prepend(&self, win: &mut Win, [first, second]: [Spot; 2]) {
        win.extend(
            (first != second).then_some(second).into_iter().chain([first]).map(|spot| self.spots[spot].0),
        );
    }
}

struct Hunt {
    /// The positions that may yet be looked at.
    effort: u32,
    /// Whether some line ended only for want of turns.
    met_horizon: bool,
    /// Keys, and the turns within which they have no win.
    failures: Vec<(u64, u8)>,
    /// If it is wanted: that of the attacks that have won so far.
    zone: Option<Zone>,
}

/// A forced win for the side to move, if one is found within so many positions.
pub fn find_win(position: &Connect6, effort: u32) -> Option<Win> {
    hunt(position, effort, None).map(|(win, _)| win)
}

/// The zone of such a win.
pub fn find_zone(position: &Connect6, effort: u32) -> Option<Zone> {
    hunt(position, effort, Some(Zone::default()))?.1
}

fn hunt(position: &Connect6, effort: u32, zone: Option<Zone>) -> Option<(Win, Option<Zone>)> {
    let remembered = if effort > EFFORT_WITHOUT_MEMORY { (effort as usize).min(MOST_REMEMBERED) } else { 0 };
    let mut hunt = Hunt { effort, met_horizon: false, failures: vec![(0, 0); remembered], zone };
    // The shortest horizon is no cheaper than the next, unless one position is all that may be looked at.
    for &turns in &HORIZONS[usize::from(effort > 1)..] {
        hunt.met_horizon = false;
        let win = hunt.attack(position, None, turns);
        if win.is_some() || !hunt.met_horizon || hunt.effort == 0 {
            return Some((win?, hunt.zone));
        }
    }
    None
}

impl Hunt {
    fn attack(&mut self, position: &Connect6, last: Option<[Point; 2]>, turns: u8) -> Option<Win> {
        if let Some(road) = position.winning_road() {
            self.zone.iter_mut().for_each(|zone| zone.single.extend(position.gaps(road)));
            return Some(position.gaps(road).collect());
        }
        // It takes two roads to make two threats.
        if position.roads.count_from(position.side_to_move(), LIVE) < 2 {
            return None;
        }
        let (key, slot) = (position.key(), (position.key() as usize).checked_rem(self.failures.len()));
        if slot.is_some_and(|slot| self.failures[slot].0 == key && self.failures[slot].1 >= turns) {
            self.met_horizon = true;
            return None;
        }
        self.effort = self.effort.checked_sub(1)?;
        let win = self.try_attacks(position, last, turns);
        if let (Some(slot), None) = (slot, &win) {
            self.failures[slot] = (key, turns);
        }
        win
    }

    fn try_attacks(&mut self, position: &Connect6, last: Option<[Point; 2]>, turns: u8) -> Option<Win> {
        let (web, has_two) = (Web::of(position, last)?, position.stones_left() == 2);
        let mut attacks = ArrayVec::<Attack, MOST_ATTACKS>::new();
        let (spots, [makers, helpers]) = web.order();
        for (place, &first) in spots[..helpers].iter().enumerate() {
            let end = if place < makers { spots.len() } else { helpers };
            let seconds = if has_two { &spots[place + 1..end] } else { &spots[place..=place] };
            for attack in seconds.iter().filter_map(|&second| web.attack([first.into(), second.into()])) {
                if web.defences(attack).next().is_none() {
                    return self.finish(position, &web, attack);
                }
                // An attack that owes nothing to the last could have been played before it.
                if attack.threats & web.fresh == 0 {
                    continue;
                }
                self.met_horizon |= turns == 1;
                if turns > 1 && attacks.try_push(attack).is_err() {
                    let weakest = attacks.iter_mut().min_by_key(|other| web.promise(**other))?;
                    *weakest = std::cmp::max_by_key(attack, *weakest, |&each| web.promise(each));
                }
            }
        }
        attacks.sort_unstable_by_key(|&attack| (Reverse(web.promise(attack)), attack.stones));
        let before = self.zone;
        attacks.into_iter().find_map(|attack| {
            self.zone = before;
            self.beat_every_defence(position, &web, attack, turns)
        })
    }

    /// Widens the zone by an attack that has won.
    fn note(&mut self, position: &Connect6, web: &Web, attack: Attack) {
        if let Some(zone) = &mut self.zone {
            let is_used =
                |&spot: &Spot| attack.stones.contains(&spot) || web.through(spot) & attack.threats != 0;
            zone.single.extend((0..web.spots.len()).filter(is_used).map(|spot| web.spots[spot].0));
            zone.add_counterplay(position, !position.side_to_move());
        }
    }

    /// The line follows the defence that holds out longest.
    fn beat_every_defence(
        &mut self,
        position: &Connect6,
        web: &Web,
        attack: Attack,
        turns: u8,
    ) -> Option<Win> {
        let mut longest = (self.effort > 0).then(Win::new)?;
        for defence in web.defences(attack) {
            let mut win = self.attack(
                &web.play(position, attack, defence),
                Some(attack.stones.map(|spot| web.spots[spot].0)),
                turns - 1,
            )?;
            web.prepend(&mut win, defence);
            longest = std::cmp::max_by_key(win, longest, ArrayVec::len);
        }
        web.prepend(&mut longest, attack.stones);
        self.note(position, web, attack);
        Some(longest)
    }

    /// The end of a line whose last attack cannot be blocked.
    fn finish(&mut self, position: &Connect6, web: &Web, attack: Attack) -> Option<Win> {
        let first = web.blocks(attack.threats, attack).next()?;
        let defence = [first, web.blocks(attack.threats & !web.through(first), attack).next()?];
        let mut win = self.attack(&web.play(position, attack, defence), None, 0)?;
        web.prepend(&mut win, defence);
        web.prepend(&mut win, attack.stones);
        self.note(position, web, attack);
        Some(win)
    }
}
