//! The panels of the views. Each turns the workbench into rows of text; none changes it.

mod bar;
mod board;
mod chart;
mod compare;
mod depth;
mod ending;
mod evaluation;
mod explorer;
mod fuzzy;
mod game;
mod insight;
mod lab;
mod lines;
mod nodes;
mod passes;
mod play;
mod ranking;
mod rating;
mod review;
mod samples;
mod scores;
mod setup;
mod sheet;
mod steps;
mod traffic;
mod tree;
mod turns;

use super::app::Arrangement;
use super::content::{Content, FRAME_HEIGHT, FRAME_WIDTH, Room};
use super::keys::Keymap;
use crate::any::AnyGame;
use crate::any::{Move, Position};
use crate::board::Point;
use crate::board::theme::Theme;
use crate::workbench::Workbench;
use std::any::Any;
use std::fmt::Debug;

/// Panels are measured at this height, which those that stretch take as their liking.
const MEASURING_HEIGHT: usize = 10;
/// The cells that a row of the Steps view may grow by when its signs are spelled out in ASCII.
const SPELLING_ROOM: usize = 3;

/// All that a panel may look at.
pub struct View<'a> {
    pub bench: &'a Workbench,
    pub arrangement: &'a Arrangement,
    pub theme: Theme,
    pub keymap: &'a Keymap,
    /// The legal moves that match the one being entered.
    pub choices: &'a [Move],
    /// How many of its points the cursor has picked.
    pub picked: usize,
    pub cursor: Option<Point>,
}

impl View<'_> {
    pub fn game(&self) -> AnyGame {
        self.bench.game()
    }

    /// The position being analysed.
    pub fn position(&self) -> &Position {
        self.bench.history().position()
    }
}

/// A panel's name on the screen is that of its type, less `Panel`.
pub trait Panel: Any + Debug + Sync {
    fn content(&self, view: &View, room: Room) -> Content;

    /// The fewest rows with which it is of use, and the number that it would like if that is more.
    ///
    /// Neither depends on how far the search has come, so that panels do not jump about.
    fn rows(&self, _view: &View, measured: Measure) -> (usize, usize) {
        (measured(), 0)
    }

    /// Whether each further row is of use to it.
    fn grows_by_rows(&self) -> bool {
        true
    }

    /// Whether the Analysis view has a tab for it, with this game and engine.
    fn applies(&self, _view: &View) -> bool {
        true
    }
}

/// Any one of the panels.
pub type Pane = &'static dyn Panel;
/// Counts the rows of a panel's whole content.
type Measure<'a> = &'a dyn Fn() -> usize;

pub const BOARD: Pane = &board::BoardPanel;
pub const BAR: Pane = &bar::BarPanel;
pub const SHEET: Pane = &sheet::SheetPanel;
pub const LINES: Pane = &lines::LinesPanel;
pub const GAME: Pane = &game::GamePanel;
pub const NOTE: Pane = &game::NotePanel;
pub const ENDING: Pane = &ending::EndingPanel;
pub const EXPLORER: Pane = &explorer::ExplorerPanel;
pub const DEPTH: Pane = &depth::DepthPanel;
pub const TREE: Pane = &tree::TreePanel;
pub const TURNS: Pane = &turns::TurnsPanel;
pub const PROTOCOL: Pane = &traffic::ProtocolPanel;
pub const NODES: Pane = &nodes::NodesPanel;
pub const CHART: Pane = &chart::ChartPanel;
pub const COMPARE: Pane = &compare::ComparePanel;
pub const EVAL: Pane = &evaluation::EvalPanel;
pub const RANKING: Pane = &ranking::RankingPanel;
pub const RATING: Pane = &rating::RatingPanel;
pub const THREATS: Pane = &insight::ThreatsPanel;
pub const MOVES: Pane = &insight::MovesPanel;
pub const SEARCH: Pane = &steps::outline::SearchPanel;
pub const WINDOW: Pane = &steps::window::WindowPanel;
pub const CODE: Pane = &steps::code::CodePanel;
pub const DIAGRAM: Pane = &steps::diagram::DiagramPanel;
pub const LESSON: Pane = &steps::lesson::LessonPanel;
pub const FINDINGS: Pane = &steps::findings::FindingsPanel;
pub const STORY: Pane = &steps::story::StoryPanel;
pub const SCORE: Pane = &lab::score::ScorePanel;
pub const GAMES: Pane = &lab::lists::GamesPanel;
pub const CURVES: Pane = &lab::CurvesPanel;
pub const RESULTS: Pane = &lab::ResultsPanel;
pub const GRAPH: Pane = &review::graph::GraphPanel;
pub const VERDICT: Pane = &review::VerdictPanel;
pub const ACCURACY: Pane = &review::AccuracyPanel;
pub const MISTAKES: Pane = &review::MistakesPanel;
pub const PLAY: Pane = &play::PlayPanel;
pub const SETUP: Pane = &setup::SetupPanel;

impl PartialEq for dyn Panel {
    fn eq(&self, other: &Self) -> bool {
        self.type_id() == other.type_id()
    }
}

impl Eq for dyn Panel {}

impl dyn Panel {
    pub fn name(&self) -> String {
        format!("{self:?}").replace("Panel", "")
    }

    pub fn fitted(&self, view: &View, room: Room) -> Content {
        let is_spelled_out = view.theme.ascii && view.bench.steps().is_some();
        self.content(
            view,
            Room { width: room.width.saturating_sub(if is_spelled_out { SPELLING_ROOM } else { 0 }), ..room },
        )
    }

    /// Its [`Panel::rows`] with the frame.
    pub fn heights(&self, view: &View, width: u16) -> (u16, u16) {
        let room =
            Room { width: width.saturating_sub(FRAME_WIDTH).into(), height: MEASURING_HEIGHT, whole: true };
        let (least, liked) = self.rows(view, &|| self.fitted(view, room).rows.len());
        let framed = |rows: usize| u16::try_from(rows).unwrap_or(u16::MAX).saturating_add(FRAME_HEIGHT);
        (framed(least), framed(liked.max(least)))
    }
}
