//! Saved work as it is stored: `work.jsonl`, beside the text of the file that it is about.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::board::Point;
use crate::lab::Clock;
use crate::text::Encoding;
use crate::workbench::View;

pub const VERSION: u32 = 2;

/// What a list of saved work shows. It is the file's first line, so that listing need not read the rest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub plyscope_format: u32,
    pub game: String,
    pub name: String,
    pub about: String,
    /// Whether it has changes that are in no file of the user's.
    pub unsaved: bool,
    /// When the user last did anything to it, in milliseconds since 1970. What engines do does not count,
    /// or a workbench left running on a dead link would always be the latest.
    pub touched: u64,
    /// The name of the copy of the source, if there is one.
    pub copy: Option<String>,
    /// The file that it is about. Version 1 does not say.
    pub file: Option<PathBuf>,
}

/// The second line. The third is the notebook.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The format of the source text, if there is one.
    pub format: Option<String>,
    pub file: Option<PathBuf>,
    /// Of the source. Version 1 has none: its copy is the text in UTF-8, and not the file's own bytes.
    pub encoding: Option<Encoding>,
    /// Whether the source is in no file of the user's.
    pub loose: bool,
    /// The entries that differ from the source, as PGN.
    pub games: BTreeMap<usize, String>,
    pub changed: BTreeSet<usize>,
    pub index: usize,
    /// The choice made at each move on the way to the current position.
    pub address: Vec<usize>,
    pub view: View,
    pub engine: String,
    pub lines: usize,
    pub unlimited: bool,
    pub insight: bool,
    pub activity: Option<SavedActivity>,
    pub draft: Option<SavedDraft>,
}

/// A side is 0 or 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SavedActivity {
    Game { opponent: Option<String>, side: usize, seed: u64, clock: Option<SavedClock> },
    Puzzle,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedClock {
    pub control: Clock,
    /// Each side's milliseconds at the start of this turn.
    pub left: [u64; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedDraft {
    pub pieces: Vec<(Point, usize)>,
    /// For each of those, in a game with several kinds: its kind, and whether it has its right.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kinds: Vec<(u8, bool)>,
    pub side_to_move: usize,
}
