//! A game as a tree of moves.

use std::num::NonZeroU32;

use super::Annotation;
use crate::game::{Game, History, Notation, Outcome, Side};

/// A position in a [`Record`]. It means nothing in any other record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

impl NodeId {
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// The start position of every record.
pub const ROOT: NodeId = NodeId(0);

pub(crate) const LONGEST_LINE: u16 = 10_000;
pub(crate) const DEEPEST_NESTING: u8 = 200;

/// A move that would make a record larger than we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeLimit {
    /// One line has too many moves.
    #[error("a line may have at most {LONGEST_LINE} moves")]
    Length,
    /// Too many variations lie one inside another.
    #[error("variations may nest at most {DEEPEST_NESTING} deep")]
    Nesting,
}

/// An EPD operation as its file had it.
#[derive(Clone, Debug)]
pub(super) struct Operation {
    /// The tag that it became, and that tag's value then.
    pub tag: String,
    pub value: String,
    /// With its own letter case and quotes, and no semicolon.
    pub text: String,
}

/// Most nodes have one child and no annotation, and a file may have millions, so the rest lies apart.
#[derive(Clone, Debug)]
struct Node<M> {
    /// The move from the parent; none at the root.
    mv: Option<M>,
    parent: NodeId,
    /// The only child, or else the root.
    child: NodeId,
    /// Its place among the record's extras, from 1.
    extra: Option<NonZeroU32>,
    ply: u16,
    nesting: u8,
}

#[derive(Clone, Debug, Default)]
struct Extra {
    /// If there are several.
    children: Vec<NodeId>,
    annotation: Option<Box<Annotation>>,
}

/// A start position, the moves played and tried from it, and what was said of them.
///
/// A node's first child continues its line; the others start variations.
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    /// Names and values in file order, less those that the start position and result stand for.
    pub tags: Vec<(String, String)>,
    /// The result that the source states. A resigned game has one that the board does not show.
    pub result: Option<Outcome>,
    pub(super) operations: Vec<Operation>,
    start: G,
    nodes: Vec<Node<G::Move>>,
    extras: Vec<Extra>,
}

impl<G: Game> Record<G> {
    /// A record with no moves.
    pub fn new(start: G) -> Self {
        let root = Node { mv: None, parent: ROOT, child: ROOT, extra: None, ply: 0, nesting: 0 };
        Record {
            tags: Vec::new(),
            result: None,
            operations: Vec::new(),
            start,
            nodes: vec![root],
            extras: Vec::new(),
        }
    }

    fn node(&self, id: NodeId) -> &Node<G::Move> {
        &self.nodes[id.index()]
    }

    fn extra(&self, id: NodeId) -> Option<&Extra> {
        self.node(id).extra.map(|place| &self.extras[place.get() as usize - 1])
    }

    fn extra_mut(&mut self, id: NodeId) -> &mut Extra {
        let place = *self.nodes[id.index()].extra.get_or_insert_with(|| {
            self.extras.push(Extra::default());
            NonZeroU32::MIN.saturating_add(self.extras.len() as u32 - 1)
        });
        &mut self.extras[place.get() as usize - 1]
    }

