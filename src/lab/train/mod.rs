//! Training Surakarta's network by self-play.
//!
//! Each generation plays games with the network so far, or at first with the hand-made evaluation, and then
//! fits the network to the positions of the latest generations. The result depends on the seed, and not on
//! the number of threads.

mod learner;
mod sample;
mod selfplay;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::seq::SliceRandom;

use super::LabError;
use super::crew::share_out;
use crate::game::mixed;
use crate::game::surakarta::{Network, Surakarta};
use crate::players::surakarta::Judge;
use crate::search::{Options, Switch, Table};
use crate::settings::{Configured, Settings};
use learner::{BATCH, Learner};
use sample::{Sample, error};

/// One game in this many is kept out of the fit, to measure it.
const GAMES_PER_HELD_OUT: u32 = 25;
/// How many generations' positions are learnt from, and how often each is seen.
const REMEMBERED_GENERATIONS: usize = 6;
const EPOCHS: usize = 8;
/// The rate of learning rises to this over the first steps of a generation, and then falls to nothing.
const RATE: f32 = 0.003;
const WARM_UP_STEPS: f32 = 50.0;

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
    pub network: Arc<Network>,
    /// Of its own games, and in all that it learnt from.
    pub new_positions: usize,
    pub positions: usize,
    /// On its held-out games, in winning chance: the root of the mean squared error.
    pub network_error: f64,
    pub hand_made_error: f64,
}

pub struct Training {
    judge: Judge,
    start: Surakarta,
    options: Options,
    seed: u64,
    learner: Learner,
    remembered: VecDeque<Vec<Sample>>,
    generations: u64,
}

impl Training {
    pub fn new(from: Option<Network>, settings: &Settings) -> Training {
        let (mut judge, learner) =
            (Surakarta::evaluator(settings), Learner::new(from.as_ref(), settings.seed));
        let options = Options::full().set(Switch::Network, from.is_some());
        judge.network = from.map_or(judge.network, Arc::new);
        let (start, seed) = (Surakarta::new_game(settings), settings.seed);
        Training { judge, start, options, seed, learner, remembered: VecDeque::new(), generations: 0 }
    }

    pub fn next_generation(
        &mut self,
        games: u32,
        nodes: u64,
        threads: usize,
        watch: Watcher,
    ) -> Result<Generation, LabError> {
        let (mut fresh, mut held_out) = (Vec::new(), Vec::new());
        for (number, samples) in (1..).zip(self.play(games, nodes, threads, watch)?) {
            if number % GAMES_PER_HELD_OUT == 0 { &mut held_out } else { &mut fresh }.extend(samples);
        }
        let new_positions = fresh.len();
        self.remembered.push_front(fresh);
        self.remembered.truncate(REMEMBERED_GENERATIONS);
        let positions = self.learn(watch)?;
        let network = Arc::new(self.learner.network());
        (self.judge.network, self.options) = (Arc::clone(&network), self.options.with(Switch::Network));
        self.generations += 1;
        let (network_error, hand_made_error) =
            (error(&*network, &held_out), error(&self.judge.hand_made, &held_out));
        Ok(Generation { network, new_positions, positions, network_error, hand_made_error })
    }

    /// The samples of each game, in order.
    fn play(
        &self,
        games: u32,
        nodes: u64,
        threads: usize,
        watch: Watcher,
    ) -> Result<Vec<Vec<Sample>>, LabError> {
        let (next, mut played, mut done) = (AtomicU32::new(0), vec![Vec::new(); games as usize], 0);
        share_out(
            threads,
            |post, halt| {
                let mut table = Table::default();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for number in numbers.take_while(|&number| number < games && !halt.load(Ordering::Relaxed)) {
                    let seed = mixed([self.seed, self.generations, number.into()]);
                    let samples =
                        selfplay::play(&self.judge, self.options, self.start, nodes, seed, &mut table);
                    let _ = post.send(Ok((number, samples)));
                }
            },
            |game| {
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
        let (steps, mut step) = (EPOCHS * samples.len().div_ceil(BATCH), 0);
        for _ in 0..EPOCHS {
            samples.shuffle(&mut self.learner.chance);
            for batch in samples.chunks(BATCH) {
                let share = (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / WARM_UP_STEPS);
                self.learner.learn(batch, RATE * share);
                step += 1;
                watch(Stage::Learning, step, steps).continue_value().ok_or(LabError::Stopped)?;
            }
        }
        Ok(samples.len())
    }
}
