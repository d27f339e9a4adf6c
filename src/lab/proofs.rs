//! What a game offers that can check its solver's proofs.

use super::{LabError, Watcher};
use crate::book::Book;
use crate::game::Side;

/// A claim, and what it may be checked with.
pub struct Claim<'a> {
    pub proof: &'a Book,
    pub winner: Side,
    pub threads: usize,
    pub hash_mib: usize,
}

/// Gives the number of positions at the edge of the proof, which it has searched. It is among the game's extras.
#[derive(Clone, Copy)]
pub struct ProofChecker(pub fn(&Claim, Watcher) -> Result<usize, LabError>);
