//! A cursor on the drawn tree, and the exercise of marking what a search will prune.

use super::{Motion, Steps};
use crate::any::{Move, Position};
use crate::board::figure::{Mark, State, Subject, path_key};
use crate::game::Game;
use crate::trace::{Diagram, Label};
use crate::workbench::{Done, Refusal};

pub(super) struct Pointer {
    path: Vec<Move>,
    /// In the exercise: the paths to the branches that are crossed out.
    marked: Option<Vec<Vec<Move>>>,
}

impl Pointer {
    pub fn show(&self, subject: &mut Subject<Position>) {
        (subject.focus, subject.has_cursor) = (self.path.clone(), true);
        for path in self.marked.iter().flatten() {
            subject.trail.insert(path_key::<Position>(path.iter().copied()), Mark::bare(State::Cut));
        }
    }
}

/// The moves below the node at the end of a path, as far as the tree is drawn.
fn moves_at(subject: &Subject<Position>, path: &[Move]) -> Vec<Move> {
    let node = path.iter().fold(subject.root.clone(), |node, &mv| node.play(mv));
    if path.len() < subject.depth as usize { node.legal_moves() } else { Vec::new() }
}

/// The next node to one side, on the same level if the tree goes so deep there.
fn beside(subject: &Subject<Position>, path: &[Move], by: isize) -> Option<Vec<Move>> {
    let (mv, above) = path.split_last()?;
    let siblings = moves_at(subject, above);
    let place = siblings.iter().position(|other| other == mv)?.checked_add_signed(by);
    if let Some(&sibling) = place.and_then(|place| siblings.get(place)) {
        return Some([above, &[sibling]].concat());
    }
    let mut cousin = beside(subject, above, by)?;
    let below = moves_at(subject, &cousin);
    cousin.extend(if by > 0 { below.first() } else { below.last() });
    Some(cousin)
}

/// The names of the nodes in one list and not in the other.
fn lacking(all: &[Vec<Move>], others: &[Vec<Move>], name: impl Fn(&[Move]) -> String) -> String {
    all.iter().filter(|path| !others.contains(path)).map(|path| name(path)).collect::<Vec<_>>().join(", ")
}

impl Steps {
    pub fn has_pointer(&self) -> bool {
        self.pointer.is_some()
    }

    pub fn is_marking(&self) -> bool {
        self.pointer.as_ref().is_some_and(|pointer| pointer.marked.is_some())
    }

    fn blank(&self) -> Result<Subject<Position>, Refusal> {
        let diagram = Diagram::blank(self.source(), self.voice());
        diagram
            .map(|diagram| diagram.subject)
            .ok_or_else(|| Refusal::because("this search is not drawn as a tree"))
    }

    /// Puts the cursor on the current node.
    pub fn start_pointer(&mut self) -> Done {
        self.blank()?;
        self.halt();
        self.pointer =
            Some(Pointer { path: self.at.path().filter_map(Label::legal).collect(), marked: None });
        Ok(())
    }

    pub fn drop_pointer(&mut self) -> bool {
        self.pointer.take().is_some()
    }

    pub fn move_pointer(&mut self, right: isize, down: isize) -> Done {
        let (subject, Some(Pointer { path, .. })) = (self.blank()?, &mut self.pointer) else { return Ok(()) };
        match down {
            ..0 => drop(path.pop()),
            0 => *path = beside(&subject, path, right).unwrap_or(path.clone()),
            1.. => path.extend(moves_at(&subject, path).first()),
        }
        Ok(())
    }

    /// Puts the cursor on the node that a move leads to, in a tree that is written out. In the exercise it is marked.
    pub fn point_at(&mut self, mv: Move) {
        let path =
            self.at.root.as_ref().and_then(|root| root.path_to(&root.move_text(mv))).unwrap_or_default();
        self.pointer = Some(Pointer { path, marked: self.pointer.take().and_then(|pointer| pointer.marked) });
        self.toggle_mark();
    }

    pub fn start_marking(&mut self) -> Done {
        if self.tour.is_none() || !self.voice().has_window() {
            return Err(Refusal::because(
                "this exercise needs a small textbook tree, and an engine that prunes",
            ));
        } else if self.voice().account.is_some_and(|account| account.has_cases) {
            return Err(Refusal::because("what is pruned here depends on the unknown; End lists the cases"));
        }
        self.move_by(Motion::Start)?;
        self.pointer = Some(Pointer { path: Vec::new(), marked: Some(Vec::new()) });
        Ok(())
    }

    pub fn toggle_mark(&mut self) {
        let Some(Pointer { path, marked: Some(marked) }) = &mut self.pointer else { return };
        let before = marked.len();
        marked.retain(|other| !path.starts_with(other));
        if marked.len() == before && !path.is_empty() {
            marked.retain(|other| !other.starts_with(path));
            marked.push(path.clone());
        }
    }

    /// Judges the marks and shows the search's end. Outside the exercise, it goes to the node under the cursor.
    pub fn confirm_pointer(&mut self) -> Done {
        let (Some(Pointer { path, marked }), subject) = (self.pointer.take(), self.blank()?) else {
            return Ok(());
        };
        let Some((mut waiting, tour)) = marked.zip(self.tour.as_ref()) else {
            self.seek_path(path.into_iter().map(Label::Legal).collect());
            return Ok(());
        };
        let depth = self.source().planned().map_or(0, |(_, plan, _)| plan.limits.depth as usize);
        let mut crossed = Vec::new();
        while let Some(path) = waiting.pop() {
            match moves_at(&subject, &path) {
                moves if moves.is_empty() || path.len() >= depth => crossed.insert(0, path),
                moves => waiting.extend(moves.into_iter().map(|mv| [&path[..], &[mv]].concat())),
            }
        }
        let faults = [
            ("You missed", lacking(&tour.pruned, &crossed, |path| tour.name(path))),
            ("The search needs", lacking(&crossed, &tour.pruned, |path| tour.name(path))),
        ];
        let faults: Vec<_> = faults
            .iter()
            .filter(|fault| !fault.1.is_empty())
            .map(|(what, names)| format!("{what} {names}."))
            .collect();
        let why = if faults.is_empty() {
            "Right: just those are pruned.".to_owned()
        } else {
            format!("Not quite. {}", faults.join(" "))
        };
        self.quiz.mark(faults.is_empty(), why);
        self.go(Motion::Key);
        Ok(())
    }
}
