//! The open file: its games, the place reached in one of them, and the changes made to them.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::game::{History, Notation};
use crate::record::{Collection, NodeId, PGN, ROOT, Record, TreeLimit, write_pgn};

const MOST_UNDO_STEPS: usize = 200;

/// One game as it stood before or after a change.
struct Version<G: Notation> {
    index: usize,
    record: Record<G>,
    node: NodeId,
    is_changed: bool,
    /// What the change was, as in "undid the move".
    change: &'static str,
}

pub struct Document<G: Notation> {
    /// What to call it on the screen.
    pub(super) name: String,
    /// The text that it was read from, or last saved as.
    pub(super) source: Option<Arc<str>>,
    /// The file with that text.
    pub(super) file: Option<PathBuf>,
    /// Whether it has games that are nowhere else, as when they were pasted.
    pub(super) is_loose: bool,
    pub(super) collection: Collection<G>,
    /// The entries that have changed since they were read or saved.
    pub(super) changed: BTreeSet<usize>,
    index: usize,
    node: NodeId,
    earlier: VecDeque<Version<G>>,
    undone: Vec<Version<G>>,
}

impl<G: Notation> Document<G> {
    /// A game that comes from no text.
    pub fn of(name: impl Into<String>, record: Record<G>) -> Self {
        Document { source: None, is_loose: false, ..Document::read(name, "".into(), Collection::of(record)) }
    }

    /// A game with no moves yet.
    pub fn starting_at(name: &str, start: G) -> Self {
        Document::of(name, Record::new(start))
    }

    pub(super) fn read(name: impl Into<String>, source: Arc<str>, collection: Collection<G>) -> Self {
        Document {
            name: name.into(),
            source: Some(source),
            file: None,
            is_loose: collection.entries.iter().any(|entry| entry.record.size() > 0),
            collection,
            changed: BTreeSet::new(),
            index: 0,
            node: ROOT,
            earlier: VecDeque::new(),
            undone: Vec::new(),
        }
    }

    /// Marks the document as read from a file.
    pub fn read_from(mut self, path: &Path) -> Self {
        self.name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        (self.file, self.is_loose) = (path.canonicalize().ok(), false);
        self
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where saving goes if no name is given.
    pub fn home(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.collection.format == PGN)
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

    /// The main line, to its end.
    pub fn game(&self) -> History<G> {
        self.record().history(self.record().line_end(ROOT))
    }

    /// The nodes from the start, through the current one, to the end of its line.
    pub fn line(&self) -> Vec<NodeId> {
        self.record().path(self.record().line_end(self.node))
    }

    pub fn is_changed(&self) -> bool {
        !self.changed.is_empty()
    }

    /// The games with unsaved changes, as PGN.
    pub fn unsaved_pgn(&self) -> String {
        self.changed.iter().map(|&index| write_pgn(&self.collection.entries[index].record)).collect()
    }

    /// After a save, or for moves that the user can make again as they did, such as those on the command line.
    pub fn forget_changes(&mut self) {
        self.changed.clear();
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|version| version.is_changed = true);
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

    /// The only way that a game changes: wholly or not at all, and so that it can be undone.
    ///
    /// `edit` gets the current node, and returns the one to go to.
    pub(super) fn edit<E>(
        &mut self,
        change: &'static str,
        edit: impl FnOnce(&mut Record<G>, NodeId) -> Result<NodeId, E>,
    ) -> Result<(), E> {
        let mut record = self.record().clone();
        let node = edit(&mut record, self.node)?;
        if record != *self.record() {
            let before = self.swap_in(Version { index: self.index, record, node, is_changed: true, change });
            self.earlier.drain(..(self.earlier.len() + 1).saturating_sub(MOST_UNDO_STEPS));
            self.earlier.push_back(before);
            self.undone.clear();
        }
        self.node = node;
        Ok(())
    }

    /// Follows legal moves, adding to the game those that are new.
    pub fn play(&mut self, moves: &[G::Move]) -> Result<(), TreeLimit> {
        self.edit("the move", |record, node| moves.iter().try_fold(node, |node, &mv| record.play(node, mv)))
    }

    /// Returns what was undone.
    pub(super) fn undo(&mut self) -> Option<&'static str> {
        let later = self.earlier.pop_back().map(|version| self.swap_in(version))?;
        Some(self.undone.push_mut(later).change)
    }

    pub(super) fn redo(&mut self) -> Option<&'static str> {
        let earlier = self.undone.pop().map(|version| self.swap_in(version))?;
        Some(self.earlier.push_back_mut(earlier).change)
    }

    /// Opens a version of a game, and returns the one that it replaces.
    fn swap_in(&mut self, Version { index, record, node, is_changed, change }: Version<G>) -> Version<G> {
        let was_changed = if is_changed { !self.changed.insert(index) } else { self.changed.remove(&index) };
        let record = std::mem::replace(&mut self.collection.entries[index].record, record);
        let old_node = if index == self.index { self.node } else { ROOT };
        (self.index, self.node) = (index, node);
        Version { index, record, node: old_node, is_changed: was_changed, change }
    }
}
