//! A whole tree, stored level by level so that siblings lie together.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::error::Doubt;
use super::feature::Features;
use super::number::Number;
use super::sketch::{Chooser, Details, Given, Preamble, Sketch};
use super::{MAX, TreeError};
use crate::game::hashing::random;
use crate::game::{Legend, Score, Side};

pub(super) type NodeIndex = u32;

pub(super) const MOST_CHILDREN: usize = 1_000;
pub(super) const MOST_NODES: usize = 1_000_000;
pub(super) const MOST_HEIGHT: usize = 60;

#[derive(Debug)]
pub(super) struct Node {
    pub parent: NodeIndex,
    pub children: Range<NodeIndex>,
    pub chooser: Chooser,
    /// To move. At a node that neither side picks at, it is that of the node above.
    pub side: Side,
    pub given: Option<Given>,
    pub details: Option<Box<Details>>,
    /// Its value for MAX as a score.
    pub points: i32,
    pub height: u32,
    /// Which of A, B, … Z, AA, … it is called, unless it has a name of its own.
    letters: u32,
}

#[derive(Debug)]
pub(super) struct Shape {
    pub nodes: Vec<Node>,
    pub preamble: Preamble,
    pub features: Features,
    /// None if the points are the values themselves.
    pub legend: Option<Arc<Legend>>,
    /// The lowest and highest finite leaf.
    pub range: (f64, f64),
    /// The characters of the longest value.
    pub widest: usize,
    pub doubt: Option<Doubt>,
    /// The text that it is read back from.
    pub text: String,
    /// A hash of the text, which keeps the keys of different trees apart.
    pub salt: u64,
}

fn letters(mut number: u32) -> String {
    let mut name = String::new();
    loop {
        name.insert(0, char::from(b'A' + (number % 26) as u8));
        if number < 26 {
            return name;
        }
        number = number / 26 - 1;
    }
}

impl Node {
    pub fn number(&self) -> Option<&Number> {
        if let Some(Given::Number(number)) = &self.given { Some(number) } else { None }
    }

    fn name(&self) -> Option<&str> {
        self.details.as_ref()?.name.as_deref()
    }
}

/// Gives each node its points. A search without chance only compares and negates, so where the values are not all
/// small whole numbers, their ranks by size serve as well.
fn score(nodes: &mut [Node]) -> Result<Option<Legend>, TreeError> {
    let small =
        |number: &Number| number.whole().filter(|whole| whole.unsigned_abs() <= Score::MOST.points() as u32);
    if nodes.iter().filter_map(Node::number).all(|number| small(number).is_some()) {
        nodes.iter_mut().for_each(|node| node.points = node.number().and_then(small).unwrap_or(0));
        return Ok(None);
    }
    let sizes = nodes.iter().filter_map(Node::number).filter(|number| !number.is_zero()).map(Number::abs);
    let (sizes, most) =
        (Vec::from_iter(sizes.collect::<BTreeSet<_>>()), Score::MOST.points() as usize / 2 - 1);
    if sizes.len() > most {
        return Err(TreeError::TooLargeWith {
            has: "fractions or large numbers",
            most,
            of: "different values",
        });
    }
    let points = |number: &Number| {
        Some(
            Legend::score(sizes.binary_search(&number.abs()).ok()?).flipped_if(number.is_negative()).points(),
        )
    };
    nodes.iter_mut().for_each(|node| node.points = node.number().and_then(points).unwrap_or(0));
    Ok(Some(Legend(sizes.iter().map(Number::meaning).collect())))
}

impl Shape {
    pub fn new(root: Sketch, preamble: Preamble, text: String) -> Result<Shape, TreeError> {
        let (mut nodes, mut waiting) = (Vec::new(), VecDeque::from([(root, 0, MAX)]));
        while let Some((Sketch { chooser, given, details, children: below }, parent, above)) =
            waiting.pop_front()
        {
            let (index, first_child) =
                (nodes.len() as NodeIndex, (nodes.len() + 1 + waiting.len()) as NodeIndex);
            let side = if let Chooser::Side(side) = chooser { side } else { above };
            let children = first_child..first_child + below.len() as NodeIndex;
            nodes.push(Node {
                parent,
                children,
                chooser,
                side,
                given,
                details,
                points: 0,
                height: 0,
                letters: 0,
            });
            waiting.extend(below.into_iter().map(|child| (child, index, side)));
        }
        for index in (1..nodes.len()).rev() {
            let Node { parent, height, .. } = nodes[index];
            nodes[parent as usize].height = nodes[parent as usize].height.max(height + 1);
        }
        let taken: HashSet<String> = nodes.iter().filter_map(Node::name).map(str::to_owned).collect();
        let free = (0..).filter(|&number| taken.is_empty() || !taken.contains(&letters(number)));
        let unnamed = nodes.iter_mut().filter(|node| node.name().is_none());
        unnamed.zip(free).for_each(|(node, number)| node.letters = number);

        let (features, legend) = (Features::of(&nodes, &preamble)?, score(&mut nodes)?);
        let leaves = nodes.iter().filter(|node| node.children.is_empty()).filter_map(Node::number);
        let finite = leaves.map(Number::to_f64).filter(|value| value.is_finite());
        let range = finite.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let has_minus = nodes.iter().any(|node| node.points < 0);
        let digits = nodes.iter().map(|node| node.points.abs()).max().unwrap_or(0).to_string().len();
        let widest = legend.as_ref().map_or(digits, Legend::widest) + usize::from(has_minus);
        let salt = text.bytes().fold(0, |salt: u64, byte| random(salt >> 1 ^ u64::from(byte)));
        let legend = legend.map(Arc::new);
        Ok(Shape { nodes, preamble, features, legend, range, widest, doubt: None, text, salt })
    }

    pub fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[index as usize]
    }

    pub fn name(&self, index: NodeIndex) -> String {
        let node = self.node(index);
        node.name().map_or_else(|| letters(node.letters), str::to_owned)
    }

    /// The node with this name; or else the first that has it in other letter case.
    pub fn find(&self, name: &str) -> Option<NodeIndex> {
        let all = || 0..self.nodes.len() as NodeIndex;
        let loose = || all().find(|&index| self.name(index).eq_ignore_ascii_case(name));
        all().find(|&index| self.name(index) == name).or_else(loose)
    }
}
