//! A game tree drawn from the top down, as a textbook has it, with what a search has found written in.

mod ink;
mod page;
mod terminal;

use std::collections::HashMap;

pub use page::{Page, Paper};
pub use terminal::Drawing;

use super::side_symbol;
use crate::game::{Game, Side, mixed};

/// No more nodes than this are unfolded at once.
pub const MOST_NODES: usize = 2_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyph {
    Side(Side),
    Chance,
    /// One of several, from 0.
    Player(usize),
    Leaf,
}

impl Glyph {
    pub fn symbol(self) -> String {
        match self {
            Glyph::Side(side) => side_symbol(side).to_string(),
            Glyph::Chance => "○".to_owned(),
            Glyph::Player(player) => format!("{}:", player + 1),
            Glyph::Leaf => "□".to_owned(),
        }
    }
}

/// What a node shows before any search.
#[derive(Clone, Debug)]
pub struct Portrait {
    pub glyph: Glyph,
    pub name: String,
    /// The value that is written at it, its wins and visits, and the chance of the branch to it.
    pub given: String,
    pub tally: String,
    pub odds: String,
    /// A little board, in place of the glyph and the name.
    pub board: Vec<String>,
}

impl Portrait {
    pub fn of_board(mover: Side, board: Vec<String>) -> Portrait {
        let (name, given, tally, odds) = Default::default();
        Portrait { glyph: Glyph::Side(mover), name, given, tally, odds, board }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// No search is shown.
    Plain,
    Unseen,
    Current,
    Open,
    Done,
    /// The branch to it is crossed out.
    Cut,
    /// It lies below one that is.
    Pruned,
}

impl State {
    fn is_pruned(self) -> bool {
        matches!(self, State::Cut | State::Pruned)
    }
}

/// What a search has made of a node.
#[derive(Clone)]
pub struct Mark {
    pub state: State,
    pub value: String,
    pub window: String,
    /// Whether it has had a cut-off.
    pub skips_the_rest: bool,
}

impl Mark {
    pub fn bare(state: State) -> Mark {
        Mark { state, value: String::new(), window: String::new(), skips_the_rest: false }
    }
}

/// The marks of nodes, by [`path_key`].
pub type Trail = HashMap<u64, Mark>;

pub fn path_key<G: Game>(path: impl IntoIterator<Item = G::Move>) -> u64 {
    mixed(path.into_iter().map(|mv| G::move_id(mv).into()))
}

/// What the labels must leave room for. It is fixed for a whole search, so that nodes keep their places.
#[derive(Clone, Copy, Default)]
pub struct Labels {
    /// The characters of the longest value.
    pub widest: usize,
    pub has_windows: bool,
    /// Whether a mark's value is wins and visits.
    pub has_tallies: bool,
}

/// A tree that can be unfolded as far as there is room.
pub struct Subject<G: Game> {
    pub root: G,
    pub portray: fn(&G) -> Option<Portrait>,
    pub depth: u32,
    pub labels: Labels,
    pub trail: Trail,
    /// Whether a node with no mark is one that a search has yet to see.
    pub is_searched: bool,
    /// The path to the node that stays unfolded and in sight, and whether the cursor is there.
    pub focus: Vec<G::Move>,
    pub has_cursor: bool,
    pub chosen: Option<G::Move>,
}

pub struct Node<M> {
    pub mv: Option<M>,
    parent: usize,
    children: Vec<usize>,
    level: usize,
    portrait: Portrait,
    mark: Mark,
    is_chosen: bool,
    is_folded: bool,
}

impl<M> Node<M> {
    /// The best that is known of its value.
    fn label(&self) -> String {
        let Portrait { given, tally, glyph, .. } = &self.portrait;
        match [&self.mark.value, tally].into_iter().find(|text| !text.is_empty()) {
            Some(text) => text.clone(),
            None if given.is_empty() || *glyph == Glyph::Leaf => String::new(),
            None => format!("({})", given.trim_matches(['(', ')'])),
        }
    }
}

/// The nodes that are unfolded, parents first.
pub struct Figure<M> {
    nodes: Vec<Node<M>>,
    focus: usize,
    has_cursor: bool,
    labels: Labels,
}

impl<G: Game> Subject<G> {
    pub fn new(root: G, portray: fn(&G) -> Option<Portrait>, depth: u32, labels: Labels) -> Self {
        let (trail, focus) = Default::default();
        Subject {
            root,
            portray,
            depth,
            labels,
            trail,
            is_searched: false,
            focus,
            has_cursor: false,
            chosen: None,
        }
    }

    /// So many levels, and the way to the focus. None if that is more than [`MOST_NODES`] besides that way.
    fn unfold(&self, levels: usize) -> Option<Figure<G::Move>> {
        let mut figure =
            Figure { nodes: Vec::new(), focus: 0, has_cursor: self.has_cursor, labels: self.labels };
        self.add(&self.root, &mut Vec::new(), 0, levels, &mut figure).map(|()| figure)
    }

    pub fn whole(&self) -> Option<Figure<G::Move>> {
        self.unfold(usize::MAX)
    }

    fn add(
        &self,
        position: &G,
        path: &mut Vec<G::Move>,
        parent: usize,
        levels: usize,
        figure: &mut Figure<G::Move>,
    ) -> Option<()> {
        let (index, level) = (figure.nodes.len(), path.len());
        let unmarked = match figure.nodes.get(parent).map(|parent| &parent.mark) {
            Some(above) if above.state.is_pruned() => State::Pruned,
            Some(above) if above.skips_the_rest => State::Cut,
            _ if self.is_searched => State::Unseen,
            _ => State::Plain,
        };
        let mark =
            self.trail.get(&path_key::<G>(path.iter().copied())).cloned().unwrap_or(Mark::bare(unmarked));
        let moves = if level < self.depth as usize { position.legal_moves() } else { Vec::new() };
        let is_open = level < levels || self.focus.starts_with(path);
        if levels > 0 && index >= MOST_NODES {
            return None;
        } else if *path == self.focus {
            figure.focus = index;
        }
        let (mv, portrait) = (path.last().copied(), (self.portray)(position)?);
        let (is_chosen, is_folded) = (level == 1 && mv == self.chosen, !is_open && !moves.is_empty());
        figure.nodes.get_mut(parent).into_iter().for_each(|parent| parent.children.push(index));
        figure.nodes.push(Node {
            mv,
            parent,
            children: Vec::new(),
            level,
            portrait,
            mark,
            is_chosen,
            is_folded,
        });
        for mv in moves.into_iter().filter(|_| is_open) {
            path.push(mv);
            self.add(&position.play(mv), path, index, levels, figure)?;
            path.pop();
        }
        Some(())
    }
}

impl<M> Figure<M> {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn levels(&self) -> usize {
        self.nodes.iter().map(|node| node.level + 1).max().unwrap_or(0)
    }

    /// The middle of each node and the whole width, if each needs at least its `own`.
    fn spread(&self, own: impl Fn(&Node<M>) -> i32) -> (Vec<i32>, i32) {
        let mut widths = vec![0; self.nodes.len()];
        let below =
            |widths: &[i32], node: &Node<M>| node.children.iter().map(|&child| widths[child]).sum::<i32>();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            widths[index] = own(node).max(below(&widths, node));
        }
        let mut lefts = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            let mut left = lefts[index] + (widths[index] - below(&widths, node)) / 2;
            for &child in &node.children {
                (lefts[child], left) = (left, left + widths[child]);
            }
        }
        (lefts.iter().zip(&widths).map(|(left, width)| left + (width - 2).max(0) / 2).collect(), widths[0])
    }
}
