//! Training a network, or the weights of an evaluation, by self-play.
//!
//! Each generation plays games with the network so far, or at first with the hand-made evaluation, and then
//! fits the network to the positions of the latest generations. The result depends on the seed, and not on
//! the number of threads.

pub mod adam;
mod course;
mod store;
pub mod targets;

use std::ops::ControlFlow;
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};
use rand::rngs::Xoshiro256PlusPlus;

use super::{LabError, Shard};
use crate::any::GameSettings;
use crate::game::SealError;
use crate::search::Table;
use course::Training;
use store::Store;

/// A position, and what a network should say of it.
pub trait Sample: Copy + Send + Sync {
    /// The same as bare numbers, for a file.
    type Plain: BorshSerialize + BorshDeserialize;

    fn to_plain(&self) -> Self::Plain;

    /// None if no game could have given it.
    fn from_plain(plain: Self::Plain) -> Option<Self>;
}

/// One game's network in training, and the engine that plays with it.
pub trait Pupil: Sized + Sync {
    type Sample: Sample;

    const USUAL_NODES: u64;
    const BATCH: usize;
    /// The rate of learning rises to this over the first steps of a generation, and then falls to nothing.
    const RATE: f32;
    /// Of the file that it writes.
    const EXTENSION: &str = "nnue";

    /// It goes on from the network in a file, or starts from chance.
    fn new(from: Option<&Path>, settings: &GameSettings) -> Result<Self, SealError>;

    fn play(&self, nodes: u64, seed: u64, table: &mut Table) -> Vec<Self::Sample>;

    fn chance(&mut self) -> &mut Xoshiro256PlusPlus;

    /// Takes one step of gradient descent.
    fn learn(&mut self, batch: &[Self::Sample], rate: f32);

    /// Plays with what it has learnt from now on, and returns that as a file.
    fn adopt(&mut self) -> Vec<u8>;

    /// In winning chance, the root of the mean squared error: the network's, and the hand-made evaluation's.
    fn errors(&self, samples: &[Self::Sample]) -> [f64; 2];
}

/// What is being done, for a progress bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Playing,
    Learning,
}

/// Told the stage, how much of it is done, and of how much. It says whether to go on.
type Watcher<'a> = &'a mut dyn FnMut(Stage, usize, usize) -> ControlFlow<()>;

/// What one generation came to.
pub struct Generation {
    pub file: Vec<u8>,
    /// Of its own games, and in all that it learnt from.
    pub new_positions: usize,
    pub positions: usize,
    /// On its held-out games.
    pub network_error: f64,
    pub hand_made_error: f64,
}

/// What a generation is to do.
#[derive(Clone, Copy)]
pub struct Workload {
    pub games: u32,
    /// For each move; none for the game's usual number.
    pub nodes: Option<u64>,
    pub threads: usize,
    pub shard: Option<Shard>,
}

/// How far a generation has come.
pub enum Advance {
    Learnt(Generation),
    /// So many parts of its games belong to other shards, and are not there yet.
    Waiting(usize),
}

/// How a game with a network trains it. It is among the game's extras.
pub struct Trainer {
    start: fn(Option<&Path>, Option<Store>, &GameSettings) -> Started,
    pub extension: &'static str,
}

type Started = Result<Box<dyn Course>, LabError>;

impl Trainer {
    pub const fn of<P: Pupil + 'static>() -> Trainer {
        Trainer { start: Training::<P>::start, extension: P::EXTENSION }
    }

    /// As [`Pupil::new`]. With a folder to `keep` its work in, it takes up what is there.
    pub fn start(&self, from: Option<&Path>, keep: Option<&Path>, settings: &GameSettings) -> Started {
        (self.start)(from, keep.map(|folder| Store::open(folder, self.extension)).transpose()?, settings)
    }
}

/// Training under way.
pub trait Course {
    fn next_generation(&mut self, workload: Workload, watch: Watcher) -> Result<Advance, LabError>;
}
