//! Tuning an engine's parameters by games: all at once by SPSA, or one by a sweep.

mod course;
mod knob;
mod spsa;
mod sweep;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use course::{Course, Iteration};
pub use knob::Knob;
use serde::{Deserialize, Serialize};
use spsa::Spsa;
pub use sweep::{MOST_VALUES, usual_values};

use super::journal::{Header, Journal, difference};
use super::matches::{LOG, Referee};
use super::pool::{Post, share_out};
use super::signature::signature;
use super::{Conditions, Findings, LabError, Moment, Openings, Played, Watcher};
use crate::any::GameSettings;
use crate::engine::{Engine, Spec, Traffic};
use crate::text::write_file;

const USUAL_NODES: u64 = 2_000;
pub const USUAL_PAIRS: u32 = 4;
const JOURNAL: &str = "tune.jsonl";
const LINES_FILE: &str = "tuned.txt";
const MODEL_FILE: &str = "tuned.fml";
const MOST_POINTS: u32 = 200;

/// The engine to tune, and how its games are played.
pub struct Tuner<'a> {
    pub engine: &'a Engine,
    pub openings: &'a Openings,
    pub conditions: Conditions,
    pub settings: &'a GameSettings,
    pub concurrency: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    pub knobs: Vec<Knob>,
    /// The pairs of games in an iteration.
    pub pairs: u32,
    /// The Elo that twice the nodes must gain to be worth it.
    pub node_price: f64,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    game: String,
    engine: String,
    model: Option<u64>,
    #[serde(flatten)]
    schedule: Schedule,
    #[serde(flatten)]
    conditions: Conditions,
    seed: u64,
    openings: String,
    settings: BTreeMap<String, String>,
    signature: String,
}

impl Header for Heading {
    fn conflict(&self, stored: &Heading) -> Option<String> {
        let [stored, own] = [stored, self].map(|heading| {
            let mut fields = serde_json::json!(heading);
            fields["signature"].take();
            fields["knobs"].take();
            (
                fields,
                heading.schedule.knobs.iter().map(|knob| (&knob.name, knob.to_string())).collect::<Vec<_>>(),
            )
        });
        // The other terms come first, since the usual rate follows from the number of games.
        difference(&stored.0, &own.0).or_else(|| {
            let (there, here) = (0..stored.1.len().max(own.1.len()))
                .map(|index| (stored.1.get(index), own.1.get(index)))
                .find(|(there, here)| there != here)?;
            let [there, here] = [there, here].map(|knob| knob.map_or("missing", |(_, line)| line));
            Some(format!("a parameter is {there} there, and {here} here"))
        })
    }
}

/// What tuning has come to.
pub struct Tuned {
    pub values: Vec<(String, f64)>,
    pub spec: Spec,
    pub games: u32,
    pub findings: Findings,
    pub warnings: Vec<String>,
}

