//! A game tree as a textbook draws it: MAX and MIN take turns, and the leaves carry values for MAX.
//!
//! ```
//! use plyscope::game::tree::{LeafValues, Tree, TreeRules};
//! use plyscope::game::{History, Notation};
//! use plyscope::search::{Algorithm, Limits, Options, search};
//!
//! let tree = Tree::parse_position("[[3,12,8],[2,4,6],[14,5,2]]", &TreeRules::default())?;
//! let options = Options::textbook(Algorithm::AlphaBeta);
//! let report = search(&History::new(tree), &LeafValues, &options, &Limits::default(), &mut ());
//! assert_eq!((report.score().points(), report.leaves), (3, 7));
//! # Ok::<(), plyscope::game::tree::TreeError>(())
//! ```

mod generate;
mod notation;
mod parser;
mod shape;

use std::cmp::Ordering;
use std::sync::Arc;

pub use notation::{NoSuchChild, TreeRules};
pub use parser::TreeError;

use super::hashing::random;
use super::{Captures, Evaluator, Game, Outcome, Score, Side};
use shape::{NodeIndex, Shape};

/// The side that wants high values.
pub const MAX: Side = Side::First;
/// The side that wants low values.
pub const MIN: Side = Side::Second;

/// One node of a textbook tree.
#[derive(Clone, Debug)]
pub struct Tree {
    shape: Arc<Shape>,
    node: NodeIndex,
    side: Side,
}

/// A move to a child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Branch {
    child: NodeIndex,
    place: u16,
}

impl Branch {
    /// Room for its place. The rest of an integer has room for any node.
    const PLACE_BITS: u32 = 11;

    pub(crate) fn packed(self) -> u32 {
        self.child << Self::PLACE_BITS | u32::from(self.place)
    }

    pub(crate) fn unpacked(packed: u32) -> Branch {
        Branch { child: packed >> Self::PLACE_BITS, place: (packed % (1 << Self::PLACE_BITS)) as u16 }
    }

    /// Its place among its siblings, from 0 on the left.
    pub fn place(self) -> u16 {
        self.place
    }
}

impl Tree {
    /// The root of the tree that this node belongs to.
    #[must_use]
    pub fn root(&self) -> Tree {
        Tree { shape: Arc::clone(&self.shape), node: 0, side: self.shape.root_side }
    }

    /// The node's name: its own, or else letters that count the nodes level by level.
    pub fn name(&self) -> String {
        self.shape.name(self.node)
    }

    /// Its value for MAX, if it is a leaf.
    pub fn value(&self) -> Option<i32> {
        self.shape.children(self.node).is_empty().then(|| self.shape.value(self.node))
    }

    /// The most plies from here to a leaf.
    pub fn height(&self) -> u32 {
        self.shape.height(self.node)
    }

    /// The number of nodes in the whole tree.
    pub fn size(&self) -> usize {
        self.shape.len()
    }
}

impl Game for Tree {
    type Move = Branch;

    const NAME: &'static str = "tree";
    const SIDES: [&'static str; 2] = ["MAX", "MIN"];
    const MOST_MOVES: usize = shape::MOST_CHILDREN;
    const MOVE_IDS: usize = shape::MOST_CHILDREN;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn visit_moves(&self, visit: impl FnMut(Branch)) {
        self.shape.children(self.node).zip(0..).map(|(child, place)| Branch { child, place }).for_each(visit);
    }

    fn play(&self, mv: Branch) -> Self {
        Tree { shape: Arc::clone(&self.shape), node: mv.child, side: !self.side }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.value().map(|value| match value.cmp(&0) {
            Ordering::Greater => Outcome::Win(MAX),
            Ordering::Less => Outcome::Win(MIN),
            Ordering::Equal => Outcome::Draw,
        })
    }

    fn key(&self) -> u64 {
        random(self.node.into()) ^ self.shape.salt
    }

    fn move_id(mv: Branch) -> u16 {
        mv.place
    }
}

impl Captures for Tree {}

/// Scores a leaf at its value. A search that stops above the leaves sees 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeafValues;

impl Evaluator<Tree> for LeafValues {
    type Memory = ();

    fn evaluate(&self, position: &Tree) -> Score {
        Score::estimate(position.value().unwrap_or(0)).flipped_if(position.side == MIN)
    }

    fn final_score(&self, position: &Tree, _: Outcome, _: usize) -> Score {
        self.evaluate(position)
    }

    /// The tree's lowest leaf is 0 and its highest is 1.
    fn reward(&self, position: &Tree, _: Outcome) -> f64 {
        let (low, high) = position.shape.range;
        if low == high {
            0.5
        } else {
            f64::from(position.value().unwrap_or(low) - low) / f64::from(high - low)
        }
    }
}
