//! Playing games in which each move's depth is drawn at random, so that what a ply buys can be read off
//! how the game goes on.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::any::{GameSettings, Move, Position};
use crate::engine::{Engine, Halt, Kind, Spec};
use crate::game::Game;
use crate::game::{History, Outcome, Side, mixed};
use crate::lab::journal::Journal;
use crate::lab::pool::{Post, share_out};
use crate::lab::{LabError, Openings};
use crate::search::depth::{Features, Policy};
use crate::search::{MAX_DEPTH, Report, Stop, Switch, Table};
use crate::sync::lock;

/// The plies that a random choice can add to the depth of play.
pub const EXTRAS: [i32; 6] = [-3, -2, -1, 0, 1, 2];
/// The place of 0 among them.
pub const BASE: usize = 3;
/// The chance of each in a position of typical effort. The base takes what the others leave.
const CHANCES: [f64; 6] = [0.04, 0.13, 0.11, 0.0, 0.15, 0.06];
/// Deeper searches are drawn more often where they are cheap, since only there can they pay; within limits.
const CHANCE_LIMITS: [f64; 2] = [0.01, 0.2];
/// Games are played at the base depth or this one, whichever is less: deeper ones would take hours.
const USUAL_DEPTH: u32 = 5;
/// The depth of the `full` search that says after each move how the game stands.
const STANDING_DEPTH: u32 = 3;
/// The search whose score military strength is fitted to goes this much deeper than the play ...
const DEEP_EXTRA: u32 = 2;
/// ... in this share of the positions.
const DEEP_SHARE: f64 = 0.02;
const PILOT_GAMES: usize = 6;
const MOST_PLIES: usize = 400;

/// One move of a game. Scores are for the side that made it, before it did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sample {
    pub first_side: bool,
    /// In the order of [`Survey::input_names`].
    pub inputs: Vec<f32>,
    pub probe_nodes: u64,
    pub standing: i32,
    pub deep_score: Option<i32>,
    pub chances: [f32; 6],
    /// Which of [`EXTRAS`] was drawn, and the nodes that it took.
    #[serde(rename = "lot")]
    pub drawn: usize,
    pub nodes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Surveyed {
    pub number: u32,
    /// The first side's points.
    pub result: f64,
    pub samples: Vec<Sample>,
}

/// All that decides a game's samples.
#[derive(Serialize, Deserialize)]
struct Header {
    game: String,
    engine: String,
    depth: u32,
    inputs: Vec<String>,
    seed: u64,
    settings: BTreeMap<String, String>,
}

impl crate::lab::journal::Header for Header {}

pub struct Survey<'a> {
    pub(super) engine: Engine,
    pub(super) settings: &'a GameSettings,
    pub(super) base_depth: u32,
    /// The depth that the games are played at.
    pub(super) depth: u32,
    judge: Engine,
}

impl<'a> Survey<'a> {
    pub fn new(spec: Spec, depth: Option<u32>, settings: &'a GameSettings) -> Result<Self, LabError> {
        if settings.game.depth_inputs.is_empty() {
            return Err(LabError::Unfit(format!(
                "the game {} has nothing for a depth model to go by",
                settings.game.name
            )));
        } else if spec.is_external()
            || !spec.kind.takes_depth(settings.game)
            || spec.kind.samples(settings.game)
        {
            return Err(LabError::Unfit(format!(
                "{} has no depth to fit; name a built-in search such as pvs",
                spec.kind.name()
            )));
        }
        let engine = Engine::new(
            Spec { policy: Some(Policy::Fixed), nodes: None, time: None, model: None, ..spec },
            settings,
        )?;
        let base_depth = engine.base_depth(&settings.new_game());
        let (depth, [least, most]) =
            (depth.unwrap_or(base_depth.min(USUAL_DEPTH)), [1 + BASE as u32, MAX_DEPTH - DEEP_EXTRA]);
        if !(least..=most).contains(&depth) {
            return Err(LabError::Unfit(format!(
                "the games must be played at a depth from {least} to {most}, not {depth}"
            )));
        }
        // Where moves are ranked, a judge that looked more widely than the players would take nearly all the time.
        let mut judge = Spec { width: engine.spec().width, ..Spec::new(Kind::Full) };
        if Kind::Full.samples(settings.game) {
            judge = engine.spec().clone();
        }
        judge.switches.extend(engine.spec().switches.iter().filter(|(switch, _)| *switch == Switch::Threats));
        Ok(Survey { engine, settings, base_depth, depth, judge: Engine::new(judge, settings)? })
    }

