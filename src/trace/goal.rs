//! Steps to run to.

use super::{Label, Step, Tracker};
use crate::any::Position;
use crate::game::Game;
use crate::text::{quoted, unknown};

#[derive(Clone, Debug, PartialEq)]
pub enum Breakpoint {
    /// Entering the node at the end of these moves from the root.
    Path(Vec<Label>),
    /// Entering the position with this key, by any moves.
    Position(u64),
    Ply(usize),
    /// One of [`Step::KINDS`].
    Event(&'static str),
    Node(u64),
}

impl Breakpoint {
    pub const KINDS: &[&str] = &["path", "position", "ply", "event", "node"];

    /// Reads `path a2-a3 a5-a4`, `ply 3` and the like. Paths start at `root`.
    pub fn parse(text: &str, root: Option<&Position>, any_moves: bool) -> Result<Self, String> {
        let (kind, rest) = text.split_once(' ').map_or((text, ""), |(kind, rest)| (kind, rest.trim()));
        let number = || {
            rest.replace(['_', ','], "")
                .parse::<u64>()
                .map_err(|_| format!("{kind} needs a whole number, not {}", quoted(rest)))
        };
        match kind {
            "path" => Label::read_path(rest, root, any_moves).map(Breakpoint::Path),
            "position" => root
                .ok_or("the positions of this trace's game are not known; use path")?
                .rules()
                .parse_position(rest)
                .map(|position| Breakpoint::Position(position.key()))
                .map_err(|cause| format!("bad position: {cause}")),
            "ply" => Ok(Breakpoint::Ply(number()? as usize)),
            "node" => Ok(Breakpoint::Node(number()?)),
            "event" => {
                let known = Step::KINDS.iter().find(|known| **known == rest.replace('-', ""));
                known.map(|kind| Breakpoint::Event(kind)).ok_or_else(|| unknown("event", rest, Step::KINDS))
            }
            _ => Err(unknown("kind of breakpoint", kind, Self::KINDS)),
        }
    }

    fn is_hit(&self, tracker: &Tracker) -> bool {
        match (self, &tracker.step) {
            (Breakpoint::Event(kind), step) => step.is(kind),
            (Breakpoint::Path(path), Step::Enter { .. }) => {
                tracker.ply() == path.len() && tracker.path().eq(path.iter().copied())
            }
            (Breakpoint::Position(key), Step::Enter { .. }) => {
                tracker.current().and_then(|frame| frame.position.as_ref()).map(Position::key) == Some(*key)
            }
            (Breakpoint::Ply(ply), Step::Enter { .. }) => tracker.ply() == *ply,
            (Breakpoint::Node(wanted), Step::Enter { id, .. }) => id == wanted,
            _ => false,
        }
    }
}

impl Label {
    /// Moves from `root`. They must be legal, unless `any_moves` allows for another engine's.
    pub fn read_path(text: &str, root: Option<&Position>, any_moves: bool) -> Result<Vec<Self>, String> {
        let mut position = root.cloned();
        let read = |word| {
            if let Some(Err(cause)) =
                position.as_ref().filter(|_| !any_moves).map(|position| position.parse_move(word))
            {
                return Err(format!("{} is illegal there: {cause}", quoted(word)));
            }
            let label = Label::read(word, position.as_ref());
            position = label.play(position.as_ref());
            Ok(label)
        };
        text.split_whitespace().map(read).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// The step with this index.
    Index(u64),
    /// A notable step at this ply or above it.
    Within(usize),
    /// The return from a node at this ply or above it.
    Return(usize),
    /// Any of these.
    Break(Vec<Breakpoint>),
    /// The node at this path, in the iteration to this depth.
    Place(Vec<Label>, i32),
    End,
}

impl Goal {
    /// Any notable step.
    pub const ANY: Self = Goal::Within(usize::MAX);

    /// Past whatever the current node is about to search.
    pub fn over(tracker: &Tracker) -> Self {
        match (&tracker.step, tracker.ply()) {
            (Step::Enter { .. }, 0) => Goal::Return(0),
            (Step::Enter { .. }, ply) => Goal::Within(ply - 1),
            (_, ply) => Goal::Within(ply),
        }
    }

    #[inline]
    pub fn is_met(&self, tracker: &Tracker) -> bool {
        let is_end = matches!(tracker.step, Step::End { .. });
        match self {
            Goal::Index(index) => tracker.index == *index,
            Goal::Within(ply) => tracker.ply() <= *ply && tracker.is_notable() || is_end,
            Goal::Return(ply) => {
                matches!(tracker.step, Step::Exit { .. } | Step::Backup { .. })
                    && tracker.ply() <= *ply
                    && tracker.is_notable()
                    || is_end
            }
            Goal::Break(breakpoints) => breakpoints.iter().any(|breakpoint| breakpoint.is_hit(tracker)),
            Goal::Place(path, depth) => {
                matches!(tracker.step, Step::Enter { .. })
                    && tracker.frames[0].depth == *depth
                    && tracker.path().eq(path.iter().copied())
            }
            Goal::End => is_end,
        }
    }
}
