//! The open file: its games, the place reached in one of them, and what has not been saved.

use std::collections::BTreeSet;

use super::files::Origin;
use crate::game::{History, Notation};
use crate::record::{Collection, NodeId, ROOT, Record, TreeLimit};

pub struct Document<G: Notation> {
    /// What to call it on the screen.
    pub(super) name: String,
    /// The file that it can be saved back to.
    pub(super) origin: Option<Origin>,
    pub(super) collection: Collection<G>,
    /// The entries that have changed since they were read or saved.
    pub(super) changed: BTreeSet<usize>,
    index: usize,
    node: NodeId,
}

impl<G: Notation> Document<G> {
    pub fn new(name: impl Into<String>, collection: Collection<G>) -> Self {
        Document {
            name: name.into(),
            origin: None,
            collection,
            changed: BTreeSet::new(),
            index: 0,
            node: ROOT,
        }
    }

    /// A game with no moves yet.
    pub fn starting_at(name: &str, start: G) -> Self {
        Document::new(name, Collection::of(Record::new(start)))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn collection(&self) -> &Collection<G> {
        &self.collection
    }

    /// Which of the file's entries is open, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn record(&self) -> &Record<G> {
        &self.collection.entries[self.index].record
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn history(&self) -> History<G> {
        self.record().history(self.node)
    }

    /// The nodes from the start, through the current one, to the end of its line.
    pub fn line(&self) -> Vec<NodeId> {
        self.record().path(self.record().line_end(self.node))
    }

    pub fn is_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// For moves that the user can make again as they did, such as those on the command line.
    pub fn forget_changes(&mut self) {
        self.changed.clear();
    }

    /// Opens an entry at its start. Returns whether there is such an entry.
    #[must_use]
    pub fn select(&mut self, index: usize) -> bool {
        let exists = index < self.collection.entries.len();
        if exists {
            (self.index, self.node) = (index, ROOT);
        }
        exists
    }

    pub fn go_to(&mut self, node: NodeId) {
        self.node = node;
    }

    /// Follows a legal move, adding it to the game if it is new.
    pub fn play(&mut self, mv: G::Move) -> Result<(), TreeLimit> {
        let record = &mut self.collection.entries[self.index].record;
        let size = record.size();
        self.node = record.play(self.node, mv)?;
        if record.size() > size {
            self.changed.insert(self.index);
        }
        Ok(())
    }

    pub(super) fn set_eval_if_missing(&mut self, node: NodeId, command: &str) {
        if self.record().annotation(node).eval().is_none() {
            self.collection.entries[self.index].record.annotate(node).remark(command);
            self.changed.insert(self.index);
        }
    }
}
