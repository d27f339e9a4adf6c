//! The open file: its games, the place reached in one of them, and the changes made to them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::any::{Catalogue, Move, Position, Summary};
use crate::game::{History, Side};
use crate::record::{Entry, NodeId, PGN, ROOT, ReadError, Record, TreeLimit};
use crate::text::Decoded;

const MOST_UNDO_STEPS: usize = 200;

/// One game as it stood before or after a change.
struct Version {
    index: usize,
    record: Record<Position>,
    node: NodeId,
    is_changed: bool,
    /// What the change was, as in "undid the move".
    change: &'static str,
}

pub struct Document {
    /// What to call it on the screen.
    pub(super) name: String,
    /// The text that it was read from, or last saved as, and the games in that.
    pub(super) catalogue: Option<Arc<Catalogue>>,
    /// The file with that text.
    pub(super) file: Option<PathBuf>,
    /// Whether it has games that are nowhere else, as when they were pasted.
    pub(super) is_loose: bool,
    /// The open entry and the changed ones. The others are read again when they are wanted.
    pub(super) held: BTreeMap<usize, Entry<Position>>,
    /// The entries that have changed since they were read or saved.
    pub(super) changed: BTreeSet<usize>,
    index: usize,
    node: NodeId,
    earlier: VecDeque<Version>,
    undone: Vec<Version>,
}

impl Document {
    /// A game that comes from no text.
    pub fn of(name: impl Into<String>, record: Record<Position>) -> Self {
        Document {
            name: name.into(),
            catalogue: None,
            file: None,
            is_loose: false,
            held: [(0, record.into())].into(),
            changed: BTreeSet::new(),
            index: 0,
            node: ROOT,
            earlier: VecDeque::new(),
            undone: Vec::new(),
        }
    }

    /// A game with no moves yet.
    pub fn starting_at(name: &str, start: Position) -> Self {
        Document::of(name, Record::new(start))
    }

    pub(super) fn listed_in(name: &str, catalogue: Arc<Catalogue>) -> Self {
        let stand_in = Document::starting_at(name, catalogue.rules().start(Side::First));
        let held = catalogue.entry(0).map_or_else(|| stand_in.held.clone(), |first| [(0, first)].into());
        Document { is_loose: catalogue.has_moves, catalogue: Some(catalogue), held, ..stand_in }
    }

    /// Takes a saved file for its source. A game that has changed again since it was `saved` stays unsaved.
    pub(super) fn rest_on(
        &mut self,
        catalogue: Catalogue,
        saved: &BTreeMap<usize, Entry<Position>>,
        path: &Path,
    ) {
        let touched: BTreeSet<_> = self.changed.iter().chain(saved.keys()).copied().collect();
        touched.iter().for_each(|&index| _ = self.hold(index));
        self.forget_changes();
        for (index, entry) in &mut self.held {
            if touched.contains(index)
                && saved.get(index).is_none_or(|saved| !saved.record.has_content_of(&entry.record))
            {
                self.changed.insert(*index);
            }
            (entry.fault, entry.span) =
                catalogue.entry(*index).map(|now| (now.fault, now.span)).unwrap_or_default();
        }
        self.catalogue = Some(Arc::new(catalogue));
        self.name_after(path);
    }

    /// Marks the document as read from a file.
    pub fn read_from(mut self, path: &Path) -> Self {
        self.name_after(path);
        self
    }

    fn name_after(&mut self, path: &Path) {
        self.name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        (self.file, self.is_loose) = (path.canonicalize().ok(), false);
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where saving goes if no name is given.
    pub fn home(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.format() == Some(PGN))
    }

    pub fn catalogue(&self) -> Option<&Catalogue> {
        self.catalogue.as_deref()
    }

    pub(super) fn source(&self) -> Option<&Decoded> {
        self.catalogue().map(|catalogue| &catalogue.source)
    }

