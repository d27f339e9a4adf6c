//! One generation after another: playing, or reading back what was played, and then learning.

use std::collections::VecDeque;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::store::{Games, Part, Store, refused};
use super::{Advance, Course, Generation, Pupil, Stage, Started, Watcher, Workload};
use crate::any::GameSettings;
use crate::game::mixed;
use crate::lab::LabError;
use crate::lab::pool::share_out;
use crate::search::Table;
use crate::text::write_file;

/// The unit in which games are kept, and shared out among shards.
const GAMES_PER_PART: u32 = 1_000;
/// One game in this many is kept out of the fit, to measure it.
const GAMES_PER_HELD_OUT: u32 = 25;
/// How many generations' positions are learnt from, and how often each is seen.
const REMEMBERED_GENERATIONS: usize = 6;
const EPOCHS: usize = 8;
/// With fewer, a small run would take too few steps to move a rounded weight.
const LEAST_BATCHES: usize = 16;
const WARM_UP_STEPS: f32 = 50.0;

pub(super) struct Training<P: Pupil> {
    pupil: P,
    settings: GameSettings,
    store: Option<Store>,
    /// The checksum of the file that the pupil plays with.
    player: u32,
    remembered: VecDeque<Vec<P::Sample>>,
    generations: u64,
}

impl<P: Pupil> Course for Training<P> {
    fn next_generation(&mut self, workload: Workload, watch: Watcher) -> Result<Advance, LabError> {
        let kept = self.store.as_ref().map(|store| store.network(self.generations));
        let finished = kept.as_deref().filter(|path| path.exists());
        let parts = if finished.is_some() { self.recall()? } else { self.gather(workload, watch)? };
        let missing = parts.iter().filter(|part| part.is_none()).count();
        if missing > 0 {
            return Ok(Advance::Waiting(missing));
        }
        let (mut fresh, mut held_out) = (Vec::new(), Vec::new());
        for (number, samples) in (1..).zip(parts.into_iter().flatten().flatten()) {
            if number % GAMES_PER_HELD_OUT == 0 { &mut held_out } else { &mut fresh }.extend(samples);
        }
        let new_positions = fresh.len();
        self.remembered.push_front(fresh);
        self.remembered.truncate(REMEMBERED_GENERATIONS);
        let file = match &kept {
            None => self.learn(watch)?,
            Some(path) => {
                if finished.is_none() {
                    write_file(path, self.learn(watch)?).map_err(LabError::at(path))?;
                }
                self.go_on_from(path)?
            }
        };
        self.generations += 1;
        let positions = self.remembered.iter().map(Vec::len).sum();
        let [network_error, hand_made_error] = self.pupil.errors(&held_out);
        Ok(Advance::Learnt(Generation { file, new_positions, positions, network_error, hand_made_error }))
    }
}

impl<P: Pupil + 'static> Training<P> {
    pub fn start(from: Option<&Path>, store: Option<Store>, settings: &GameSettings) -> Started {
        let pupil = P::new(from, settings).map_err(refused(from.unwrap_or(Path::new(""))))?;
        let file = from.map(|path| fs::read(path).map_err(LabError::at(path))).transpose()?;
        let (player, settings) = (crc32fast::hash(&file.unwrap_or_default()), settings.clone());
        Ok(Box::new(Training { pupil, settings, store, player, remembered: VecDeque::new(), generations: 0 }))
    }
}

impl<P: Pupil> Training<P> {
    /// Keeps nothing that is not in the file, so that it makes no difference whether the run was stopped here.
    fn go_on_from(&mut self, path: &Path) -> Result<Vec<u8>, LabError> {
        self.pupil = P::new(Some(path), &self.settings).map_err(refused(path))?;
        *self.pupil.chance() = SeedableRng::seed_from_u64(mixed([self.settings.seed, self.generations]));
        let file = fs::read(path).map_err(LabError::at(path))?;
        self.player = crc32fast::hash(&file);
        Ok(file)
    }

    fn part(&self, number: u32) -> Part {
        let name = self.settings.game.name.bytes().map(u64::from);
        let lineage = mixed(name.chain([self.settings.seed, self.generations, self.player.into()]));
        Part { generation: self.generations, number, lineage }
    }

    /// The parts of a finished generation, however many games it had.
    fn recall(&self) -> Result<Vec<Option<Games<P::Sample>>>, LabError> {
        let read = |number| self.store.as_ref()?.read(self.part(number), None).transpose();
        (0..).map_while(read).map(|games| games.map(Some)).collect()
    }

    /// Each part of the generation, but for those that another shard has yet to play.
    fn gather(&self, workload: Workload, watch: Watcher) -> Result<Vec<Option<Games<P::Sample>>>, LabError> {
        let effort = (workload.games, workload.nodes.unwrap_or(P::USUAL_NODES));
        let read = |number| {
            self.store.as_ref().map_or(Ok(None), |store| store.read(self.part(number), Some(effort)))
        };
        let mut parts =
            (0..workload.games.div_ceil(GAMES_PER_PART)).map(read).collect::<Result<Vec<_>, _>>()?;
        for (number, part) in (0..).zip(&mut parts) {
            if part.is_none() && workload.shard.is_none_or(|shard| shard.has(number)) {
                let first = number * GAMES_PER_PART;
                let games =
                    self.play(first..workload.games.min(first + GAMES_PER_PART), effort.1, workload, watch)?;
                self.store.iter().try_for_each(|store| store.write(self.part(number), effort, &games))?;
                *part = Some(games);
            }
        }
        // Other shards may have finished meanwhile.
        (0..).zip(parts).map(|(number, part)| if part.is_some() { Ok(part) } else { read(number) }).collect()
    }

    fn play(
        &self,
        numbers: Range<u32>,
        nodes: u64,
        workload: Workload,
        watch: Watcher,
    ) -> Result<Games<P::Sample>, LabError> {
        let (pupil, seed, generation) = (&self.pupil, self.settings.seed, self.generations);
        let (next, mut played) = (AtomicU32::new(numbers.start), vec![Vec::new(); numbers.len()]);
        let mut done = numbers.start as usize;
        share_out(
            workload.threads,
            &|post, halt| {
                let mut table = Table::default();
                let claimed = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for number in
                    claimed.take_while(|&number| number < numbers.end && !halt.load(Ordering::Relaxed))
                {
                    let samples = pupil.play(nodes, mixed([seed, generation, number.into()]), &mut table);
                    let _ = post.send(Ok((number, samples)));
                }
            },
            &mut |game| {
                if let Some((number, samples)) = game {
                    (played[(number - numbers.start) as usize], done) = (samples, done + 1);
                }
                watch(Stage::Playing, done, workload.games as usize).continue_value().ok_or(LabError::Stopped)
            },
        )?;
        Ok(played)
    }

    /// Returns the new network as a file.
    fn learn(&mut self, watch: Watcher) -> Result<Vec<u8>, LabError> {
        let mut samples = self.remembered.make_contiguous().concat();
        let size = (samples.len() / LEAST_BATCHES).clamp(1, P::BATCH);
        let (steps, mut step) = (EPOCHS * samples.len().div_ceil(size), 0);
        for _ in 0..EPOCHS {
            samples.shuffle(self.pupil.chance());
            for batch in samples.chunks(size) {
                let share = (1.0 - step as f32 / steps as f32).min((step + 1) as f32 / WARM_UP_STEPS);
                self.pupil.learn(batch, P::RATE * share);
                step += 1;
                watch(Stage::Learning, step, steps).continue_value().ok_or(LabError::Stopped)?;
            }
        }
        Ok(self.pupil.adopt())
    }
}
