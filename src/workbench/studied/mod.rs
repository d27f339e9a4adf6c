//! What the workbench needs of a game beyond its rules and engines. A file a game.

mod connect6;
mod nogo;
mod surakarta;
mod tubstap;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::Spoken;
use crate::game::Side;
use crate::game::tree::Tree;

/// A file of `positions/`, built into the program.
pub struct Example {
    pub name: &'static str,
    pub about: &'static str,
    pub text: &'static str,
}

/// A page of the rules, with a position, and the moves to point out on it.
pub struct RulePage {
    pub title: &'static str,
    pub text: &'static str,
    pub position: &'static str,
    pub moves: &'static str,
}

/// A place on a board: columns from the left and rows from the top, as seen without flipping.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    pub column: u16,
    pub row: u16,
}

/// Pieces on a board, which need not make a valid position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub pieces: BTreeMap<Point, Side>,
    pub side_to_move: Side,
}

/// A game that can be studied in the workbench. The defaults suit one with no board.
pub trait Studied: Spoken {
    const EXAMPLES: &'static [Example];
    const PUZZLES: Option<Example> = None;
    /// Whether pieces can be under attack.
    const HAS_ATTACKS: bool = false;
    const RULES: &'static [RulePage] = &[];
    /// The matches that the Lab offers, each with what it shows.
    const MATCHES: &'static [(&'static str, &'static str)] = &[
        (
            "alphabeta,table=on,depth=5,policy=fuzzy vs alphabeta,table=on,depth=5",
            "fuzzy depth against fixed",
        ),
        ("full,time=50 vs uct,time=50", "alpha-beta against UCT, slow enough to watch"),
    ];

    /// The position as the editor sees it.
    fn draft(&self) -> Option<Draft> {
        None
    }

    /// The position that a draft shows, or why it shows none.
    fn from_draft(_draft: &Draft, _rules: &Self::Rules) -> Result<Self, String> {
        Err(format!("a {} cannot be set up piece by piece", Self::NAME))
    }

    /// The same position with the other side to move.
    fn turned(&self) -> Option<Self> {
        None
    }

    /// A move that does nothing but use up a piece's part in the turn, where there is one.
    fn idle_move(&self) -> Option<Self::Move> {
        None
    }

    /// A few words on the way that a capture takes.
    fn route_text(&self, _capture: Self::Move) -> String {
        String::new()
    }
}

macro_rules! example {
    ($folder:literal, $name:literal, $about:literal) => {
        Example {
            name: $name,
            about: $about,
            text: include_str!(concat!("../../../positions/", $folder, "/", $name)),
        }
    };
}
use example;

impl Studied for Tree {
    const EXAMPLES: &'static [Example] = &[example!("tree", "trees.epd", "small trees to work through")];
}
