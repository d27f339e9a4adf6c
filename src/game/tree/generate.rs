//! Uniform trees with random leaves, ordered for or against alpha-beta.

use std::fmt;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::number::Number;
use super::shape::{MOST_CHILDREN, MOST_HEIGHT, MOST_NODES};
use super::sketch::{Chooser, Given, Sketch};
use super::{MAX, TreeError};
use crate::game::{Score, Side};
use crate::text::{quoted, unknown};

pub(super) const KEYWORD: &str = "generate";
const KEYS: [&str; 4] = ["branching", "depth", "order", "seed"];
const ORDERS: [(&str, Order); 3] =
    [("best", Order::Best), ("worst", Order::Worst), ("random", Order::Random)];

/// Where each node's best child stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Best,
    Worst,
    Random,
}

pub(super) struct Recipe {
    branching: usize,
    depth: usize,
    order: Order,
    seed: u64,
}

impl Recipe {
    /// Reads `key=value` pairs, with commas or spaces between them.
    pub fn parse(pairs: &str, seed: u64) -> Result<Recipe, TreeError> {
        let mut recipe = Recipe { branching: 3, depth: 2, order: Order::Random, seed };
        let words = pairs.to_lowercase().replace('=', " ");
        let mut words = words.split([',', '(', ')', ' ', '\t', '\n']).filter(|word| !word.is_empty());
        while let Some(key) = words.next() {
            let value = words.next().unwrap_or_default();
            let number = |least: u64| {
                let number = value.parse().ok().filter(|&number| number >= least);
                number.ok_or_else(|| {
                    TreeError::Recipe(format!(
                        "{key} must be a whole number from {least}, not {}",
                        quoted(value)
                    ))
                })
            };
            match key {
                "branching" => recipe.branching = number(1)? as usize,
                "depth" => recipe.depth = number(1)? as usize,
                "seed" => recipe.seed = number(0)?,
                "order" => {
                    let found = ORDERS.into_iter().find(|(name, _)| *name == value);
                    recipe.order =
                        found.ok_or_else(|| TreeError::Recipe(format!("unknown order {}", quoted(value))))?.1;
                }
                _ => return Err(TreeError::Recipe(unknown("key", key, &KEYS))),
            }
        }
        let nodes =
            || (0..=recipe.depth as i32).map(|level| (recipe.branching as f64).powi(level)).sum::<f64>();
        let fits =
            recipe.branching <= MOST_CHILDREN && recipe.depth <= MOST_HEIGHT && nodes() <= MOST_NODES as f64;
        if fits { Ok(recipe) } else { Err(TreeError::TooLarge) }
    }

    /// The leaves are 1, 2, 3 and so on, shuffled: without ties, every course prunes alike.
    pub fn grow(&self, root_side: Side) -> Sketch {
        let leaves = self.branching.pow(self.depth as u32);
        let mut values: Vec<i32> = (1..=Score::MOST.points()).cycle().take(leaves).collect();
        values.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(self.seed));
        let numbers: Vec<Number> =
            (0..=leaves.min(Score::MOST.points() as usize) as i64).map(Number::from).collect();
        self.subtree(&values, &numbers, self.depth, root_side).0
    }

    /// With its minimax value. Equal leaves share one of the `numbers`.
    fn subtree(&self, leaves: &[i32], numbers: &[Number], depth: usize, side: Side) -> (Sketch, i32) {
        let bare = Sketch { chooser: Chooser::Side(side), given: None, details: None, children: Vec::new() };
        if depth == 0 {
            return (
                Sketch { given: Some(Given::Number(numbers[leaves[0] as usize].clone())), ..bare },
                leaves[0],
            );
        }
        let mut children: Vec<_> = leaves
            .chunks(leaves.len() / self.branching)
            .map(|part| self.subtree(part, numbers, depth - 1, !side))
            .collect();
        let merit = |&(_, value): &(Sketch, i32)| if side == MAX { value } else { -value };
        match self.order {
            Order::Best => children.sort_by_key(|child| -merit(child)),
            Order::Worst => children.sort_by_key(merit),
            Order::Random => {}
        }
        let value = children.iter().max_by_key(|child| merit(child)).map_or(0, |best| best.1);
        (Sketch { children: children.into_iter().map(|(child, _)| child).collect(), ..bare }, value)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Recipe { branching, depth, order, seed } = self;
        write!(
            f,
            "{KEYWORD}(branching={branching},depth={depth},order={},seed={seed})",
            ORDERS[*order as usize].0
        )
    }
}