    /// The position at [`ROOT`].
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The value of a tag, whatever the letter case of its name. An unknown value, `?`, counts as none.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !value.trim_matches(['?', '.', ' ']).is_empty())
    }

    /// The node before this one.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != ROOT).then(|| self.node(id).parent)
    }

    /// The move that leads to a node.
    pub fn move_to(&self, id: NodeId) -> Option<G::Move> {
        self.node(id).mv
    }

    /// The nodes after this one, its own line first.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        match &self.node(id).child {
            &ROOT => self.extra(id).map_or(&[], |extra| &extra.children),
            only => std::slice::from_ref(only),
        }
    }

    /// The number of moves from the start to a node.
    pub fn ply(&self, id: NodeId) -> usize {
        self.node(id).ply.into()
    }

    /// How many variations a node lies inside; 0 on the main line.
    pub fn nesting(&self, id: NodeId) -> usize {
        self.node(id).nesting.into()
    }

    /// The last node of the line through `id`.
    pub fn line_end(&self, mut id: NodeId) -> NodeId {
        while let Some(&next) = self.children(id).first() {
            id = next;
        }
        id
    }

    /// The nodes from the root to `id`, both included.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = std::iter::successors(Some(id), |&id| self.parent(id)).collect();
        path.reverse();
        path
    }

    /// The position at a node, with the moves that led to it.
    pub fn history(&self, id: NodeId) -> History<G> {
        let mut history = History::new(self.start.clone());
        history.extend(self.path(id).into_iter().filter_map(|id| self.move_to(id)));
        history
    }

    /// The node that a legal move leads to from `parent`. It is added if it is new.
    pub fn play(&mut self, parent: NodeId, mv: G::Move) -> Result<NodeId, TreeLimit> {
        match self.children(parent).iter().find(|&&child| self.move_to(child) == Some(mv)) {
            Some(&child) => Ok(child),
            None => self.append(parent, mv),
        }
    }

    /// Adds a child even if the move is there already: a file may start two variations alike.
    pub(crate) fn append(&mut self, parent: NodeId, mv: G::Move) -> Result<NodeId, TreeLimit> {
        let id = NodeId(self.nodes.len() as u32);
        let (above, is_first) = (self.node(parent), self.children(parent).is_empty());
        let (ply, nesting) = (above.ply + 1, above.nesting + u8::from(!is_first));
        if ply > LONGEST_LINE {
            return Err(TreeLimit::Length);
        }
        if nesting > DEEPEST_NESTING {
            return Err(TreeLimit::Nesting);
        }
        self.adopt(parent, id);
        self.nodes.push(Node { mv: Some(mv), parent, child: ROOT, extra: None, ply, nesting });
        Ok(id)
    }

    fn adopt(&mut self, parent: NodeId, child: NodeId) {
        if self.children(parent).is_empty() {
            return self.nodes[parent.index()].child = child;
        }
        let only = std::mem::replace(&mut self.nodes[parent.index()].child, ROOT);
        self.extra_mut(parent).children.extend([only, child].into_iter().filter(|&id| id != ROOT));
    }

    /// Makes the innermost variation that holds `id` the first choice at its fork. Node ids stay as they are.
    pub fn promote(&mut self, id: NodeId) -> Result<(), TreeLimit> {
        let mut forks = self.path(id).into_iter().rev().filter_map(|node| Some((self.parent(node)?, node)));
        let Some((fork, node)) = forks.find(|&(fork, node)| self.children(fork)[0] != node) else {
            return Ok(());
        };
        let old_order = self.children(fork).to_vec();
        self.extra_mut(fork).children.sort_by_cached_key(|&child| child != node);
        if self.renest() > DEEPEST_NESTING {
            self.extra_mut(fork).children = old_order;
            self.renest();
            return Err(TreeLimit::Nesting);
        }
        Ok(())
    }

    /// Removes the move to `id` and all that follows it; at the root, every move.
    ///
    /// Returns the node before it. All other ids of this record, but [`ROOT`], lose their meaning.
    pub fn remove(&mut self, id: NodeId) -> NodeId {
        let before = self.parent(id).unwrap_or(ROOT);
        let (mut new_ids, mut kept) = (vec![Some(ROOT)], 1);
        // A parent always stands before its children.
        for (index, node) in self.nodes.iter().enumerate().skip(1) {
            let stays = index != id.index() && node.parent != id && new_ids[node.parent.index()].is_some();
            new_ids.push(stays.then_some(NodeId(kept)));
            kept += u32::from(stays);
        }
        let mut old = Record::new(self.start.clone());
        (old.nodes, old.extras) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.extras));
        for (id, new_id) in old.nodes().zip(&new_ids).filter_map(|(id, new_id)| Some((id, (*new_id)?))) {
            let parent = new_ids[old.node(id).parent.index()].unwrap_or(ROOT);
            self.nodes.push(Node { parent, child: ROOT, extra: None, ..*old.node(id) });
            old.children(id)
                .iter()
                .filter_map(|child| new_ids[child.index()])
                .for_each(|child| self.adopt(new_id, child));
            if *old.annotation(id) != Annotation::EMPTY {
                *self.annotate(new_id) = old.annotation(id).clone();
            }
        }
        self.renest();
        new_ids[before.index()].unwrap_or(ROOT)
    }

    /// Works out each node's nesting again, and returns the deepest.
    fn renest(&mut self) -> u8 {
        for id in self.nodes().skip(1) {
            let parent = self.node(id).parent;
            self.nodes[id.index()].nesting =
                self.node(parent).nesting + u8::from(self.children(parent)[0] != id);
        }
        self.nodes.iter().map(|node| node.nesting).max().unwrap_or(0)
    }

    pub(crate) fn nodes(&self) -> impl Iterator<Item = NodeId> + use<G> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The nodes of the main line, from the root on.
    pub fn main_line(&self) -> Vec<NodeId> {
        self.path(self.line_end(ROOT))
    }

    /// The stated result, or else the one on the board at the end of the main line.
    pub fn outcome(&self) -> Option<Outcome> {
        self.result.or_else(|| self.history(self.line_end(ROOT)).ending().map(|ending| ending.outcome))
    }

    /// Sets a tag in its old place, if it has one; an empty value removes it.
    pub(crate) fn set_tag(&mut self, name: &str, value: &str) {
        let place = self.tags.iter().position(|(tag, _)| tag.eq_ignore_ascii_case(name));
        match (place, value) {
            (_, "") => self.tags.retain(|(tag, _)| !tag.eq_ignore_ascii_case(name)),
            (Some(place), _) => self.tags[place].1 = value.to_owned(),
            (None, _) => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    /// A node as the choice made at each move on the way to it. Unlike an id, that survives saving.
    pub(crate) fn address(&self, id: NodeId) -> Vec<usize> {
        let choice = |pair: &[NodeId]| self.children(pair[0]).iter().position(|&child| child == pair[1]);
        self.path(id).windows(2).filter_map(choice).collect()
    }

    /// The node at an address, or the last one on the way that exists.
    pub(crate) fn node_at(&self, address: &[usize]) -> NodeId {
        let step = |node: NodeId, &choice: &usize| self.children(node).get(choice).copied().ok_or(node);
        address.iter().try_fold(ROOT, step).unwrap_or_else(|node| node)
    }

    /// The number of moves in all lines.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1
    }

    /// What was said of a node's move, or at the root of the whole game.
    pub fn annotation(&self, id: NodeId) -> &Annotation {
        static NOTHING: Annotation = Annotation::EMPTY;
        self.extra(id).and_then(|extra| extra.annotation.as_deref()).unwrap_or(&NOTHING)
    }

    /// The same, to change it.
    pub fn annotate(&mut self, id: NodeId) -> &mut Annotation {
        self.extra_mut(id).annotation.get_or_insert_default()
    }

    /// The same record in other types.
    pub(crate) fn map<H: Game>(
        self,
        start: impl FnOnce(G) -> H,
        convert: &dyn Fn(G::Move) -> H::Move,
    ) -> Record<H> {
        let Record { tags, result, operations, nodes, extras, .. } = self;
        let converted = |Node { mv, parent, child, extra, ply, nesting }| Node {
            mv: Option::map(mv, convert),
            parent,
            child,
            extra,
            ply,
            nesting,
        };
        Record {
            tags,
            result,
            operations,
            start: start(self.start),
            nodes: nodes.into_iter().map(converted).collect(),
            extras,
        }
    }

    /// Whether all but the start position is as in `other`.
    pub(crate) fn has_content_of(&self, other: &Self) -> bool {
        let is_alike = |id| {
            (self.move_to(id), self.children(id), self.annotation(id))
                == (other.move_to(id), other.children(id), other.annotation(id))
        };
        (&self.tags, self.result, self.size()) == (&other.tags, other.result, other.size())
            && self.nodes().all(is_alike)
    }

    /// The number of the move to be played `ply` moves into the record. Unless the position there has it `known`,
    /// moves are counted from the record's start.
    pub(crate) fn move_number(&self, known: Option<u32>, ply: usize) -> u32 {
        known.unwrap_or((1 + (ply + self.start.side_to_move().index()) / 2) as u32)
    }

    /// That number as `12.` before the first side's move, and `12...` before the second's.
    pub(crate) fn numbered(&self, known: Option<u32>, mover: Side, ply: usize) -> String {
        format!("{}{}", self.move_number(known, ply), if mover == Side::First { "." } else { "..." })
    }

    /// A few words that tell this record from the others in its file.
    pub fn title(&self) -> Option<String> {
        let event = self.tag("id").or(self.tag("Event"));
        match (self.start.sides().map(|side| self.tag(side)), event) {
            ([Some(first), Some(second)], Some(event)) => Some(format!("{event}: {first} – {second}")),
            ([Some(first), Some(second)], None) => Some(format!("{first} – {second}")),
            _ => event.map(str::to_owned),
        }
    }
}

/// Two records are equal if they hold the same, and were built in the same order.
impl<G: Notation> PartialEq for Record<G> {
    fn eq(&self, other: &Self) -> bool {
        let start = |record: &Self| (record.start.position_text(), record.start.rules());
        self.has_content_of(other) && start(self) == start(other)
    }
}
