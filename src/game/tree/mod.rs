//! A game tree as a textbook draws it: MAX and MIN take turns, and the leaves carry values for MAX.
//!
//! The notation also has chance nodes, several players, an unknown leaf, and wins and visits. The program works such
//! trees out; [`search`](crate::search::search) is only for those that are [`Tree::is_plain`].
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

mod error;
mod feature;
mod generate;
mod notation;
mod number;
mod parser;
mod shape;
mod sketch;

use std::cmp::Ordering;
use std::sync::Arc;

pub use error::TreeError;
pub(crate) use feature::{Features, MOST_WORKED_NODES};
pub use notation::{NoSuchChild, TreeRules};
pub(crate) use number::Number;
pub(crate) use sketch::{Chooser, Given, Odds, Preamble, Tally};

use super::hashing::random;
use super::{Captures, Evaluator, Game, Legend, Outcome, Score, Side};
use shape::{Node, NodeIndex, Shape};

/// The side that wants high values.
pub const MAX: Side = Side::First;
/// The side that wants low values.
pub const MIN: Side = Side::Second;

/// One node of a textbook tree.
#[derive(Clone, Debug)]
pub struct Tree {
    shape: Arc<Shape>,
    node: NodeIndex,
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
        Tree { shape: Arc::clone(&self.shape), node: 0 }
    }

    fn own(&self) -> &Node {
        self.shape.node(self.node)
    }

    /// The node's name: its own, or else letters that count the nodes level by level.
    pub fn name(&self) -> String {
        self.shape.name(self.node)
    }

    /// Its value for MAX, if it is a leaf. In a tree that has fractions, infinities or numbers beyond
    /// [`Score::MOST`], this is a stand-in that has the value's sign and keeps the values' order.
    pub fn value(&self) -> Option<i32> {
        self.own().children.is_empty().then_some(self.own().points)
    }

    /// The value for MAX that a score for MAX stands for, in a search of this tree.
    pub fn worth(&self, score: Score) -> f64 {
        self.legend().and_then(|legend| legend.number(score)).unwrap_or(score.points().into())
    }

    /// The most plies from here to a leaf.
    pub fn height(&self) -> u32 {
        self.own().height
    }

    /// The number of nodes in the whole tree.
    pub fn size(&self) -> usize {
        self.shape.nodes.len()
    }

    /// Whether the whole tree has nothing but MAX, MIN and numbers.
    pub fn is_plain(&self) -> bool {
        let Features { chance, players, unknown, tallies, .. } = self.features();
        !(chance || players || unknown || tallies)
    }

    pub(crate) fn features(&self) -> Features {
        self.shape.features
    }

    pub(crate) fn preamble(&self) -> &Preamble {
        &self.shape.preamble
    }

    pub(crate) fn legend(&self) -> Option<&Arc<Legend>> {
        self.shape.legend.as_ref()
    }

    pub(crate) fn widest_value(&self) -> usize {
        self.shape.widest
    }

    pub(crate) fn doubt(&self) -> Option<&error::Doubt> {
        self.shape.doubt.as_ref()
    }

    pub(crate) fn chooser(&self) -> Chooser {
        self.own().chooser
    }

    pub(crate) fn given(&self) -> Option<&Given> {
        self.own().given.as_ref()
    }

    pub(crate) fn tally(&self) -> Option<&Tally> {
        self.own().details.as_ref()?.tally.as_ref()
    }

    /// The chance of coming here, from a chance node.
    pub(crate) fn odds(&self) -> Option<Odds> {
        let parent = Some(self.shape.node(self.own().parent)).filter(|_| self.node != 0)?;
        let count = parent.children.len() as i64;
        let even = || Odds { number: &Number::from(1) / &count.into(), text: format!("1/{count}") };
        let written = self.own().details.as_ref().and_then(|details| details.odds.clone());
        (parent.chooser == Chooser::Chance).then(|| written.unwrap_or_else(even))
    }

    /// The moves from here to the node with this name, if that lies below.
    pub(crate) fn path_to(&self, name: &str) -> Option<Vec<Branch>> {
        let (mut child, mut path) = (self.shape.find(name)?, Vec::new());
        while child > self.node {
            let parent = self.shape.node(child).parent;
            path.insert(0, Branch { child, place: (child - self.shape.node(parent).children.start) as u16 });
            child = parent;
        }
        (child == self.node).then_some(path)
    }
}

impl Game for Tree {
    type Move = Branch;

    const NAME: &'static str = "tree";
    const SIDES: [&'static str; 2] = ["MAX", "MIN"];
    const MOST_MOVES: usize = shape::MOST_CHILDREN;
    const MOVE_IDS: usize = shape::MOST_CHILDREN;
    const COMPACT: bool = true;

    fn side_to_move(&self) -> Side {
        self.own().side
    }

    fn visit_moves(&self, visit: impl FnMut(Branch)) {
        self.own().children.clone().zip(0..).map(|(child, place)| Branch { child, place }).for_each(visit);
    }

    fn play(&self, mv: Branch) -> Self {
        Tree { shape: Arc::clone(&self.shape), node: mv.child }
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

/// Scores a node at its value, or at 0 if it is an inner one that has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct LeafValues;

impl Evaluator<Tree> for LeafValues {
    type Memory = ();

    fn evaluate(&self, position: &Tree) -> Score {
        Score::estimate(position.own().points).flipped_if(position.side_to_move() == MIN)
    }

    fn final_score(&self, position: &Tree, _: Outcome, _: usize) -> Score {
        self.evaluate(position)
    }

    /// The tree's lowest leaf is 0 and its highest is 1.
    fn reward(&self, position: &Tree, _: Outcome) -> f64 {
        let (low, high) = position.shape.range;
        let value = position.own().number().map_or(low, Number::to_f64);
        match (value - low) / (high - low) {
            share if share.is_nan() => 0.5,
            _ if value.is_infinite() => f64::from(value > 0.0),
            share => share,
        }
    }
}
