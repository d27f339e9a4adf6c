//! Building end-game tables, in a game that has them.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use crate::any::{Reason, Rules};

/// It is among the game's extras.
pub struct TableBuilder {
    pub most_pieces: u32,
    /// Goes on from whatever an earlier run left in the folder.
    pub build: fn(Order) -> Result<Built, Reason>,
}

pub struct Order<'a> {
    pub pieces: u32,
    pub rules: &'a Rules,
    pub folder: &'a Path,
    pub threads: usize,
    pub notice: fn(&str),
    /// Is told the per cent done and the number of pieces being worked on, and says whether to go on.
    pub watch: &'a mut dyn FnMut(usize, u32) -> ControlFlow<()>,
}

pub struct Built {
    pub path: PathBuf,
    /// Whether anything was added to what was there.
    pub is_new: bool,
    pub pieces: u32,
    pub bytes: usize,
    pub sizes: Vec<TableSize>,
}

/// The tables of one number of pieces.
pub struct TableSize {
    pub pieces: u32,
    pub entries: usize,
    /// The most plies that a side needs to force the capture that changes the result.
    pub longest: u8,
}
