//! Setting up a position, piece by piece.

use super::{Document, Done, Refusal, Workbench};
use crate::any::Position;
use crate::board::{Draft, Piece, Point};
use crate::game::Game;
use crate::game::Side;
use crate::workbench::Mode;

const MOST_UNDO_STEPS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// An empty point gets the first side's piece, that one the second's, and that one is removed.
    Cycle(Point),
    Put(Point, Option<Side>),
    /// Chooses the kind of piece that those two put down.
    Kind(u8),
    /// Gives a piece its right, or takes that away.
    Right(Point),
    Turn,
    Clear,
    Start,
    Undo,
    Redo,
}

pub struct Setup {
    pub draft: Draft,
    pub kind: u8,
    /// That of a new game.
    start: Draft,
    earlier: Vec<Draft>,
    undone: Vec<Draft>,
}

impl Setup {
    pub fn touch(&mut self, touch: Touch) {
        let Setup { draft, kind, start, earlier, undone } = self;
        let before = draft.clone();
        let mut put = |point, side: Option<Side>| match side {
            Some(side) => draft.pieces.insert(point, Piece { kind: *kind, ..side.into() }),
            None => draft.pieces.remove(&point),
        };
        match touch {
            Touch::Cycle(point) => {
                match before.pieces.get(&point).filter(|piece| piece.kind == *kind).map(|piece| piece.side) {
                    None => _ = put(point, Some(Side::First)),
                    Some(Side::First) => _ = put(point, Some(Side::Second)),
                    Some(Side::Second) => _ = put(point, None),
                }
            }
            Touch::Put(point, side) => _ = put(point, side),
            Touch::Kind(chosen) => *kind = chosen,
            Touch::Right(point) => _ = draft.pieces.entry(point).and_modify(|piece| piece.has_right ^= true),
            Touch::Turn => draft.side_to_move = !draft.side_to_move,
            Touch::Clear => draft.pieces.clear(),
            Touch::Start => *draft = start.clone(),
            Touch::Undo => return undone.extend(earlier.pop().map(|other| std::mem::replace(draft, other))),
            Touch::Redo => return earlier.extend(undone.pop().map(|other| std::mem::replace(draft, other))),
        }
        if *draft != before {
            earlier.drain(..(earlier.len() + 1).saturating_sub(MOST_UNDO_STEPS));
            earlier.push(before);
            undone.clear();
        }
    }
}

impl Workbench {
    pub fn setup(&self) -> Option<&Setup> {
        if let Mode::Setup(setup) = &self.mode { Some(setup) } else { None }
    }

    pub fn setup_mut(&mut self) -> Option<&mut Setup> {
        if let Mode::Setup(setup) = &mut self.mode { Some(setup) } else { None }
    }

    pub fn start_setup(&mut self) -> Done {
        let refusal =
            || Refusal::because(format!("a position of {} is typed in, with :position", self.game().name));
        self.set_up(self.history.position().draft().ok_or_else(refusal)?);
        Ok(())
    }

    pub(super) fn set_up(&mut self, draft: Draft) {
        self.show_analysis();
        let start = self.settings().new_game().draft().unwrap_or_else(|| draft.clone());
        (self.mode, self.autoplay) =
            (Mode::Setup(Setup { draft, kind: 0, start, earlier: Vec::new(), undone: Vec::new() }), None);
    }

    /// The position that is being set up, or why play cannot start from it.
    pub fn drafted(&self) -> Result<Position, String> {
        let setup = self.setup().ok_or("no position is being set up")?;
        let position = self.history.position().set_up(&setup.draft)?;
        match position.outcome() {
            Some(outcome) => Err(format!("the game would be over: {}", (self.game().why_over)(outcome))),
            None => Ok(position),
        }
    }

    pub fn finish_setup(&mut self) -> Done {
        let mut document = Document::starting_at("position", self.drafted().map_err(Refusal::Because)?);
        document.changed.insert(0);
        // The draft belongs to the new work, and not to the work that is left.
        let setup = std::mem::replace(&mut self.mode, Mode::Analysis(None));
        self.open(document).inspect_err(|_| self.mode = setup)
    }

    pub fn cancel_setup(&mut self) {
        if self.setup().is_some() {
            self.mode = Mode::Analysis(None);
        }
    }
}
