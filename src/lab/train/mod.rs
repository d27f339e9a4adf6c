//! Training a network, or the weights of an evaluation, by self-play.
//!
//! Each generation plays games with the network so far, or at first with the hand-made evaluation, and then
//! fits the network to the positions of the latest generations. The result depends on the seed, and not on
//! the number of threads.

pub mod adam;
pub mod targets;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::LabError;
use super::pool::share_out;
use crate::any::GameSettings;
use crate::game::{SealError, mixed};
use crate::search::Table;

/// One game in this many is kept out of the fit, to measure it.
const GAMES_PER_HELD_OUT: u32 = 25;
/// How many generations' positions are learnt from, and how often each is seen.
const REMEMBERED_GENERATIONS: usize = 6;
const EPOCHS: usize = 8;
const WARM_UP_STEPS: f32 = 50.0;

/// One game's network in training, and the engine that plays with it.
pub trait Pupil: Sized + Sync {
    /// A position, and what the network should say of it.
    type Sample: Copy + Send + Sync;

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

/// How a game with a network trains it. It is among the game's extras.
pub struct Trainer {
    start: fn(Option<&Path>, &GameSettings) -> Started,
    pub extension: &'static str,
}

type Started = Result<Box<dyn Course>, SealError>;

impl Trainer {
    pub const fn of<P: Pupil + 'static>() -> Trainer {
        let start = |from: Option<&Path>, settings: &GameSettings| -> Started {
            let pupil = P::new(from, settings)?;
            Ok(Box::new(Training { pupil, seed: settings.seed, remembered: VecDeque::new(), generations: 0 }))
        };
        Trainer { start, extension: P::EXTENSION }
    }

    /// As [`Pupil::new`].
    pub fn start(&self, from: Option<&Path>, settings: &GameSettings) -> Started {
        (self.start)(from, settings)
    }
}

/// Training under way.
pub trait Course {
    /// Without a number of `nodes` for each move, it takes the game's usual one.
    fn next_generation(
        &mut self,
        games: u32,
        nodes: Option<u64>,
        threads: usize,
        watch: Watcher,
    ) -> Result<Generation, LabError>;
}

struct Training<P: Pupil> {
    pupil: P,
    seed: u64,
    remembered: VecDeque<Vec<P::Sample>>,
    generations: u64,
}

impl<P: Pupil> Course for Training<P> {
    fn next_generation(
        &mut self,
        games: u32,
        nodes: Option<u64>,
        threads: usize,
        watch: Watcher,
    ) -> Result<Generation, LabError> {
        let (mut fresh, mut held_out) = (Vec::new(), Vec::new());
        for (number, samples) in
            (1..).zip(self.play(games, nodes.unwrap_or(P::USUAL_NODES), threads, watch)?)
        {
            if number % GAMES_PER_HELD_OUT == 0 { &mut held_out } else { &mut fresh }.extend(samples);
        }
        let new_positions = fresh.len();
        self.remembered.push_front(fresh);
        self.remembered.truncate(REMEMBERED_GENERATIONS);
        let positions = self.learn(watch)?;
        let (file, [network_error, hand_made_error]) = (self.pupil.adopt(), self.pupil.errors(&held_out));
        self.generations += 1;
        Ok(Generation { file, new_positions, positions, network_error, hand_made_error })
    }
}

impl<P: Pupil> Training<P> {
    /// The samples of each game, in order.
    fn play(
        &self,
        games: u32,
        nodes: u64,
        threads: usize,
        watch: Watcher,
    ) -> Result<Vec<Vec<P::Sample>>, LabError> {
        let (next, mut played, mut done) = (AtomicU32::new(0), vec![Vec::new(); games as usize], 0);
        share_out(
            threads,
            &|post, halt| {
                let mut table = Table::default();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for number in numbers.take_while(|&number| number < games && !halt.load(Ordering::Relaxed)) {
                    let seed = mixed([self.seed, self.generations, number.into()]);
                    let samples = self.pupil.play(nodes, seed, &mut table);
                    let _ = post.send(Ok((number, samples)));
                }
            },
            &mut |game| {
                if let Some((number, samples)) = game {
                    (played[number as usize], done) = (samples, done + 1);
                }
                watch(Stage::Playing, done, games as usize).continue_value().ok_or(LabError::Stopped)
            },
        )?;
        Ok(played)
    }

    /// Returns how many positions it learnt from.
    fn learn(&mut self, watch: Watcher) -> Result<usize, LabError> {
        let mut samples = self.remembered.make_contiguous().concat();
        let (steps, mut step) = (EPOCHS * samples.len().div_ceil(P::BATCH), 0);
        for _ in 0..EPOCHS {
            samples.shuffle(self.pupil.chance());
            for batch in samples.chunks(P::BATCH) {
                let share = (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / WARM_UP_STEPS);
                self.pupil.learn(batch, P::RATE * share);
                step += 1;
                watch(Stage::Learning, step, steps).continue_value().ok_or(LabError::Stopped)?;
            }
        }
        Ok(samples.len())
    }
}