impl Tuner<'_> {
    /// The default limit of seconds a move would take days, so a spec with none gets few nodes. Returns whether it did.
    pub fn limit(spec: &mut Spec) -> bool {
        let is_open = !spec.has_limit();
        spec.nodes = spec.nodes.or(is_open.then_some(USUAL_NODES));
        is_open
    }

    fn spec_with(&self, knobs: &[Knob], values: &[f64]) -> Spec {
        let mut spec = self.engine.spec().clone();
        knobs.iter().zip(values).for_each(|(knob, &value)| spec.set_param(&knob.name, value));
        spec
    }

    /// Runs the iterations that the folder lacks. They depend on the seed, and not on the concurrency.
    pub fn tune(&self, schedule: Schedule, folder: &Path, watcher: Watcher) -> Result<Tuned, LabError> {
        self.openings.check(std::slice::from_ref(self.engine))?;
        let (games, per_iteration) = (self.conditions.games.next_multiple_of(2), 2 * schedule.pairs);
        let (iterations, heading) = (games.div_ceil(per_iteration), self.heading(schedule.clone()));
        std::fs::create_dir_all(folder).map_err(LabError::at(folder))?;
        let remedy = "choose another folder, since the gains depend on all of these";
        let (mut journal, stored, done) =
            Journal::open::<_, Iteration>(&folder.join(JOURNAL), &heading, remedy)?;
        let mut warnings = Vec::new();
        if let Some(stored) =
            stored.filter(|stored| stored.signature != heading.signature && done.len() < iterations as usize)
        {
            journal.amend(&heading)?;
            warnings.push(format!(
                "the engine's signature has changed from {} to {}, so the games are of two builds",
                stored.signature, heading.signature
            ));
        }
        let mut course =
            Course::new(Spsa::new(schedule.knobs, iterations, self.settings.seed), schedule.node_price);
        let (mut done, traffic) = (done.into_iter(), Traffic::logged_to(folder.join(LOG)));
        for number in 1..=iterations {
            let first = (number - 1) * per_iteration;
            let iteration = match done.next() {
                Some(iteration) => iteration,
                None => {
                    let _ = watcher(Moment::Interim(&course.findings()));
                    let mut watch = |more| {
                        watcher(Moment::Counted {
                            done: (first + more) as usize,
                            total: games as usize,
                            unit: "games",
                        })
                    };
                    let iteration = self.play(
                        &course.spsa,
                        first..games.min(first + per_iteration),
                        &traffic,
                        &mut watch,
                    )?;
                    journal.append([iteration]).map(|()| iteration)?
                }
            };
            course.learn(iteration, number == iterations || number % iterations.div_ceil(MOST_POINTS) == 0);
        }
        warnings.extend(
            (course.faults > 0).then(|| format!("{} games were forfeited; {LOG} says why", course.faults)),
        );
        let (knobs, values) = (&course.spsa.knobs, course.spsa.rounded());
        let spec = self.spec_with(knobs, &values);
        self.write(knobs, &values, &spec, folder)?;
        let values = knobs.iter().map(|knob| knob.name.clone()).zip(values).collect();
        Ok(Tuned { values, spec, games, findings: course.findings(), warnings })
    }

    fn heading(&self, schedule: Schedule) -> Heading {
        Heading {
            game: self.settings.game.name.to_owned(),
            engine: self.engine.spec().to_string(),
            model: self.engine.model_digest(),
            schedule,
            conditions: self.conditions,
            seed: self.settings.seed,
            openings: self.openings.description.clone(),
            settings: self.settings.changes_to_play(),
            signature: signature(self.engine, self.settings),
        }
    }

    /// Plays an iteration: the games with these indices, from 0. `watch` is told how many have ended.
    fn play(
        &self,
        spsa: &Spsa,
        games: std::ops::Range<u32>,
        traffic: &Traffic,
        watch: &mut dyn FnMut(u32) -> std::ops::ControlFlow<()>,
    ) -> Result<Iteration, LabError> {
        let [first, second] =
            spsa.trial().map(|values| Engine::any(self.spec_with(&spsa.knobs, &values), self.settings));
        let (engines, next, mut iteration) =
            ([first?, second?], AtomicU32::new(games.start), Iteration::default());
        let work = |post: &Post<Played>, halt: &AtomicBool| {
            let mut referee = Referee::new(&engines, self.conditions, self.settings.seed, traffic, halt);
            while let index = next.fetch_add(1, Ordering::Relaxed)
                && let Some(opening) =
                    games.contains(&index).then(|| self.openings.get(index as usize / 2, halt)).flatten()
            {
                let _ = post.send(referee.play(index + 1, &opening, &mut |_| {}).map_err(LabError::from));
            }
        };
        share_out(self.concurrency.min(games.len()), &work, &mut |game| {
            game.iter().for_each(|game| iteration.add(game));
            watch(iteration.games()).continue_value().ok_or(LabError::Interrupted)
        })?;
        Ok(iteration)
    }

    /// OpenBench's lines, from which another run can go on; and the model, if any of its numbers were tuned.
    fn write(&self, knobs: &[Knob], values: &[f64], spec: &Spec, folder: &Path) -> Result<(), LabError> {
        let lines = knobs
            .iter()
            .zip(values)
            .map(|(knob, &start)| format!("{}\n", Knob { start, ..knob.clone() }))
            .collect();
        let tuned = Engine::any(spec.clone(), self.settings)?;
        let model = (tuned.model() != self.engine.model())
            .then(|| tuned.model().to_fml("Tuned by SPSA, with plyscope tune."));
        let mut files = [(LINES_FILE, lines)].into_iter().chain(model.map(|text| (MODEL_FILE, text)));
        files.try_for_each(|(name, text): (_, String)| {
            write_file(&folder.join(name), &text).map_err(LabError::at(&folder.join(name)))
        })
    }
}
