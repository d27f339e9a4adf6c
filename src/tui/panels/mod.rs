//! The panels of the views. Each turns the workbench into rows of text; none changes it.

mod board;
mod chart;
mod compare;
mod depth;
mod ending;
mod evaluation;
mod fuzzy;
mod game;
mod insight;
mod lab;
mod lines;
mod nodes;
mod play;
mod ranking;
mod rating;
mod review;
mod samples;
mod setup;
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

/// Panels are measured at this height, which those that stretch take as their liking.
const MEASURING_HEIGHT: usize = 10;
/// The cells that a row of the Steps view may grow by when its signs are spelled out in ASCII.
const SPELLING_ROOM: usize = 3;
const LEAST_SEARCH_ROWS: usize = 6;
const LEAST_GAME_ROWS: usize = 3;
const LEAST_CURVE_ROWS: usize = 6;
const LEAST_ENDING_ROWS: usize = 12;
const LEAST_MOVE_ROWS: usize = 10;
const LEAST_CODE_ROWS: usize = 3;
const LEAST_STORY_ROWS: usize = 2;

/// All that a panel may look at.
pub struct View<'a> {
    pub bench: &'a Workbench,
    pub arrangement: &'a Arrangement,
    pub theme: Theme,
    pub keymap: &'a Keymap,
    /// The legal moves that match the one being entered.
    pub choices: &'a [Move],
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Board,
    Lines,
    Game,
    Note,
    Ending,
    Depth,
    Tree,
    Turns,
    Nodes,
    Chart,
    Compare,
    Eval,
    Search,
    Window,
    Code,
    Story,
    Protocol,
    Score,
    Curves,
    Games,
    Results,
    Ranking,
    Rating,
    Threats,
    Moves,
    Graph,
    Verdict,
    Accuracy,
    Mistakes,
    Play,
    Setup,
}

impl Panel {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn content(self, view: &View, room: Room) -> Content {
        if let Some(lab) = view.bench.lab() {
            return lab::content(self, lab, room);
        }
        if let Some(steps) = view.bench.steps() {
            let room = Room {
                width: room.width.saturating_sub(if view.theme.ascii { SPELLING_ROOM } else { 0 }),
                ..room
            };
            return match self {
                Panel::Board => steps::board::frame(steps),
                Panel::Window => steps::window::content(steps, room),
                Panel::Code => steps::code::content(steps, room),
                Panel::Story => steps::story::content(view, steps, room),
                Panel::Eval => match steps::board::shown(steps.at()) {
                    Some((position, _)) => evaluation::terms(&position, view.bench.engine(), room),
                    None => Content::titled("Evaluation"),
                },
                _ => steps::outline::content(steps, room),
            };
        }
        match self {
            Panel::Tree | Panel::Nodes if view.bench.analysis().samples() => samples::content(view, room),
            Panel::Search | Panel::Window | Panel::Code | Panel::Story => Content::default(),
            Panel::Score | Panel::Curves | Panel::Games | Panel::Results => Content::default(),
            Panel::Protocol => {
                view.bench.analysis().traffic().map(|log| traffic::content(log, room)).unwrap_or_default()
            }
            Panel::Board => board::frame(view, room),
            Panel::Lines => lines::content(view, room),
            Panel::Game => game::content(view, room),
            Panel::Note => game::note(view, room),
            Panel::Ending => ending::content(view, room),
            Panel::Depth => depth::content(view, room),
            Panel::Tree => tree::content(view, room),
            Panel::Turns => turns::content(view, room),
            Panel::Nodes => nodes::content(view, room),
            Panel::Chart => chart::content(view, room),
            Panel::Compare => compare::content(view, room),
            Panel::Eval => evaluation::content(view, room),
            Panel::Ranking => ranking::content(view, room),
            Panel::Rating => rating::content(view, room),
            Panel::Threats => insight::threats(view, room),
            Panel::Moves => insight::moves(view, room),
            Panel::Graph | Panel::Verdict | Panel::Accuracy | Panel::Mistakes => {
                review::content(self, view, room)
            }
            Panel::Play => play::content(view, room),
            Panel::Setup => setup::content(view, room),
        }
    }

    /// The least height at which it is of use, and the height that it would like, frame included.
    ///
    /// Neither depends on how far the search has come, so that panels do not jump about.
    pub fn heights(self, view: &View, width: u16) -> (u16, u16) {
        let room =
            Room { width: width.saturating_sub(FRAME_WIDTH).into(), height: MEASURING_HEIGHT, whole: true };
        let measured = || self.content(view, room).rows.len();
        let (least, liked) = match self {
            Panel::Board => (view.position().board_sizes()[0].height.into(), 0),
            Panel::Lines => (
                1,
                view.bench
                    .analysis()
                    .line_count()
                    .max(view.bench.analysis().fault().map_or(0, |_| measured())),
            ),
            Panel::Game => (2, 4),
            Panel::Note => (measured().min(game::LEAST_NOTE_ROWS), measured()),
            Panel::Ending => (measured().min(LEAST_ENDING_ROWS), measured()),
            Panel::Depth => (depth::BRIEF_ROWS, depth::FULL_ROWS),
            Panel::Score => (lab::SCORE_ROWS, measured()),
            Panel::Games => (LEAST_GAME_ROWS, 0),
            Panel::Curves | Panel::Results => (LEAST_CURVE_ROWS, MEASURING_HEIGHT),
            Panel::Tree | Panel::Turns | Panel::Protocol => (tree::LEAST_ROWS, tree::LIKED_ROWS),
            Panel::Nodes | Panel::Chart => (MEASURING_HEIGHT - 2, MEASURING_HEIGHT),
            Panel::Compare | Panel::Eval => (measured(), 0),
            Panel::Window => (steps::window::ROWS, 0),
            Panel::Search => (LEAST_SEARCH_ROWS, MEASURING_HEIGHT),
            Panel::Code => (LEAST_CODE_ROWS, measured()),
            Panel::Story => (LEAST_STORY_ROWS, measured()),
            Panel::Threats => (insight::THREAT_ROWS, measured()),
            Panel::Ranking => (ranking::LEAST_ROWS, 0),
            Panel::Rating => (rating::LEAST_ROWS, rating::LIKED_ROWS),
            Panel::Moves => (LEAST_MOVE_ROWS, 0),
            Panel::Graph => (review::LEAST_GRAPH_ROWS, review::LIKED_GRAPH_ROWS),
            Panel::Verdict => (review::VERDICT_ROWS, 0),
            Panel::Mistakes => (LEAST_GAME_ROWS, 0),
            Panel::Accuracy | Panel::Play | Panel::Setup => (measured(), 0),
        };
        let framed = |rows: usize| u16::try_from(rows).unwrap_or(u16::MAX).saturating_add(FRAME_HEIGHT);
        (framed(least), framed(liked.max(least)))
    }

    /// Whether each further row is of use to it.
    pub fn grows_by_rows(self) -> bool {
        use Panel::*;
        !matches!(self, Board | Depth | Compare | Eval | Window | Score | Verdict | Accuracy | Play)
    }
}
