//! The panels of the Analysis view. Each turns the workbench into rows of text; none changes it.

mod board;
mod chart;
mod compare;
mod depth;
mod evaluation;
mod game;
mod lines;
mod nodes;
mod tree;

use super::app::Arrangement;
use super::board::{Drawn, Point};
use super::content::{Content, FRAME_HEIGHT, FRAME_WIDTH, Room};
use super::theme::Theme;
use crate::workbench::Workbench;

/// Panels are measured at this height, which those that stretch take as their liking.
const MEASURING_HEIGHT: usize = 10;

/// All that a panel may look at.
pub struct View<'a, G: Drawn> {
    pub bench: &'a Workbench<G>,
    pub arrangement: &'a Arrangement,
    pub theme: Theme,
    /// The legal moves that match the one being entered.
    pub choices: &'a [G::Move],
    pub cursor: Option<Point>,
}

impl<G: Drawn> View<'_, G> {
    /// The position being analysed.
    pub fn position(&self) -> &G {
        self.bench.history().position()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Board,
    Lines,
    Game,
    Note,
    Depth,
    Tree,
    Nodes,
    Chart,
    Compare,
    Eval,
}

impl Panel {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn content<G: Drawn>(self, view: &View<G>, room: Room) -> Content {
        match self {
            Panel::Board => board::frame(view, room),
            Panel::Lines => lines::content(view, room),
            Panel::Game => game::content(view, room),
            Panel::Note => game::note(view, room),
            Panel::Depth => depth::content(view, room),
            Panel::Tree => tree::content(view, room),
            Panel::Nodes => nodes::content(view, room),
            Panel::Chart => chart::content(view, room),
            Panel::Compare => compare::content(view, room),
            Panel::Eval => evaluation::content(view, room),
        }
    }

    /// The least height at which it is of use, and the height that it would like, frame included.
    ///
    /// Neither depends on how far the search has come, so that panels do not jump about.
    pub fn heights<G: Drawn>(self, view: &View<G>, width: u16) -> (u16, u16) {
        let room =
            Room { width: width.saturating_sub(FRAME_WIDTH).into(), height: MEASURING_HEIGHT, whole: true };
        let measured = || self.content(view, room).rows.len();
        let (least, liked) = match self {
            Panel::Board => (view.position().board_sizes()[0].height.into(), 0),
            Panel::Lines => (1, view.bench.analysis().line_count()),
            Panel::Game => (2, 4),
            Panel::Note => (measured().min(game::LEAST_NOTE_ROWS), measured()),
            Panel::Depth => (depth::BRIEF_ROWS, depth::FULL_ROWS),
            Panel::Tree => (tree::LEAST_ROWS, tree::LIKED_ROWS),
            Panel::Nodes | Panel::Chart => (MEASURING_HEIGHT - 2, MEASURING_HEIGHT),
            Panel::Compare | Panel::Eval => (measured(), 0),
        };
        let framed = |rows: usize| u16::try_from(rows).unwrap_or(u16::MAX).saturating_add(FRAME_HEIGHT);
        (framed(least), framed(liked.max(least)))
    }

    /// Whether each further row is of use to it.
    pub fn grows_by_rows(self) -> bool {
        !matches!(self, Panel::Board | Panel::Depth | Panel::Compare | Panel::Eval)
    }
}