    pub(super) fn input_names(&self) -> Vec<&'static str> {
        self.engine.game().depth_inputs.iter().map(|input| input.name).chain(Features::PROBED).collect()
    }

    /// Plays the first `games` games. With a file to keep them in, those that it has are not played again.
    pub fn run(
        &self,
        games: u32,
        kept_in: Option<&Path>,
        concurrency: usize,
        progress: &mut dyn FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Vec<Surveyed>, LabError> {
        let header = Header {
            game: self.engine.game().name.to_owned(),
            engine: self.engine.spec().to_string(),
            depth: self.depth,
            inputs: self.input_names().into_iter().map(str::to_owned).collect(),
            seed: self.settings.seed,
            settings: self.settings.changes_to_play(),
        };
        let opened = kept_in
            .map(|path| Journal::open::<_, Surveyed>(path, &header, "name another file for the samples"));
        let (mut journal, kept) = opened.transpose()?.map(|(journal, _, games)| (journal, games)).unzip();
        let wanted = kept.into_iter().flatten().filter(|game| game.number < games);
        let mut done: BTreeMap<u32, Surveyed> = wanted.map(|game| (game.number, game)).collect();
        let is_sound = |sample: &Sample| {
            sample.inputs.len() == header.inputs.len()
                && sample.drawn < EXTRAS.len()
                && sample.chances.iter().all(|&chance| chance > 0.0)
        };
        if let Some((game, path)) = done.values().find(|game| !game.samples.iter().all(is_sound)).zip(kept_in)
        {
            return Err(LabError::Damaged {
                path: path.to_owned(),
                cause: format!("game {} has an impossible sample", game.number),
            });
        }

        let missing: Vec<u32> = (0..games).filter(|number| !done.contains_key(number)).collect();
        let mut openings = Openings::random(History::new(self.settings.new_game()), self.settings)?;
        let typical_effort = self.typical_effort(&mut openings);
        let queue = Mutex::new((missing.into_iter(), openings));
        let next = |halt: &AtomicBool| {
            let (numbers, openings) = &mut *lock(&queue);
            let number = numbers.next()?;
            Some((number, openings.get(number as usize, halt)?))
        };
        let work = |post: &Post<Surveyed>, halt: &AtomicBool| {
            let mut surveyor =
                Surveyor { survey: self, typical_effort, tables: Default::default(), halt: Halt(halt) };
            while let Some(game) = next(halt).and_then(|(number, opening)| surveyor.play(number, opening)) {
                drop(post.send(Ok(game)));
            }
        };
        share_out(concurrency, &work, &mut |game| {
            if let Some(game) = game {
                journal.iter_mut().try_for_each(|journal| journal.append([&game]))?;
                done.insert(game.number, game);
            }
            progress(done.len()).continue_value().ok_or(LabError::Interrupted)
        })?;
        Ok(done.into_values().collect())
    }

    /// The mean of the input `effort` over a few quick games.
    fn typical_effort(&self, openings: &mut Openings) -> f64 {
        let (mut efforts, mut table) = (Vec::new(), Table::default());
        for mut history in (0..PILOT_GAMES).filter_map(|index| openings.get(index, &AtomicBool::new(false))) {
            while history.moves().len() < MOST_PLIES
                && let Some(mv) = self.judge.run_to(STANDING_DEPTH, &mut table, &history, &mut ()).best_move()
            {
                efforts.push(self.engine.probed_features(&history).effort());
                history.play(mv);
            }
        }
        efforts.iter().sum::<f64>() / efforts.len().max(1) as f64
    }
}

/// One thread's share of a survey. Its methods give nothing once the survey is stopped.
struct Surveyor<'a> {
    survey: &'a Survey<'a>,
    typical_effort: f64,
    /// The engine's and the judge's.
    tables: [Table; 2],
    halt: Halt<'a>,
}

impl Surveyor<'_> {
    fn play(&mut self, number: u32, mut history: History<Position>) -> Option<Surveyed> {
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(mixed([self.survey.settings.seed, number.into()]));
        let mut samples = Vec::new();
        while history.ending().is_none() && history.moves().len() < MOST_PLIES {
            let features = self.survey.engine.probed_features(&history);
            let chances = self.chances(features.effort());
            let mut draw: f32 = chance.random();
            let is_drawn = |share: &f32| {
                draw -= share;
                draw < 0.0
            };
            let drawn = chances.iter().position(is_drawn).unwrap_or(BASE);
            let depth = self.survey.depth.saturating_add_signed(EXTRAS[drawn]);
            let report =
                whole(self.survey.engine.run_to(depth, &mut self.tables[0], &history, &mut self.halt))?;
            let is_deep = chance.random_bool(DEEP_SHARE);
            samples.push(Sample {
                first_side: history.position().side_to_move() == Side::First,
                inputs: features.inputs.iter().map(|&(_, value)| value as f32).collect(),
                probe_nodes: features.probe_nodes,
                standing: self.judge(&history, STANDING_DEPTH)?,
                deep_score: if is_deep {
                    Some(self.judge(&history, self.survey.depth + DEEP_EXTRA)?)
                } else {
                    None
                },
                chances,
                drawn,
                nodes: report.nodes,
            });
            history.play(report.best_move()?);
        }
        let result =
            match history.ending().map_or_else(|| history.position().adjudication(), |ending| ending.outcome)
            {
                Outcome::Win(side) => f64::from(side == Side::First),
                Outcome::Draw => 0.5,
            };
        Some(Surveyed { number, result, samples })
    }

    fn chances(&self, effort: f64) -> [f32; 6] {
        let (mut chances, [least, most]) = (CHANCES, CHANCE_LIMITS);
        let cheapness = (self.typical_effort - effort).exp();
        chances[BASE + 1..].iter_mut().for_each(|chance| *chance = (*chance * cheapness).clamp(least, most));
        chances[BASE] = 1.0 - chances.iter().sum::<f64>();
        chances.map(|chance| chance as f32)
    }

    fn judge(&mut self, history: &History<Position>, depth: u32) -> Option<i32> {
        whole(self.survey.judge.run_to(depth, &mut self.tables[1], history, &mut self.halt))
            .map(|report| report.score().points())
    }
}

fn whole(report: Report<Move>) -> Option<Report<Move>> {
    (report.stop != Stop::Cancelled).then_some(report)
}
