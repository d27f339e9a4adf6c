//! Seeded trees for a worksheet.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::study::{Exercises, Miss, Order, Topic};

pub(super) const EXERCISES: Exercises = Exercises(make);

/// Leaves are small, so that the arithmetic stays out of the way.
const MOST_VALUE: u32 = 20;
const MOST_BOUNDED: u32 = 10;
const PLAYERS: usize = 3;
const TRIES: usize = 1_500;

/// All that is drawn for a tree, so that a small change to it is a small change to the tree.
struct Dice<'a>(std::slice::Iter<'a, u32>);

impl Dice<'_> {
    fn below(&mut self, count: u32) -> u32 {
        self.0.next().map_or(0, |throw| throw % count)
    }

    /// Tenths that add up to 1, or even chances where there are too many children for that.
    fn odds(&mut self, count: usize) -> Vec<String> {
        let mut tenths = vec![1; count];
        (count..10).for_each(|_| tenths[self.below(count as u32) as usize] += 1);
        let text = |&share: &u32| if count > 5 || count == 1 { String::new() } else { format!("0.{share}:") };
        tenths.iter().map(text).collect()
    }
}

struct Writer<'a> {
    order: Order,
    dice: Dice<'a>,
    /// The leaves still to come before the unknown one.
    before_unknown: Option<u32>,
}

impl Writer<'_> {
    fn leaf(&mut self) -> String {
        let is_unknown = self.before_unknown == Some(0);
        self.before_unknown = self.before_unknown.and_then(|count| count.checked_sub(1));
        match self.order.topic {
            _ if is_unknown => "x=?".to_owned(),
            Topic::MaxN => format!("({})", [(); PLAYERS].map(|()| self.dice.below(10).to_string()).join(",")),
            Topic::Bounded => self.dice.below(MOST_BOUNDED + 1).to_string(),
            _ => (1 + self.dice.below(MOST_VALUE)).to_string(),
        }
    }

    fn node(&mut self, level: u32) -> String {
        let Order { topic, branching, depth, .. } = self.order;
        if level == depth {
            return self.leaf();
        }
        let is_chance = matches!(topic, Topic::Expectimax | Topic::Bounded) && (level % 2 == 1 || depth == 1);
        let odds = if is_chance { self.dice.odds(branching) } else { vec![String::new(); branching] };
        let children: Vec<_> = odds.into_iter().map(|odds| odds + &self.node(level + 1)).collect();
        format!("{}[{}]", if is_chance { "chance" } else { "" }, children.join(","))
    }

    /// With its wins, for the side that moved there, and its visits.
    fn tallied(&mut self, level: u32) -> (String, u32, u32) {
        if level == self.order.depth {
            let visits = 1 + self.dice.below(8);
            let wins = self.dice.below(visits + 1);
            return (format!("{{{wins}/{visits}}}={}", self.dice.below(2)), wins, visits);
        }
        let children: Vec<_> = (0..self.order.branching).map(|_| self.tallied(level + 1)).collect();
        let (lost, visits) = children.iter().fold((0, 0), |sum, child| (sum.0 + child.1, sum.1 + child.2));
        let texts: Vec<_> = children.into_iter().map(|child| child.0).collect();
        (format!("{{{}/{visits}}}[{}]", visits - lost, texts.join(",")), visits - lost, visits)
    }
}

fn write(order: Order, throws: &[u32]) -> String {
    let mut dice = Dice(throws.iter());
    let before_unknown =
        (order.topic == Topic::Unknown).then(|| dice.below((order.branching as u32).pow(order.depth)));
    let mut writer = Writer { order, dice, before_unknown };
    match order.topic {
        Topic::Uct => format!("ucb=1.4,{}", writer.tallied(0).0),
        Topic::MaxN => format!("players={PLAYERS},{}", writer.node(0)),
        Topic::Bounded => format!("bounds=0..{MOST_BOUNDED},{}", writer.node(0)),
        _ => writer.node(0),
    }
}

/// Climbs by drawing one number anew at a time.
fn make(order: Order, miss: Miss) -> String {
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(order.seed);
    let leaves = order.branching.pow(order.depth);
    let mut throws: Vec<u32> = (0..10 * (leaves + order.depth as usize)).map(|_| chance.random()).collect();
    let used = if order.topic == Topic::AlphaBeta { leaves } else { throws.len().min(4 * leaves + 10) };
    let mut least = miss(&write(order, &throws));
    for _ in 0..TRIES {
        if least == 0 {
            break;
        }
        let place = chance.random_range(0..used);
        let old = std::mem::replace(&mut throws[place], chance.random());
        match miss(&write(order, &throws)) {
            missed if missed <= least => least = missed,
            _ => throws[place] = old,
        }
    }
    write(order, &throws)
}
