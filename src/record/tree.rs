//! A game as a tree of moves.

use super::Annotation;
use crate::game::{Game, History, Notation, Outcome, Side};

/// A position in a [`Record`]. It means nothing in any other record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// The start position of every record.
pub const ROOT: NodeId = NodeId(0);

const LONGEST_LINE: u16 = 10_000;
pub(super) const DEEPEST_NESTING: u16 = 200;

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

#[derive(Clone, Debug)]
struct Node<M> {
    /// The parent and the move from it; none at the root.
    link: Option<(NodeId, M)>,
    children: Vec<NodeId>,
    ply: u16,
    nesting: u16,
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
    start: G,
    nodes: Vec<Node<G::Move>>,
}

impl<G: Game> Record<G> {
    /// A record with no moves.
    pub fn new(start: G) -> Self {
        let root = Node { link: None, children: Vec::new(), ply: 0, nesting: 0, annotation: None };
        Record { tags: Vec::new(), result: None, start, nodes: vec![root] }
    }

    fn node(&self, id: NodeId) -> &Node<G::Move> {
        &self.nodes[id.0 as usize]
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
        self.node(id).link.map(|(parent, _)| parent)
    }

    /// The move that leads to a node.
    pub fn move_to(&self, id: NodeId) -> Option<G::Move> {
        self.node(id).link.map(|(_, mv)| mv)
    }

    /// The nodes after this one, its own line first.
    pub fn children(&self, id: NodeId) -> &[NodeId] {
        &self.node(id).children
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
    pub(super) fn append(&mut self, parent: NodeId, mv: G::Move) -> Result<NodeId, TreeLimit> {
        let id = NodeId(self.nodes.len() as u32);
        let above = &mut self.nodes[parent.0 as usize];
        let (ply, nesting) = (above.ply + 1, above.nesting + u16::from(!above.children.is_empty()));
        if ply > LONGEST_LINE {
            return Err(TreeLimit::Length);
        }
        if nesting > DEEPEST_NESTING {
            return Err(TreeLimit::Nesting);
        }
        above.children.push(id);
        self.nodes.push(Node {
            link: Some((parent, mv)),
            children: Vec::new(),
            ply,
            nesting,
            annotation: None,
        });
        Ok(id)
    }

    /// The number of moves in all lines.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1
    }

    /// What was said of a node's move, or at the root of the whole game.
    pub fn annotation(&self, id: NodeId) -> &Annotation {
        static NOTHING: Annotation = Annotation::EMPTY;
        self.node(id).annotation.as_deref().unwrap_or(&NOTHING)
    }

    /// The same, to change it.
    pub fn annotate(&mut self, id: NodeId) -> &mut Annotation {
        self.nodes[id.0 as usize].annotation.get_or_insert_default()
    }

    /// A few words that tell this record from the others in its file.
    pub fn title(&self) -> Option<String> {
        let event = self.tag("id").or(self.tag("Event"));
        match (G::SIDES.map(|side| self.tag(side)), event) {
            ([Some(first), Some(second)], Some(event)) => Some(format!("{event}: {first} – {second}")),
            ([Some(first), Some(second)], None) => Some(format!("{first} – {second}")),
            _ => event.map(str::to_owned),
        }
    }
}

impl<G: Notation> Record<G> {
    /// The number of the move to be played from `position`, which lies `ply` moves into the record. Where
    /// the position does not know, moves are counted from the record's start.
    pub(crate) fn move_number(&self, position: &G, ply: usize) -> u32 {
        position.move_number().unwrap_or((1 + (ply + self.start.side_to_move().index()) / 2) as u32)
    }

    /// `12.` before the first side's move, and `12...` before the second's.
    pub(crate) fn number_text(&self, position: &G, ply: usize) -> String {
        let dots = if position.side_to_move() == Side::First { "." } else { "..." };
        format!("{}{dots}", self.move_number(position, ply))
    }
}
