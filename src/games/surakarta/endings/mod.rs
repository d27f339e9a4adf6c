//! End-game tables: the exact result of every position with few pieces.

mod entries;
mod file;
mod layout;
mod retrograde;
mod tables;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::{Arc, OnceLock};

use multiversion::multiversion;

pub use file::files_in;
pub use retrograde::{BuildError, Watch};
pub use tables::{NEVER, Tables, Terms};

use crate::game::Verdict;
use crate::game::surakarta::Surakarta;

/// The tables up to this size are worked out when they are first needed, in a few hundredths of a second.
pub const BUILT_IN_PIECES: u32 = 4;
pub const MOST_PIECES: u32 = 8;

/// The tables that an engine has.
#[derive(Clone)]
pub struct Endings {
    from_files: Vec<Arc<Tables>>,
    most_pieces: u32,
}

impl Endings {
    pub fn new(from_files: Vec<Arc<Tables>>) -> Endings {
        let most_pieces = from_files.iter().map(|tables| tables.pieces).fold(BUILT_IN_PIECES, u32::max);
        Endings { from_files, most_pieces }
    }

    #[inline(always)]
    pub fn look_up(&self, position: &Surakarta) -> Option<Verdict> {
        let pieces = (!position.empty()).len();
        if pieces <= self.most_pieces { self.verdict(position, pieces) } else { None }
    }

    #[inline(never)]
    fn verdict(&self, position: &Surakarta, pieces: u32) -> Option<Verdict> {
        let terms = Terms::of(position.setup().rules)?;
        let from_file =
            self.from_files.iter().find(|tables| tables.terms == terms && tables.pieces >= pieces);
        let tables =
            from_file.map(Arc::as_ref).or_else(|| (pieces <= BUILT_IN_PIECES).then(|| built_in(terms)))?;
        probe(tables, position)
    }

    pub fn prepare(&self, position: &Surakarta) {
        Terms::of(position.setup().rules).map(built_in);
        (1..self.most_pieces).for_each(|larger| _ = layout::Layout::new([larger, 1]));
    }
}

/// Numbering a position is mostly counting bits, which newer processors do in one instruction.
#[multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn probe(tables: &Tables, position: &Surakarta) -> Option<Verdict> {
    tables.verdict(position)
}

impl fmt::Debug for Endings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Endings of up to {} pieces", self.most_pieces)
    }
}

/// The smallest tables for each set of rules that has been met: a list that only grows, so needs no lock.
fn built_in(terms: Terms) -> &'static Tables {
    struct Link(Tables, OnceLock<Box<Link>>);
    static FIRST: OnceLock<Box<Link>> = OnceLock::new();
    let build = || {
        let built = (1..BUILT_IN_PIECES)
            .try_fold(Tables::none(terms), |tables, _| tables.extended(1, &Watch::default()));
        Box::new(Link(built.expect("no small ending is long"), OnceLock::new()))
    };
    let mut next = &FIRST;
    loop {
        match &**next.get_or_init(build) {
            Link(tables, _) if tables.terms == terms => return tables,
            Link(_, after) => next = after,
        }
    }
}
