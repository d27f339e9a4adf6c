//! Training Surakarta's network.

mod learner;
mod sample;
mod selfplay;

use std::path::Path;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

use crate::any::GameSettings;
use crate::game::SealError;
use crate::game::surakarta::{Network, Surakarta};
use crate::games::surakarta::judge::Judge;
use crate::lab::train::{Pupil, Trainer};
use crate::search::{Options, Switch, Table};
use learner::Learner;
use sample::{Sample, error};

pub(super) const TRAINER: Trainer = Trainer::of::<SurakartaPupil>();

struct SurakartaPupil {
    judge: Judge,
    start: Surakarta,
    options: Options,
    learner: Learner,
}

impl Pupil for SurakartaPupil {
    type Sample = Sample;

    const USUAL_NODES: u64 = 2_500;
    const BATCH: usize = 8192;
    const RATE: f32 = 0.004;

    fn new(from: Option<&Path>, settings: &GameSettings) -> Result<Self, SealError> {
        let (from, mut judge) =
            (from.map(Network::read).transpose()?, settings.local.judge.typed::<Judge>().clone());
        let learner = Learner::new(from.as_ref(), settings.seed);
        let options = settings.game.full.set(Switch::Network, from.is_some());
        judge.network = from.map_or(judge.network, Arc::new);
        Ok(SurakartaPupil { judge, start: *settings.new_game().typed(), options, learner })
    }

    fn play(&self, nodes: u64, seed: u64, table: &mut Table) -> Vec<Sample> {
        selfplay::play(&self.judge, self.options, self.start, nodes, seed, table)
    }

    fn chance(&mut self) -> &mut Xoshiro256PlusPlus {
        &mut self.learner.chance
    }

    fn learn(&mut self, batch: &[Sample], rate: f32) {
        self.learner.learn(batch, rate);
    }

    fn adopt(&mut self) -> Vec<u8> {
        (self.judge.network, self.options) =
            (self.learner.network().into(), self.options.with(Switch::Network));
        self.judge.network.to_bytes()
    }

    fn errors(&self, samples: &[Sample]) -> [f64; 2] {
        [error(&*self.judge.network, samples), error(&self.judge.hand_made, samples)]
    }
}
