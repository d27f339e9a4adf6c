//! A whole tree, stored level by level so that siblings lie together.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use crate::game::Side;
use crate::game::hashing::random;

pub(super) type NodeIndex = u32;

pub(super) const MOST_CHILDREN: usize = 1_000;
pub(super) const MOST_NODES: usize = 1_000_000;
pub(super) const MOST_HEIGHT: usize = 60;

/// A tree as it is parsed or generated.
#[derive(Default)]
pub(super) struct Sketch {
    pub name: Option<String>,
    pub value: i32,
    pub children: Vec<Sketch>,
}

#[derive(Debug)]
struct Node {
    children: Range<NodeIndex>,
    value: i32,
    height: u32,
    /// Which of A, B, … Z, AA, … it is called, unless it has a name of its own.
    letters: u32,
}

#[derive(Debug)]
pub(super) struct Shape {
    nodes: Vec<Node>,
    names: HashMap<NodeIndex, String>,
    pub root_side: Side,
    /// The lowest and highest leaf.
    pub range: (i32, i32),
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

impl Shape {
    pub fn new(root: Sketch, root_side: Side, text: String) -> Shape {
        let (mut nodes, mut names) = (Vec::new(), HashMap::new());
        let mut waiting = VecDeque::from([root]);
        while let Some(sketch) = waiting.pop_front() {
            let first_child = (nodes.len() + 1 + waiting.len()) as NodeIndex;
            names.extend(sketch.name.map(|name| (nodes.len() as NodeIndex, name)));
            let children = first_child..first_child + sketch.children.len() as NodeIndex;
            nodes.push(Node { children, value: sketch.value, height: 0, letters: 0 });
            waiting.extend(sketch.children);
        }
        for index in (0..nodes.len()).rev() {
            nodes[index].height = nodes[index]
                .children
                .clone()
                .map(|child| nodes[child as usize].height + 1)
                .max()
                .unwrap_or(0);
        }
        let taken: HashSet<&String> = names.values().collect();
        let free = (0..).filter(|&number| taken.is_empty() || !taken.contains(&letters(number)));
        let unnamed = (0..).zip(&mut nodes).filter(|(index, _)| !names.contains_key(index));
        unnamed.zip(free).for_each(|((_, node), number)| node.letters = number);

        let values = nodes.iter().filter(|node| node.children.is_empty()).map(|node| node.value);
        let range = values.fold((i32::MAX, i32::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let salt = text.bytes().fold(0, |salt: u64, byte| random(salt >> 1 ^ u64::from(byte)));
        Shape { nodes, names, root_side, range, text, salt }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn children(&self, node: NodeIndex) -> Range<NodeIndex> {
        self.nodes[node as usize].children.clone()
    }

    pub fn value(&self, node: NodeIndex) -> i32 {
        self.nodes[node as usize].value
    }

    pub fn height(&self, node: NodeIndex) -> u32 {
        self.nodes[node as usize].height
    }

    pub fn name(&self, node: NodeIndex) -> String {
        self.names.get(&node).cloned().unwrap_or_else(|| letters(self.nodes[node as usize].letters))
    }

    /// The node with this name, and its depth.
    pub fn find(&self, name: &str) -> Option<(NodeIndex, usize)> {
        let mut level = 0..1;
        for depth in 0..=MOST_HEIGHT {
            if let Some(node) = level.clone().find(|&node| self.name(node) == name) {
                return Some((node, depth));
            }
            level = self.children(level.clone().next()?).start..self.children(level.end - 1).end;
        }
        None
    }
}