    pub(super) fn format(&self) -> Option<&'static str> {
        self.catalogue().map(|catalogue| catalogue.format)
    }

    /// How many games or positions it has, as far as they are listed.
    pub fn len(&self) -> usize {
        self.catalogue().map_or(1, Catalogue::len)
    }

    /// Whether its text may have further games.
    pub fn is_partly_listed(&self) -> bool {
        self.catalogue().is_some_and(|catalogue| !catalogue.is_complete)
    }

    /// A copy of an entry, as it now stands.
    pub fn entry(&self, index: usize) -> Option<Entry<Position>> {
        self.held.get(&index).cloned().or_else(|| self.catalogue()?.entry(index))
    }

    /// Passes on what an entry is found by, without reading it again.
    pub fn summarise<T>(&self, index: usize, take: impl FnOnce(Summary) -> T) -> Option<T> {
        match self.held.get(&index) {
            Some(Entry { record, .. }) => {
                Some(take(Summary::of(record, &record.title().unwrap_or_default())))
            }
            None => self.catalogue().map(|catalogue| take(catalogue.summary(index))),
        }
    }

    pub(super) fn hold(&mut self, index: usize) -> Option<&mut Entry<Position>> {
        if !self.held.contains_key(&index) {
            self.held.insert(index, self.entry(index)?);
        }
        self.held.get_mut(&index)
    }

    /// The entries that are not as in the source.
    pub(super) fn edited(&self) -> impl Iterator<Item = (usize, &Entry<Position>)> {
        let held = self.held.iter().map(|(&index, entry)| (index, entry));
        held.filter(|(index, _)| self.catalogue.is_none() || self.changed.contains(index))
    }

    /// The first thing wrong with the open entry.
    pub fn fault(&self) -> Option<&ReadError> {
        self.held[&self.index].fault.as_ref()
    }

    /// Which of the file's entries is open, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    pub fn record(&self) -> &Record<Position> {
        &self.held[&self.index].record
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    pub fn history(&self) -> History<Position> {
        self.record().history(self.node)
    }

    /// The main line, to its end.
    pub fn game(&self) -> History<Position> {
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
        self.edited().map(|(_, entry)| entry.record.to_pgn()).collect()
    }

    /// After a save, or for moves that the user can make again as they did, such as those on the command line.
    pub fn forget_changes(&mut self) {
        self.changed.clear();
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|version| version.is_changed = true);
    }

    /// Opens an entry at its start. Returns whether there is such an entry.
    #[must_use]
    pub fn select(&mut self, index: usize) -> bool {
        let exists = self.hold(index).is_some();
        if exists {
            self.held.retain(|other, _| *other == index || self.changed.contains(other));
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
        edit: impl FnOnce(&mut Record<Position>, NodeId) -> Result<NodeId, E>,
    ) -> Result<(), E> {
        let mut record = self.record().clone();
        let node = edit(&mut record, self.node)?;
        if !record.has_content_of(self.record()) {
            let before = self.swap_in(Version { index: self.index, record, node, is_changed: true, change });
            self.earlier.drain(..(self.earlier.len() + 1).saturating_sub(MOST_UNDO_STEPS));
            self.earlier.push_back(before);
            self.undone.clear();
        }
        self.node = node;
        Ok(())
    }

    /// Follows legal moves, adding to the game those that are new.
    pub fn play(&mut self, moves: &[Move]) -> Result<(), TreeLimit> {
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
    fn swap_in(&mut self, Version { index, mut record, node, is_changed, change }: Version) -> Version {
        let was_changed = if is_changed { !self.changed.insert(index) } else { self.changed.remove(&index) };
        if let Some(entry) = self.hold(index) {
            std::mem::swap(&mut entry.record, &mut record);
        }
        let old_node = if index == self.index { self.node } else { ROOT };
        (self.index, self.node) = (index, node);
        Version { index, record, node: old_node, is_changed: was_changed, change }
    }
}
